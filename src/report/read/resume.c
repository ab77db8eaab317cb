#include "report/read/resume.h"

#include "base/table.h"
#include "base/text.h"
#include "report/files/files.h"
#include "report/json/json.h"
#include "report/read/json_stream.h"
#include "report/read/reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct ResumeScan {
    EarlierReport *report;
    Repo *repo;
    IdList commits;
    RunTotals *totals;
    Arena arena;
    Table places; /* a commit's id to its address in `commits` */
    LineReader lines;
    uint64_t offset; /* of the current line */
    Error *error;
} ResumeScan;

const char *header_difference(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"schema", "tool", "options", "project", "shard"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *left = json_object_get(a, keys[i]);
        const json_t *right = json_object_get(b, keys[i]);
        if (left != right && !json_equal(left, right))
            return keys[i];
    }
    return NULL;
}

static bool next_line(ResumeScan *scan)
{
    scan->offset += scan->lines.line->len;
    return lines_next(&scan->lines, scan->error) &&
           (json_line_is_within_limits(scan->lines.line, scan->error) ||
            error_set(scan->error, "line %" G_GUINT64_FORMAT ": %s", scan->lines.number,
                      scan->error->message));
}

static bool is_whole(const GString *line)
{
    return line->len > 0 && line->str[line->len - 1] == '\n';
}

static bool check_header(ResumeScan *scan, const json_t *header)
{
    const GString *line = scan->lines.line;
    g_autoptr(GString) expected = g_string_new(NULL);
    json_append_to(expected, header);
    g_string_append_c(expected, '\n');
    if (line->len <= expected->len && memcmp(line->str, expected->str, line->len) == 0) {
        scan->report->prefix_bytes = is_whole(line) ? line->len : 0;
        return true;
    }
    scan->report->is_prefix = false;
    size_t skip = byte_order_mark_length(line->str, line->len);
    json_auto_t *found = json_loadb(line->str + skip, line->len - skip, 0, NULL);
    if (!json_object_get(found, "schema") || json_object_get(found, "commits"))
        return error_set(scan->error, "its first line is not the header of a JSON Lines report of this run");
    const char *key = header_difference(found, header);
    if (!key)
        return true;
    g_autoptr(GString) values = g_string_new(NULL);
    json_append_to(values, json_object_get(found, key) ? json_object_get(found, key) : json_null());
    g_string_append(values, ", and this run has ");
    json_append_to(values, json_object_get(header, key) ? json_object_get(header, key) : json_null());
    return error_set(scan->error, "it was made with %s %s", key, values->str);
}

/* Fetching more of the repository mends a failed commit, and moves a shallow clone's boundary. */
static bool deserves_another_try(ResumeScan *scan, const json_t *commit, ContentId id)
{
    Commit now;
    Error ignored;
    return status_of_commit(commit) == COMMIT_FAILED ||
           (commit_has_note(commit, BOUNDARY_NOTE) &&
            !(commit_read(&now, &scan->arena, scan->repo, id, &ignored) && now.is_boundary));
}

static bool keep_commit(ResumeScan *scan, const json_t *commit)
{
    EarlierReport *report = scan->report;
    const GString *line = scan->lines.line;
    const char *sha = field_text(commit, "sha1", "");
    ContentId id;
    if (!id_parse(&id, sha) || !json_is_array(json_object_get(commit, "refactorings")))
        return error_set(scan->error, "line %" G_GUINT64_FORMAT " is not a commit", scan->lines.number);
    const ContentId *place = table_first(&scan->places, id_key(id));
    if (!place || !id_equal(*place, id))
        return error_set(scan->error, "it holds commit %s, which is not in this run's range", sha);
    size_t index = (size_t)(place - scan->commits.items);
    if (report->lines[index].length > 0 || deserves_another_try(scan, commit, id))
        return true;

    report->lines[index] = (KeptLine){scan->offset, line->len, patch_of_commit(commit)};
    run_totals_add(scan->totals, commit);
    report->is_prefix = report->is_prefix && index == report->prefix_commits &&
                        scan->offset == report->prefix_bytes && line->str[0] == '{' &&
                        line->str[line->len - 2] == '}';
    report->prefix_commits++;
    report->prefix_bytes += line->len;
    return true;
}

static bool scan_lines(ResumeScan *scan, const json_t *header)
{
    const GString *line = scan->lines.line;
    if (!next_line(scan) || !check_header(scan, header))
        return false;
    while (next_line(scan)) {
        if (!is_whole(line))
            return true;
        if (strspn(line->str, " \t\r\n") == line->len)
            continue;
        json_auto_t *value = json_loadb(line->str, line->len, 0, NULL);
        if (!json_object_get(value, "summary") && !keep_commit(scan, value))
            return false;
    }
    return false;
}

bool earlier_report_open(EarlierReport *out, const char *path, const json_t *header, Repo *repo,
                         IdList commits, RunTotals *totals, Error *error)
{
    *out = (EarlierReport){.is_prefix = true};
    out->file = fopen(path, "rb");
    if (!out->file)
        return error_set(error, "cannot resume %s: %s", path, g_strerror(errno));
    out->lines = g_new0(KeptLine, commits.count);

    ResumeScan scan = {.report = out, .repo = repo, .commits = commits, .totals = totals, .error = error};
    FOR_EACH (id, commits)
        table_add(&scan.places, &scan.arena, id_key(*id), id);
    bool ok =
        lines_open(&scan.lines, path, NULL, MOST_REPORT_VALUE_BYTES, error) && scan_lines(&scan, header);
    lines_close(&scan.lines);
    arena_release(&scan.arena);
    return ok || error_set(error, "cannot resume %s: %s", path, error->message);
}

json_t *earlier_report_commit(const EarlierReport *self, uint32_t index)
{
    KeptLine line = self->lines[index];
    g_autofree char *text = g_malloc(line.length);
    ssize_t length = pread(fileno(self->file), text, line.length, (off_t)line.offset);
    return length == (ssize_t)line.length ? json_loadb(text, line.length, 0, NULL) : NULL;
}

void earlier_report_close(EarlierReport *self)
{
    if (self->file)
        (void)fclose(self->file);
    g_free(self->lines);
    *self = (EarlierReport){0};
}
