#include "base/version.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "view/check/verdict_output.h"

#include <string.h>

static void write_document(GString *out, json_t *document)
{
    json_append_to(out, document);
    g_string_append_c(out, '\n');
    json_decref(document);
}

static const char *refactoring_of(const Unexplained *change)
{
    return change->refactoring == NO_REFACTORING ? NULL : refactoring_name(change->refactoring);
}

json_t *unexplained_json(const Verdict *self)
{
    json_t *changes = json_array();
    FOR_EACH (change, self->unexplained)
        json_array_append_new(changes,
                              json_pack("{s:o, s:o, s:s, s:s?, s:o}", "before",
                                        change->before ? location_json(change->before) : json_null(), "after",
                                        change->after ? location_json(change->after) : json_null(), "kind",
                                        change_kind_name(change->kind), "refactoring", refactoring_of(change),
                                        "detail", json_text(change->detail)));
    return changes;
}

void verdict_write_json(GString *out, const Verdict *self)
{
    json_t *refactorings = json_array();
    FOR_EACH (finding, self->analysis.refactorings)
        json_array_append_new(refactorings, json_pack("{s:s, s:o}", "type", refactoring_name(finding->type),
                                                      "description", json_text(finding->description)));
    write_document(out, json_pack("{s:o, s:I, s:o}", "unexplained", unexplained_json(self), "allowed",
                                  (json_int_t)self->accepted, "refactorings", refactorings));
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

static json_t *sarif_location(const Location *location, const char *side)
{
    g_autofree char *uri = g_uri_escape_string(location->path, "/", FALSE);
    json_t *region = json_pack("{s:I, s:I, s:I, s:I}", "startLine", (json_int_t)location->start_line,
                               "startColumn", (json_int_t)location->start_column, "endLine",
                               (json_int_t)location->end_line, "endColumn", (json_int_t)location->end_column);
    if (location->code_element)
        json_object_set_new(region, "snippet", json_pack("{s:o}", "text", json_text(location->code_element)));
    return json_pack("{s:{s:{s:s}, s:o}, s:o}", "physicalLocation", "artifactLocation", "uri", uri, "region",
                     region, "message", sarif_message(side));
}

static json_t *sarif_result(const Unexplained *change)
{
    static const char old_side[] = "In the old version";
    const Location *at = change->after ? change->after : change->before;
    g_autoptr(GString) text = g_string_new(change_kind_meaning(change->kind));
    if (at && *at->description)
        g_string_append_printf(text, " It is in %s.", at->description);
    if (change->detail)
        g_string_append_printf(text, " Cause: %s.", change->detail);
    if (refactoring_of(change))
        g_string_append_printf(text, " --allow '%s' accepts it.", refactoring_of(change));
    json_t *result = json_pack("{s:s, s:i, s:s, s:o}", "ruleId", change_kind_name(change->kind), "ruleIndex",
                               (int)change->kind, "level", "error", "message", sarif_message(text->str));
    if (at)
        json_object_set_new(
            result, "locations",
            json_pack("[o]", sarif_location(at, change->after ? "In the new version" : old_side)));
    if (change->before && change->after)
        json_object_set_new(result, "relatedLocations",
                            json_pack("[o]", sarif_location(change->before, old_side)));
    return result;
}

void verdict_write_sarif(GString *out, const Verdict *self)
{
    json_t *rules = json_array();
    for (ChangeKind kind = 0; kind < KIND_COUNT; kind++)
        json_array_append_new(rules, json_pack("{s:s, s:{s:s}}", "id", change_kind_name(kind),
                                               "shortDescription", "text", change_kind_meaning(kind)));
    json_t *results = json_array();
    FOR_EACH (change, self->unexplained)
        json_array_append_new(results, sarif_result(change));
    json_t *tool = json_pack("{s:{s:s, s:s, s:o}}", "driver", "name", "refminer", "version", REFMINER_VERSION,
                             "rules", rules);
    write_document(out, json_pack("{s:s, s:s, s:[{s:o, s:s, s:o}]}", "$schema",
                                  "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                                  "tool", tool, "columnKind", "utf16CodeUnits", "results", results));
}
