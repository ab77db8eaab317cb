#include "report/json/commit_json.h"

#include "base/version.h"
#include "report/json/json_text.h"
#include "report/json/type_changes_json.h"
#include "report/write/markup.h"

#include <string.h>

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

static void put_if_given(json_t *object, const char *key, const char *text)
{
    if (text)
        put(object, key, json_text(text));
}

static void put_globs(json_t *object, const char *key, TextList globs)
{
    if (globs.count == 0)
        return;
    json_t *list = json_array();
    FOR_EACH (glob, globs)
        json_array_append_new(list, json_text(*glob));
    put(object, key, list);
}

static void put_limit(json_t *object, const char *key, uint64_t value, uint64_t usual)
{
    if (value != usual)
        put(object, key, json_integer((json_int_t)MIN(value, INT64_MAX)));
}

static json_t *options_json(const MineOptions *options)
{
    json_t *object = json_object();
    if (options->selects_types) {
        json_t *types = json_array();
        for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
            if (options->types[type])
                json_array_append_new(types, json_text(refactoring_name(type)));
        put(object, "types", types);
    }
    put_globs(object, "include", options->include);
    put_globs(object, "exclude", options->exclude);
    put_if_given(object, "encoding", options->encoding);
    g_auto(GStrv) policies = g_strsplit(MERGE_POLICY_NAMES, "|", -1);
    if (options->merges != MERGES_SKIP)
        put(object, "merges", json_text(policies[options->merges]));
    if (options->across)
        put(object, "across", json_true());
    const Limits *limits = &options->analysis.limits;
    put_limit(object, "maxFileSize", limits->file_size, DEFAULT_LIMITS.file_size);
    put_limit(object, "maxMemberSize", limits->member_size, DEFAULT_LIMITS.member_size);
    put_limit(object, "maxDepth", limits->depth, DEFAULT_LIMITS.depth);
    put_limit(object, "maxWork", limits->work, DEFAULT_LIMITS.work);
    return object;
}

json_t *header_json(const char *project, const MineOptions *options)
{
    return json_pack("{si s{ssss} so so}", "schema", REPORT_SCHEMA, "tool", "name", "refminer", "version",
                     REFMINER_VERSION, "project", json_text(project), "options", options_json(options));
}

static json_t *peer_location_json(const Location *location)
{
    json_t *object = json_object();
    put(object, "filePath", json_text(location->path));
    put(object, "startLine", json_integer(location->start_line));
    put(object, "endLine", json_integer(location->end_line));
    put(object, "startColumn", json_integer(location->start_column));
    put(object, "endColumn", json_integer(location->end_column));
    put(object, "codeElementType", json_text(location->element_type));
    put(object, "description", json_text(location->description));
    put(object, "codeElement", json_text(location->code_element));
    return object;
}

json_t *location_json(const Location *location)
{
    json_t *object = peer_location_json(location);
    if (location->name_line > 0)
        put(object, "nameLine", json_integer(location->name_line));
    return object;
}

static void put_sides(json_t *object, const Finding *finding, json_t *(*convert)(const Location *))
{
    json_t *left = json_array();
    json_t *right = json_array();
    FOR_EACH (location, finding->left)
        json_array_append_new(left, convert(location));
    FOR_EACH (location, finding->right)
        json_array_append_new(right, convert(location));
    put(object, "leftSideLocations", left);
    put(object, "rightSideLocations", right);
}

json_t *subject_json(const Subject *subject)
{
    json_t *object = json_object();
    put_if_given(object, "class", subject->class_name);
    put_if_given(object, "member", subject->member);
    put_if_given(object, "name", subject->name);
    put_if_given(object, "type", subject->type);
    return object;
}

static json_t *finding_head(const Finding *finding)
{
    json_t *object = json_object();
    put(object, "type", json_text(refactoring_name(finding->type)));
    put(object, "description", json_text(finding->description));
    return object;
}

static json_t *finding_json(const Finding *finding)
{
    json_t *object = finding_head(finding);
    put(object, "before", subject_json(&finding->before));
    put(object, "after", subject_json(&finding->after));
    if (finding->spelling_only)
        put(object, "spellingOnly", json_true());
    put_sides(object, finding, location_json);
    return object;
}

/* All that an analysis found, as fields of a commit. */
static void put_findings(json_t *commit, const Analysis *analysis)
{
    json_t *refactorings = json_array();
    FOR_EACH (finding, analysis->refactorings)
        json_array_append_new(refactorings, finding_json(finding));
    put(commit, "refactorings", refactorings);
    put_type_analysis(commit, analysis);
}

