#include "match/clues/weights.h"

#include <glib.h>

/* weights.ini, which make/embed.mk turns into a text. */
extern const unsigned char weights_ini[];

#undef CLUE
#define CLUE(name, start, sentence) {#name, start, sentence},

static const Clue class_clues[] = {
#include "match/clues/class.def"
};
static const Clue method_clues[] = {
#include "match/clues/method.def"
};
static const Clue helper_clues[] = {
#include "match/clues/helper.def"
};
static const Clue field_clues[] = {
#include "match/clues/field.def"
};
static const Clue variable_clues[] = {
#include "match/clues/variable.def"
};
static const Clue value_clues[] = {
#include "match/clues/value.def"
};

static Scorecard cards[DECISION_COUNT] = {
#define DECISION(name, relation, list, start, claim)                                                         \
    {#name,                                                                                                  \
     claim,                                                                                                  \
     RELATES_##relation,                                                                                     \
     list##_clues,                                                                                           \
     COUNT_OF(list##_clues),                                                                                 \
     start,                                                                                                  \
     (int[COUNT_OF(list##_clues)]){0}},
#include "match/clues/decisions.def"
#undef DECISION
};

static GKeyFile *table;

static int entry_of(const char *group, const char *name, int start)
{
    return g_key_file_has_key(table, group, name, NULL) ? g_key_file_get_integer(table, group, name, NULL)
                                                        : start;
}

static void read_table(void)
{
    if (!table) {
        table = g_key_file_new();
        g_key_file_load_from_data(table, (const char *)weights_ini, (gsize)-1, G_KEY_FILE_NONE, NULL);
    }
    for (Scorecard *card = cards; card < cards + DECISION_COUNT; card++) {
        card->base = entry_of(card->name, "BASE", card->base);
        for (uint32_t i = 0; i < card->count; i++)
            card->weights[i] = entry_of(card->name, card->clues[i].name, card->clues[i].start);
    }
}

static void read_table_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_table);
}

const Scorecard *scorecard_of(Decision decision)
{
    read_table_once();
    return &cards[decision];
}

int weight_named(const char *group, const char *name, int start)
{
    read_table_once();
    return entry_of(group, name, start);
}

bool weights_replace(const char *path, Error *error)
{
    g_autoptr(GError) failure = NULL;
    table = g_key_file_new();
    return g_key_file_load_from_file(table, path, G_KEY_FILE_NONE, &failure) ||
           error_set(error, "cannot read the weights in %s: %s", path, failure->message);
}
