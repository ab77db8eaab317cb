#include "report/write/render.h"

#include "base/list.h"
#include "report/json/json_text.h"
#include "report/read/reader.h"
#include "report/write/escape.h"
#include "view/render_prose.h"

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

#define CSV_HEADER                                                                                           \
    "repository,sha1,time,type,description,"                                                                 \
    "beforePath,beforeStartLine,beforeEndLine,beforeClass,beforeMember,beforeName,beforeType,"               \
    "afterPath,afterStartLine,afterEndLine,afterClass,afterMember,afterName,afterType,spellingOnly\n"

static void append_rows(GString *out, const json_t *commit)
{
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        for (size_t i = 0; i < COUNT_OF(commit_columns); i++)
            append_cell(out, commit, commit_columns[i]);
        append_cell(out, refactoring, "type");
        append_cell(out, refactoring, "description");
        append_side_cells(out, refactoring, "leftSideLocations", "before");
        append_side_cells(out, refactoring, "rightSideLocations", "after");
        g_string_append(out,
                        json_is_true(json_object_get(refactoring, "spellingOnly")) ? "true\n" : "false\n");
    }
}

void render_header(GString *out, const Style *style, const json_t *header)
{
    if (style->format == FORMAT_JSON) {
        json_append_to(out, header);
        g_string_truncate(out, out->len - 1);
        g_string_append(out, json_object_size(header) > 0 ? ",\"commits\":[" : "\"commits\":[");
    } else if (style->format == FORMAT_JSONL) {
        json_append_to(out, header);
        g_string_append_c(out, '\n');
    } else if (style->format == FORMAT_CSV) {
        g_string_append(out, CSV_HEADER);
    } else if (style->format == FORMAT_MARKDOWN) {
        g_string_append(out, "# Refactorings in ");
        escape_markdown(out, field_text(header, "project", ""));
        g_string_append_c(out, '\n');
    }
}

void render_commit(GString *out, const Style *style, const json_t *commit)
{
    if (style->format == FORMAT_JSON || style->format == FORMAT_JSONL)
        json_append_to(out, commit);
    else if (style->format == FORMAT_CSV)
        append_rows(out, commit);
    else
        render_prose_commit(out, style, commit);
    if (style->format == FORMAT_JSONL)
        g_string_append_c(out, '\n');
}

json_t *render_mined_commit(GString *out, const Style *style, const CommitResult *result,
                            const Origin *origin)
{
    if (style->format != FORMAT_JSON && style->format != FORMAT_JSONL) {
        json_t *commit = commit_json(result, origin);
        render_commit(out, style, commit);
        return commit;
    }
    json_t *commit = append_commit_json(out, result, origin);
    if (style->format == FORMAT_JSONL)
        g_string_append_c(out, '\n');
    return commit;
}

const char *commit_separator(const Style *style, bool is_first)
{
    if (style->format == FORMAT_JSON)
        return is_first ? "\n" : ",\n";
    return style->format == FORMAT_MARKDOWN || (style->format == FORMAT_TEXT && !is_first) ? "\n" : "";
}

void render_closing(GString *out, const Style *style, const json_t *closing)
{
    if (style->format == FORMAT_JSON) {
        g_string_append(out, json_object_size(closing) > 0 ? "\n]," : "\n]");
        size_t brace = out->len;
        json_append_to(out, closing);
        g_string_erase(out, (gssize)brace, 1);
        g_string_append_c(out, '\n');
    } else if (style->format == FORMAT_JSONL) {
        json_append_to(out, closing);
        g_string_append_c(out, '\n');
    } else if (style->format == FORMAT_CSV) {
        FOR_EACH_FIELD_ITEM (finding, closing, "acrossCommits") {
            const json_t *copy = json_array_get(json_object_get(finding, "rightSideLocations"), 0);
            json_auto_t *commit =
                json_pack("{sO s[O]}", "sha1", json_object_get(copy, "sha1"), "refactorings", finding);
            append_rows(out, commit);
        }
    } else {
        render_prose_closing(out, style, closing);
    }
}
