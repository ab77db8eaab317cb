/* A nightly run must not pay for the commits that it has already. So the report is first skimmed: only a
 * few fields of each commit are picked out, and the totals come from its summary. It is parsed whole
 * only if it has no summary, disagrees with it, or loses commits that the summary counts. */
#include "report/read/resume.h"

#include "base/table.h"
#include "base/text.h"
#include "report/files/files.h"
#include "report/json/json.h"
#include "report/read/json_stream.h"
#include "report/read/skim.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct ResumeScan {
    const ResumeRequest *request;
    EarlierReport *report;
    RunTotals *totals;
    Arena arena;
    Table places; /* a commit's id to its address in the request's list */
    LineReader lines;
    uint64_t offset; /* of the current line */
    bool skims;
    bool shares_commit; /* with the range */
    Error *error;
} ResumeScan;

const char *header_difference(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"schema", "tool", "languages", "options", "project", "shard"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *left = json_object_get(a, keys[i]);
        const json_t *right = json_object_get(b, keys[i]);
        if (left != right && !json_equal(left, right))
            return keys[i];
    }
    return NULL;
}

/* A run that was killed leaves its last frame unfinished, which is the end like any other. */
static bool next_line(ResumeScan *scan)
{
    scan->offset += scan->lines.line->len;
    return lines_next(&scan->lines, scan->error) || scan->lines.input.is_cut;
}

static bool is_whole(const GString *line)
{
    return line->len > 0 && line->str[line->len - 1] == '\n';
}

/* `*out` is NULL if the line is not JSON. */
static bool parse_line(json_t **out, ResumeScan *scan, size_t skip)
{
    const GString *line = scan->lines.line;
    if (!json_line_is_within_limits(line, scan->error))
        return error_set(scan->error, "line %" G_GUINT64_FORMAT ": %s", scan->lines.number,
                         scan->error->message);
    *out = json_loadb(line->str + skip, line->len - skip, 0, NULL);
    return true;
}

static bool check_header(ResumeScan *scan, const json_t *header)
{
    const GString *line = scan->lines.line;
    g_autoptr(GString) expected = g_string_new(NULL);
    json_append_to(expected, header);
    g_string_append_c(expected, '\n');
    if (line->len <= expected->len && memcmp(line->str, expected->str, line->len) == 0)
        return true;
    json_auto_t *found = NULL;
    if (!parse_line(&found, scan, byte_order_mark_length(line->str, line->len)))
        return false;
    if (!json_object_get(found, "schema") || json_object_get(found, "commits"))
        return error_set(scan->error, "its first line is not the header of a JSON Lines report of this run");
    const char *key = header_difference(found, header);
    if (!key)
        return true;
    g_autoptr(GString) values = g_string_new(NULL);
    json_append_to(values, json_object_get(found, key) ? json_object_get(found, key) : json_null());
    g_string_append(values, ", and this run has ");
    json_append_to(values, json_object_get(header, key) ? json_object_get(header, key) : json_null());
    return error_set(scan->error, "it was made with %s %s; to start afresh, remove it or name another output",
                     key, values->str);
}

/* Fetching more of the repository mends a failed commit, and moves a shallow clone's boundary. */
static bool deserves_another_try(ResumeScan *scan, const StoredLine *line)
{
    Commit now;
    Error ignored;
    return line->status == COMMIT_FAILED ||
           (line->is_boundary &&
            !(commit_read(&now, &scan->arena, scan->request->repo, line->id, &ignored) && now.is_boundary));
}

static void keep_line(ResumeScan *scan, uint32_t index, const StoredLine *line)
{
    EarlierReport *report = scan->report;
    report->lines[index] = (KeptLine){line->offset, line->length, line->patch,
                                      .is_verbatim = scan->skims && !line->may_have_marks};
    report->is_prefix =
        report->is_prefix && line->is_bare && index == report->kept && line->offset == report->end;
    report->kept++;
    report->end += line->length;
}

/* `commit` is NULL if the line was only skimmed. */
static bool take_line(ResumeScan *scan, const StoredLine *line, const json_t *commit)
{
    const ContentId *place = table_first(&scan->places, id_key(line->id));
    if (!place || !id_equal(*place, line->id)) {
        scan->report->dropped++;
        return (scan->request->prunes && !scan->skims) ||
               error_set(scan->error,
                         "it holds commit %s, which is not in this run's range; if its branch was rewritten, "
                         "--prune drops it",
                         id_text(line->id).text);
    }
    scan->shares_commit = true;
    uint32_t index = (uint32_t)(place - scan->request->commits.items);
    if (scan->report->lines[index].length > 0)
        return !scan->skims;
    if (deserves_another_try(scan, line))
        return true;
    keep_line(scan, index, line);
    if (commit)
        run_totals_add(scan->totals, commit);
    else
        run_totals_add_commit(scan->totals, line->status, line->is_merge, 0);
    return true;
}

