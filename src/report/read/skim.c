#include "report/read/skim.h"

#include "report/json/json.h"
#include "report/read/stored_commit.h"

#include <string.h>

/* The text that follows `key` before `end`, up to its first quote; or NULL. Inside a text a quote has a
 * backslash before it, so what is found is a key. */
static json_t *text_after(const char *key, const char *start, const char *end)
{
    const char *found = g_strstr_len(start, end - start, key);
    if (!found)
        return NULL;
    found += strlen(key);
    return json_stringn(found, strcspn(found, "\""));
}

/* `*end` is set to where the findings start. */
static json_t *read_head(const char **end, const char *line)
{
    const char *status = g_str_has_prefix(line, "{\"repository\":") ? strstr(line, ",\"status\":\"") : NULL;
    *end = status ? strstr(status, ",\"refactorings\":[") : NULL;
    if (!*end)
        return NULL;
    return json_pack("{so* so* s[{so*}] so* s[]}", "sha1", text_after(",\"sha1\":\"", line, status), "status",
                     text_after(",\"status\":\"", status, *end), "notes", "reason",
                     text_after(",\"notes\":[{\"reason\":\"", status, *end), "patch",
                     text_after(",\"patch\":\"", status, *end), "refactorings");
}

json_t *skim_commit(Skimmed *self, const GString *line)
{
    const char *at = NULL;
    json_auto_t *head = read_head(&at, line->str);
    if (!json_object_get(head, "sha1"))
        return NULL;
    for (const char *next = at; (next = strstr(next + 1, "\"rightSideLocations\":[")); at = next)
        self->counts.refactorings++;
    const char *changes = strstr(at, "\"typeChanges\":[");
    const char *mappings = changes ? strstr(changes, "\"invocationMappings\":[") : NULL;
    /* A crash can leave a stretch of NUL bytes in a file, at which all these searches stop. */
    const char *end = line->str + line->len;
    if (!mappings || mappings + strlen(mappings) != end || !g_str_equal(end - 2, "}\n"))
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
    return g_str_has_suffix(line->str + line->len - MIN(line->len, 3), "\"}\n");
}
