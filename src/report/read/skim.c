#include "report/read/skim.h"

#include "report/json/json.h"
#include "report/read/stored_commit.h"

#include <string.h>

enum {
    MOST_HEAD_BYTES = 1 << 20 /* what is parsed here is not held to the limits of a report */
};

/* The fields before the findings, as a commit that has none. `*end` is set to where those start. */
static json_t *parse_head(const char **end, const GString *line)
{
    static const char key[] = ",\"refactorings\":[";
    *end = strstr(line->str, key);
    if (!*end || *end - line->str > MOST_HEAD_BYTES)
        return NULL;
    g_autoptr(GString) head = g_string_new_len(line->str, *end - line->str + (gssize)strlen(key));
    g_string_append(head, "]}");
    return json_loadb(head->str, head->len, 0, NULL);
}

json_t *skim_commit(Skimmed *self, const GString *line)
{
    const char *at = NULL;
    json_auto_t *head = parse_head(&at, line);
    /* A crash can leave a stretch of NUL bytes in a file. */
    if (!json_object_get(head, "sha1") || strlen(line->str) != line->len ||
        !g_str_has_suffix(line->str, "}\n"))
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