static bool take_commit(ResumeScan *scan, const json_t *commit)
{
    StoredLine line;
    if (!stored_line_read(&line, commit, scan->lines.line, scan->offset))
        return error_set(scan->error, "line %" G_GUINT64_FORMAT " is not a commit", scan->lines.number);
    return take_line(scan, &line, commit);
}

static bool skim_lines(ResumeScan *scan)
{
    const ResumeRequest *request = scan->request;
    StoredLineList lines;
    bool ok = skim_report(&lines, &scan->arena, scan->totals, &scan->lines, request->path, request->threads);
    FOR_EACH (line, lines)
        ok = ok && take_line(scan, line, NULL);
    return ok;
}

static bool parse_lines(ResumeScan *scan)
{
    const GString *line = scan->lines.line;
    while (next_line(scan)) {
        if (!is_whole(line))
            return true;
        if (strspn(line->str, " \t\r\n") == line->len)
            continue;
        json_auto_t *value = NULL;
        if (!parse_line(&value, scan, 0) || (!json_object_get(value, "summary") && !take_commit(scan, value)))
            return false;
    }
    return false;
}

/* Turns `start` and `end` into places in the file. Lines can stay only in whole frames of the right kind. */
static void find_kept_bytes(EarlierReport *report, const Input *input, const char *path)
{
    if (report->kept == 0)
        report->start = report->end = 0;
    else
        report->is_prefix = report->is_prefix && input->compression == compression_of_path(path) &&
                            input_cut_point(&report->start, input, report->start) &&
                            input_cut_point(&report->end, input, report->end);
}

/* Lines will be read in any order, so a compressed report is unpacked into a temporary file. */
static bool open_text(EarlierReport *report, Input *input, const char *path, Error *error)
{
    bool is_plain = input->compression == COMPRESSION_NONE;
    report->text = is_plain ? fopen(path, "rb") : tmpfile();
    if (!report->text || is_plain)
        return report->text || error_set(error, "%s", g_strerror(errno));
    if (!input_seek(input, 0))
        return error_set(error, "%s", input->failure);
    char bytes[1 << 16];
    for (size_t length; (length = input_read(input, bytes, sizeof bytes)) > 0;)
        (void)fwrite(bytes, 1, length, report->text);
    return (fflush(report->text) == 0 && !ferror(report->text)) ||
           error_set(error, "cannot unpack it into a temporary file: %s", g_strerror(errno));
}

static bool scan_report(EarlierReport *out, const ResumeRequest *request, RunTotals *totals, bool skims,
                        Error *error)
{
    *out = (EarlierReport){.lines = g_new0(KeptLine, request->commits.count), .is_prefix = true};
    ResumeScan scan = {.request = request, .report = out, .totals = totals, .skims = skims, .error = error};
    FOR_EACH (id, request->commits)
        table_add(&scan.places, &scan.arena, id_key(*id), id);
    bool ok = lines_open(&scan.lines, request->path, NULL, MOST_REPORT_VALUE_BYTES, error) &&
              next_line(&scan) && check_header(&scan, request->header);
    out->start = out->end = scan.lines.line->len;
    ok = ok && (skims ? skim_lines(&scan) : parse_lines(&scan));
    if (ok && out->dropped && !scan.shares_commit)
        ok = error_set(error, "none of its commits is in this run's range, so --prune would drop them all; "
                              "check the repository and the range, or leave out --resume to replace it");
    if (ok)
        find_kept_bytes(out, &scan.lines.input, request->path);
    ok = ok && (out->is_prefix || open_text(out, &scan.lines.input, request->path, error));
    lines_close(&scan.lines);
    arena_release(&scan.arena);
    return ok;
}

bool earlier_report_open(EarlierReport *out, const ResumeRequest *request, RunTotals *totals, Error *error)
{
    if (scan_report(out, request, totals, true, error))
        return true;
    earlier_report_close(out);
    run_totals_release(totals);
    run_totals_start(totals);
    return scan_report(out, request, totals, false, error) ||
           error_set(error, "cannot resume %s: %s", request->path, error->message);
}

bool earlier_report_line(GString *out, const EarlierReport *self, uint32_t index, Error *error)
{
    const KeptLine *line = &self->lines[index];
    g_string_set_size(out, line->length);
    bool ok = pread(fileno(self->text), out->str, out->len, (off_t)line->offset) == (ssize_t)out->len;
    if (ok && line->is_verbatim)
        return true;
    json_auto_t *commit =
        ok && json_line_is_within_limits(out, error) ? json_loadb(out->str, out->len, 0, NULL) : NULL;
    if (!commit)
        return error_set(error, "the report is damaged, or changed while it was being resumed");
    commit_remove_marks(commit);
    json_append_to(g_string_truncate(out, 0), commit);
    g_string_append_c(out, '\n');
    return true;
}

void earlier_report_close(EarlierReport *self)
{
    if (self->text)
        (void)fclose(self->text);
    g_free(self->lines);
    *self = (EarlierReport){0};
}
