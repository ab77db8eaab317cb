/* SARIF 2.1.0, with what GitHub's code scanning requires and within its limits. */
#include "base/table.h"
#include "base/version.h"
#include "report/json/json.h"
#include "view/check/verdict_output.h"

#include <string.h>

enum {
    MOST_SARIF_RESULTS = 25000,
    LONGEST_SNIPPET = 400, /* an upload holds 10 MB, compressed */
};

static const char *advice_on(ChangeKind kind)
{
    switch (kind) {
    case KIND_MEANING:
        return "Look at the imports, and at the declarations that were renamed or moved: the name must "
               "still reach what it reached before.";
    case KIND_OVERRIDE:
        return "Rename or move all the methods that override each other, and keep those that a library "
               "calls.";
    case KIND_UNPARSED:
        return "Mend the syntax error, or review the file yourself and leave it out with --exclude.";
    case KIND_SKIPPED:
        return "Raise the limit that the message names, or review the file yourself and leave it out with "
               "--exclude.";
    case KIND_UNREAD:
        return "Review the file yourself, and leave it out with --exclude.";
    default:
        return "If the change is not meant, undo it. If it is, make it apart from the refactoring, or accept "
               "it with --accept, or with --allow where the message names a type.";
    }
}

static json_t *sarif_rule(ChangeKind kind)
{
    const char *meaning = change_kind_meaning(kind);
    return json_pack("{s:s, s:{s:s}, s:{s:s+}, s:{s:s++}, s:{s:s}}", "id", change_kind_name(kind),
                     "shortDescription", "text", meaning, "fullDescription", "text", meaning,
                     " No refactoring explains it, so the program may behave otherwise than before.", "help",
                     "text", meaning, " ", advice_on(kind), "defaultConfiguration", "level", "error");
}

/* In a SARIF message, square brackets make links and braces make placeholders. */
static json_t *sarif_message(const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    escape_terminal(line, text);
    g_string_replace(line, "\\", "\\\\", 0);
    g_string_replace(line, "[", "\\[", 0);
    g_string_replace(line, "]", "\\]", 0);
    g_string_replace(line, "{", "{{", 0);
    g_string_replace(line, "}", "}}", 0);
    return json_pack("{s:o}", "text", json_text(line->str));
}

static const char *snippet_of(const Location *location)
{
    return location->code_element && strlen(location->code_element) <= LONGEST_SNIPPET
               ? location->code_element
               : NULL;
}

static json_t *sarif_locations(const Location *location, bool is_old)
{
    g_autofree char *uri = g_uri_escape_string(location->path, "/", FALSE);
    json_t *region = json_pack("{s:I, s:I, s:I, s:I}", "startLine", (json_int_t)location->start_line,
                               "startColumn", (json_int_t)location->start_column, "endLine",
                               (json_int_t)location->end_line, "endColumn", (json_int_t)location->end_column);
    if (snippet_of(location))
        json_object_set_new(region, "snippet", json_pack("{s:o}", "text", json_text(location->code_element)));
    return json_pack("[{s:{s:{s:s}, s:o}, s:o}]", "physicalLocation", "artifactLocation", "uri", uri,
                     "region", region, "message",
                     sarif_message(is_old ? "In the old version" : "In the new version"));
}

/* An id has no line number in it, so an alert stays the same one when code above it changes. Code scanning
 * adds the path; equal entries of one file are numbered. */
static json_t *fingerprint(Arena *arena, Table *seen, const Unexplained *change, const char *path)
{
    const char *id = change->id ? change->id : change_kind_name(change->kind);
    const uint64_t key = hash_combine(name_of(id).hash, name_of(path).hash);
    table_add(seen, arena, key, change);
    return json_pack("{s:s}", "primaryLocationLineHash",
                     arena_format(arena, "%s:%u", id, table_all(seen, key).count));
}

static json_t *result_message(const Unexplained *change)
{
    const Location *at = change->after ? change->after : change->before;
    g_autoptr(GString) text = g_string_new(change_kind_meaning(change->kind));
    if (at && *at->description)
        g_string_append_printf(text, " It %s in %s.", change->after ? "is" : "was", at->description);
    if (change->detail)
        g_string_append_printf(text, " Cause: %s.", change->detail);
    if (change->refactoring != NO_REFACTORING)
        g_string_append_printf(text, " --allow '%s' accepts it.", refactoring_name(change->refactoring));
    if (at && !change->after) /* the new version, which an alert shows, does not have it */
        g_string_append_printf(text, " The old code is at line %u of %s%s%s", at->start_line, at->path,
                               snippet_of(at) ? ": " : ".", snippet_of(at) ? at->code_element : "");
    return sarif_message(text->str);
}

static json_t *sarif_result(Arena *arena, Table *seen, const Unexplained *change)
{
    const Location *new = change->after ? change->after : change->gap;
    const Location *at = new ? new : change->before;
    return json_pack("{s:s, s:i, s:s, s:o, s:o*, s:o*, s:o}", "ruleId", change_kind_name(change->kind),
                     "ruleIndex", (int)change->kind, "level", "error", "message", result_message(change),
                     "locations", at ? sarif_locations(at, !new) : NULL, "relatedLocations",
                     new && change->before ? sarif_locations(change->before, true) : NULL,
                     "partialFingerprints", fingerprint(arena, seen, change, at ? at->path : ""));
}

const char *sarif_shortfall(Arena *arena, const Verdict *self)
{
    if (self->unexplained.count <= MOST_SARIF_RESULTS)
        return NULL;
    return arena_format(arena, "the SARIF has the first %d of %u results, as code scanning takes no more",
                        MOST_SARIF_RESULTS, self->unexplained.count);
}

void verdict_write_sarif(GString *out, Arena *arena, const Verdict *self)
{
    json_t *rules = json_array();
    for (ChangeKind kind = 0; kind < KIND_COUNT; kind++)
        json_array_append_new(rules, sarif_rule(kind));
    json_t *results = json_array();
    Table seen = {0};
    for (uint32_t i = 0; i < MIN(self->unexplained.count, MOST_SARIF_RESULTS); i++)
        json_array_append_new(results, sarif_result(arena, &seen, &self->unexplained.items[i]));
    json_t *run =
        json_pack("{s:{s:{s:s, s:s, s:o}}, s:s, s:o}", "tool", "driver", "name", "refminer", "version",
                  REFMINER_VERSION, "rules", rules, "columnKind", "utf16CodeUnits", "results", results);
    const char *shortfall = sarif_shortfall(arena, self);
    if (shortfall)
        json_object_set_new(run, "invocations",
                            json_pack("[{s:b, s:[{s:s, s:o}]}]", "executionSuccessful", true,
                                      "toolExecutionNotifications", "level", "warning", "message",
                                      sarif_message(shortfall)));
    json_auto_t *log =
        json_pack("{s:s, s:s, s:[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version",
                  "2.1.0", "runs", run);
    json_append_to(out, log);
    g_string_append_c(out, '\n');
}
