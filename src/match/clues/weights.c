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
#define DECISION(name, list, start, sentence)                                                                \
    {#name, sentence, list##_clues, COUNT_OF(list##_clues), start, (int[COUNT_OF(list##_clues)]){0}},
#include "match/clues/decisions.def"
#undef DECISION
};

static int weight_or(GKeyFile *table, const char *group, const char *name, int start)
{
    return g_key_file_has_key(table, group, name, NULL) ? g_key_file_get_integer(table, group, name, NULL)
                                                        : start;
}

static void read_weights(void)
{
    g_autoptr(GKeyFile) table = g_key_file_new();
    g_key_file_load_from_data(table, (const char *)weights_ini, (gsize)-1, G_KEY_FILE_NONE, NULL);
    for (Scorecard *card = cards; card < cards + DECISION_COUNT; card++) {
        card->base = weight_or(table, card->name, "BASE", card->base);
        for (uint32_t i = 0; i < card->count; i++)
            card->weights[i] = weight_or(table, card->name, card->clues[i].name, card->clues[i].start);
    }
}

const Scorecard *scorecard_of(Decision decision)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_weights);
    return &cards[decision];
}