/* An item's own texts say what it is; the nested objects that say where it is differ between analyses. */
static char *identity(json_t *item)
{
    GString *text = g_string_new(json_string_value(item));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (item, key, value)
        if (json_is_string(value))
            g_string_append_printf(text, "%s\n", json_string_value(value));
    return g_string_free(text, FALSE);
}

/* Drops, from each list in `own`, what the same list in `rival` lacks. */
static void keep_shared(json_t *own, json_t *rival)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (own, key, value)
        keep_shared(value, json_object_get(rival, key));
    if (!json_is_array(own))
        return;
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t index = 0;
    json_array_foreach (rival, index, value)
        g_hash_table_add(shared, identity(value));
    for (index = json_array_size(own); index-- > 0;) {
        g_autofree char *name = identity(json_array_get(own, index));
        if (!g_hash_table_contains(shared, name))
            json_array_remove(own, index);
    }
}

static json_t *commit_head(const CommitResult *result, const Origin *origin)
{
    Arena arena = {0};
    IdText sha = result->commit ? id_text(result->commit->id) : (IdText){""};
    json_t *object = json_object();
    put(object, "repository", json_text(origin->address));
    put(object, "sha1", json_text(sha.text));
    put(object, "url", json_text(origin_commit_url(&arena, origin, sha.text)));
    arena_release(&arena);
    return object;
}

static json_t *time_json(const Commit *commit)
{
    if (!commit || commit->time == 0)
        return json_null();
    time_t seconds = (time_t)commit->time;
    struct tm parts;
    char text[sizeof "9999-12-31T23:59:59Z"];
    return json_text_sized(text, strftime(text, sizeof text, "%FT%TZ", gmtime_r(&seconds, &parts)));
}

static json_t *notes_json(NoteList notes)
{
    json_t *list = json_array();
    FOR_EACH (note, notes) {
        json_t *object = json_object();
        put(object, "reason", json_text(note->reason));
        put_if_given(object, "path", note->path);
        json_array_append_new(list, object);
    }
    return list;
}

json_t *commit_json(const CommitResult *result, const Origin *origin)
{
    const FileCounts *files = &result->analysis.files;
    json_t *object = commit_head(result, origin);
    put(object, "parent", result->parent ? json_text(id_text(*result->parent).text) : json_null());
    put(object, "time", time_json(result->commit));
    put(object, "message", json_text(result->commit ? result->commit->subject : ""));
    put(object, "status", json_text(commit_status_name(result->status)));
    put(object, "notes", notes_json(result->analysis.notes));
    put(object, "files",
        json_pack("{sisisisi}", "added", (int)files->added, "removed", (int)files->removed, "renamed",
                  (int)files->renamed, "modified", (int)files->modified));

    json_auto_t *found = json_object();
    put_findings(found, &result->analysis);
    if (result->rival) {
        json_auto_t *rival = json_object();
        put_findings(rival, result->rival);
        keep_shared(found, rival);
    }
    json_object_update(object, found);
    return object;
}

json_t *append_commit_json(GString *out, const CommitResult *result, const Origin *origin)
{
    CommitResult rest = *result;
    FindingList findings = result->rival ? (FindingList){0} : result->analysis.refactorings;
    rest.analysis.refactorings.count -= findings.count;
    json_t *commit = commit_json(&rest, origin);
    const char *key = NULL;
    json_t *value = NULL;
    char separator = '{';
    json_object_foreach (commit, key, value) {
        g_string_append_printf(out, "%c\"%s\":", separator, key);
        separator = ',';
        if (findings.count == 0 || strcmp(key, "refactorings") != 0) {
            json_append_to(out, value);
            continue;
        }
        FOR_EACH (finding, findings) {
            json_auto_t *item = finding_json(finding);
            json_append_to(g_string_append_c(out, finding == findings.items ? '[' : ','), item);
            json_array_append_new(value, json_null());
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, '}');
    return commit;
}

json_t *peer_commit_json(const CommitResult *result, const Origin *origin)
{
    json_t *refactorings = json_array();
    FOR_EACH (finding, result->analysis.refactorings) {
        json_t *object = finding_head(finding);
        if (origin->home) {
            g_autoptr(GString) markup = g_string_new(NULL);
            append_markup(markup, finding, origin, id_text(*result->parent).text,
                          id_text(result->commit->id).text);
            put(object, "markup", json_text(markup->str));
        }
        put_sides(object, finding, peer_location_json);
        json_array_append_new(refactorings, object);
    }
    json_t *object = commit_head(result, origin);
    put(object, "refactorings", refactorings);
    return object;
}
