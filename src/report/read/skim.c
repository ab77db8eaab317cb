#include "report/read/skim.h"

#include "report/json/json.h"
#include "report/read/stored_commit.h"

#include <string.h>

enum {
    MOST_HEAD_BYTES = 1 << 20 /* what is parsed here is not held to the limits of a report */
};

/* Parses the value that follows `separator`, and moves past it. */
static json_t *take_after(char separator, const char **at, const char *end)
{
    json_error_t stop;
    if (**at != separator)
        return NULL;
    json_t *value =
        json_loadb(*at + 1, (size_t)(end - *at - 1), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &stop);
    *at += value ? 1 + stop.position : 0;
    return value;
}

static bool take_head(json_t *head, const char **at, const char *end)
{
    for (char separator = '{';; separator = ',') {
        json_auto_t *key = take_after(separator, at, end);
        const char *name = json_string_value(key);
        if (!name)
            return false;
        if (g_str_equal(name, "refactorings"))
            return json_object_set_new(head, name, json_array()) == 0;
        if (json_object_set_new(head, name, take_after(':', at, end)) != 0)
            return false;
    }
}

json_t *skim_commit(Skimmed *self, const GString *line)
{
    const char *at = line->str, *end = line->str + MIN(line->len, MOST_HEAD_BYTES);
    json_auto_t *head = json_object();
    /* A crash can leave a stretch of NUL bytes in a file. */
    if (strlen(at) != line->len || !g_str_has_suffix(at, "}\n") || !take_head(head, &at, end) ||
        !json_object_get(head, "sha1"))
        return NULL;
    /* Inside a text a quote has a backslash before it, so these can only be keys. */
    for (const char *next = at; (next = strstr(next + 1, "\"rightSideLocations\":[")); at = next)
        self->counts.refactorings++;
    const char *changes = strstr(at, "\"typeChanges\":[");
    if (!changes || !strstr(changes, "\"invocationMappings\":["))
        return NULL;
    self->has_type_changes |= changes[strlen("\"typeChanges\":[")] != ']';
    self->counts.commits++;
    self->counts.by_status[status_of_commit(head)]++;
    self->counts.skipped_merges += commit_has_note(head, MERGE_NOTE);
    return json_incref(head);
}

static void add_keys(GHashTable *set, json_t *object)
{
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each))
        g_hash_table_add(set, g_strdup(json_object_iter_key(each)));
}

bool skimmed_add_findings(RunTotals *totals, const Skimmed *self, const json_t *summary)
{
    CommitCounts stated = counts_of_summary(summary);
    json_t *changed_types = json_object_get(summary, "remainingUses");
    if (!summary || memcmp(&stated, &self->counts, sizeof stated) != 0 ||
        self->has_type_changes != (changed_types != NULL))
        return false;
    totals->counts.refactorings += stated.refactorings;
    add_keys(totals->changed_types, changed_types);
    add_keys(totals->changed_libraries, json_object_get(summary, "remainingImports"));
    return true;
}

/* Marks come last, and are the only texts that do. */
bool line_may_have_marks(const GString *line)
{
    return g_str_has_suffix(line->str, "\"}\n");
}
