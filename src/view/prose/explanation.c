#include "view/prose/explanation.h"

#include "report/formats/formats.h"
#include "report/json/json.h"

static int number_of(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

/* As in "tax in public total() : long (Cart.java:12)". */
static void append_side(GString *out, const char *label, const json_t *side)
{
    const char *member = field_text(side, "member", NULL);
    const char *name = field_text(side, "name", "");
    const bool is_variable = field_is(side, "kind", "local") || field_is(side, "kind", "parameter") ||
                             (field_is(side, "kind", "field") && member && strchr(member, '('));
    const char *element = field_text(side, "expression", is_variable ? name : NULL);
    g_autofree char *text = g_strdup_printf("%s%s%s (%s:%d)", element ? element : "", element ? " in " : "",
                                            member ? member : field_text(side, "class", ""),
                                            field_text(side, "filePath", ""), number_of(side, "line"));
    g_string_append_printf(out, "      %s ", label);
    escape_terminal(out, text);
    g_string_append_c(out, '\n');
}

typedef struct ClueLine {
    int weight, strength;
    const char *sentence;
} ClueLine;

static gint compare_points(gconstpointer left, gconstpointer right)
{
    const ClueLine *a = left;
    const ClueLine *b = right;
    return ORDER(b->weight * b->strength, a->weight * a->strength);
}

static void append_clues(GString *out, const json_t *candidate, const json_t *decision)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(ClueLine));
    const char *name = NULL;
    json_t *strength = NULL;
    json_object_foreach (json_object_get(candidate, "clues"), name, strength) {
        const json_t *clue = json_object_get(json_object_get(decision, "clues"), name);
        const ClueLine line = {number_of(clue, "weight"), (int)json_integer_value(strength),
                               field_text(clue, "sentence", "")};
        if (line.weight)
            g_array_append_val(lines, line);
    }
    g_array_sort(lines, compare_points); /* stable */
    g_string_append_printf(out, "      %6.1f  to begin with\n", (double)number_of(decision, "base"));
    for (guint i = 0; i < lines->len; i++) {
        const ClueLine *line = &g_array_index(lines, ClueLine, i);
        g_string_append_printf(out, "      %+6.1f  %s", line->weight * line->strength / 100.0,
                               line->sentence);
        if (line->strength != 100)
            g_string_append_printf(out, " (%d%% of %+d)", line->strength, line->weight);
        g_string_append_c(out, '\n');
    }
}

static void append_candidate(GString *out, const char *heading, const json_t *commit, const json_t *candidate)
{
    const json_t *decision =
        json_object_get(json_object_get(commit, "decisions"), field_text(candidate, "decision", ""));
    g_string_append_printf(out, "    %s that %s, with %d points of the %d needed\n", heading,
                           field_text(decision, "claim", ""), number_of(candidate, "score"),
                           number_of(decision, "bar"));
    append_side(out, "old:", json_object_get(candidate, "before"));
    append_side(out, "new:", json_object_get(candidate, "after"));
    append_clues(out, candidate, decision);
}

void append_grounds(GString *out, const json_t *commit, const json_t *refactoring)
{
    const json_t *candidates = json_object_get(commit, "candidates");
    if (candidates && !json_array_size(json_object_get(refactoring, "restsOn")))
        g_string_append(out, "    It follows from fixed rules, and no clues were weighed.\n");
    FOR_EACH_FIELD_ITEM (ground, refactoring, "restsOn")
        append_candidate(out, "Accepted", commit,
                         json_array_get(candidates, field_count(ground, "candidate", 0)));
}

static char *side_identity(const json_t *candidate, const char *side)
{
    GString *text = g_string_new(side);
    json_append_to(text, json_object_get(candidate, side));
    return g_string_free(text, FALSE);
}

/* A candidate is about its old side, unless that is only an expression, which the variable would name. */
static char *topic_of(const json_t *candidate)
{
    return side_identity(
        candidate, json_object_get(json_object_get(candidate, "before"), "expression") ? "after" : "before");
}

static GHashTable *nearest_misses(const json_t *commit)
{
    GHashTable *nearest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_FIELD_ITEM (candidate, commit, "candidates") {
        if (!field_is(candidate, "outcome", "below the bar") || json_object_get(candidate, "rival"))
            continue;
        g_autofree char *topic = topic_of(candidate);
        const json_t *best = g_hash_table_lookup(nearest, topic);
        if (!best || number_of(candidate, "score") > number_of(best, "score"))
            g_hash_table_insert(nearest, g_steal_pointer(&topic), candidate);
    }
    return nearest;
}

void append_dropped(GString *out, const json_t *commit)
{
    g_autoptr(GHashTable) nearest = nearest_misses(commit);
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned dropped = 0;
    unsigned shown = 0;
    FOR_EACH_FIELD_ITEM (candidate, commit, "candidates") {
        if (field_is(candidate, "outcome", "accepted"))
            continue;
        dropped++;
        g_autofree char *topic = topic_of(candidate);
        const bool is_weak = field_is(candidate, "outcome", "below the bar");
        if (is_weak && g_hash_table_lookup(nearest, topic) != candidate)
            continue;
        shown++;
        append_candidate(text, "Rejected", commit, candidate);
        const json_t *rival = json_object_get(candidate, "rival");
        if (rival) {
            append_side(text, "lost to old:", json_object_get(rival, "before"));
            append_side(text, "    and new:", json_object_get(rival, "after"));
        } else if (!is_weak) {
            g_string_append(text, "      A rule or a later step withdrew it.\n");
        }
    }
    if (dropped)
        g_string_append_printf(out, "\nDropped candidates (%u of %u; JSON has all)\n%s", shown, dropped,
                               text->str);
}
