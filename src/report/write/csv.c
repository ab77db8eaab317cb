#include "report/write/csv.h"

#include "base/list.h"
#include "report/formats/formats.h"
#include "report/read/read.h"

static const char *const commit_columns[] = {"repository", "sha1", "time"};
static const char *const subject_columns[] = {"class", "member", "name", "type"};

static void append_cell(GString *out, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_integer(value))
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else
        escape_csv(out, json_string_value(value));
    g_string_append_c(out, ',');
}

static void append_side_cells(GString *out, const json_t *refactoring, const char *locations,
                              const char *subject)
{
    const json_t *first = json_array_get(json_object_get(refactoring, locations), 0);
    append_cell(out, first, "filePath");
    append_cell(out, first, "startLine");
    append_cell(out, first, "endLine");
    for (size_t i = 0; i < COUNT_OF(subject_columns); i++)
        append_cell(out, json_object_get(refactoring, subject), subject_columns[i]);
}

static void append_titles(GString *out, const Style *style, const json_t *header)
{
    (void)style;
    (void)header;
    g_string_append(out,
                    "repository,sha1,time,type,description,"
                    "beforePath,beforeStartLine,beforeEndLine,beforeClass,beforeMember,beforeName,beforeType,"
                    "afterPath,afterStartLine,afterEndLine,afterClass,afterMember,afterName,afterType,"
                    "spellingOnly,scope,language,confidence\n");
}

static void append_rows(GString *out, const Style *style, const json_t *commit)
{
    (void)style;
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        for (size_t i = 0; i < COUNT_OF(commit_columns); i++)
            append_cell(out, commit, commit_columns[i]);
        append_cell(out, refactoring, "type");
        append_cell(out, refactoring, "description");
        append_side_cells(out, refactoring, "leftSideLocations", "before");
        append_side_cells(out, refactoring, "rightSideLocations", "after");
        g_string_append(out, json_is_true(json_object_get(refactoring, "spellingOnly")) ? "true," : "false,");
        append_cell(out, refactoring, "scope");
        append_cell(out, refactoring, "language");
        const json_t *confidence = json_object_get(refactoring, "confidence");
        if (json_is_number(confidence))
            json_append_to(out, confidence);
        g_string_append_c(out, '\n');
    }
}

static void append_across_rows(GString *out, const Style *style, const json_t *closing)
{
    FOR_EACH_FIELD_ITEM (finding, closing, "acrossCommits") {
        const json_t *copy = json_array_get(json_object_get(finding, "rightSideLocations"), 0);
        json_auto_t *commit = json_pack(
            "{sO? sO sO s[O]}", "repository", json_object_get(closing, "repository"), "sha1",
            json_object_get(copy, "sha1"), "time", json_object_get(finding, "time"), "refactorings", finding);
        append_rows(out, style, commit);
    }
}

const ReportLayout csv_layout = {append_titles, append_rows, append_across_rows, "", ""};
