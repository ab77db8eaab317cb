#include "report/read/skim.h"

#include "base/parallel.h"
#include "report/json/json.h"
#include "report/read/json_stream.h"
#include "report/read/stored_commit.h"

#include <string.h>
#include <sys/stat.h>

enum {
    LEAST_PART_BYTES = 1 << 20
};

/* The lines that start in one stretch of the file. */
typedef struct ReportPart {
    uint64_t start, end;
    Arena arena;
    StoredLineList commits;
    CommitCounts counts;
    bool has_type_changes;
    json_t *closing; /* its last line, if that is no commit */
    bool is_read;
} ReportPart;

bool stored_line_read(StoredLine *out, const json_t *commit, const GString *line, uint64_t offset)
{
    const char *end = line->str + line->len;
    *out = (StoredLine){
        .status = status_of_commit(commit),
        .patch = patch_of_commit(commit),
        .offset = offset,
        .length = line->len,
        .is_merge = commit_has_note(commit, MERGE_NOTE),
        .is_boundary = commit_has_note(commit, BOUNDARY_NOTE),
        .is_bare = line->str[0] == '{' && end[-2] == '}',
        /* Marks come last, and are the only texts that do. */
        .may_have_marks = g_str_equal(end - MIN(line->len, 3), "\"}\n"),
    };
    return id_parse(&out->id, field_text(commit, "sha1", "")) &&
           json_is_array(json_object_get(commit, "refactorings"));
}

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

static bool skim_commit(ReportPart *self, const GString *line, uint64_t offset)
{
    const char *at = NULL;
    json_auto_t *head = read_head(&at, line->str);
    StoredLine stored;
    if (!head || !stored_line_read(&stored, head, line, offset))
        return false;
    for (const char *next = at; (next = strstr(next + 1, "\"rightSideLocations\":[")); at = next)
        self->counts.refactorings++;
    const char *changes = strstr(at, "\"typeChanges\":[");
    const char *mappings = changes ? strstr(changes, "\"invocationMappings\":[") : NULL;
    /* A crash can leave a stretch of NUL bytes in a file, at which all these searches stop. */
    const char *end = line->str + line->len;
    if (!mappings || mappings + strlen(mappings) != end || !g_str_equal(end - 2, "}\n"))
        return false;
    self->has_type_changes |= changes[strlen("\"typeChanges\":[")] != ']';
    LIST_PUSH(&self->arena, &self->commits, stored);
    return true;
}

/* A run that was killed leaves its last frame unfinished, which is the end like any other. */
static bool skim_lines(ReportPart *self, LineReader *lines, uint64_t offset)
{
    const GString *line = lines->line;
    Error ignored; /* parsing the report will tell */
    for (; offset < self->end; offset += line->len) {
        if (!lines_next(lines, &ignored) && !lines->input.is_cut)
            return false;
        if (line->len == 0)
            return true;
        if (self->closing || line->str[line->len - 1] != '\n')
            return false;
        if (skim_commit(self, line, offset))
            continue;
        self->closing =
            json_line_is_within_limits(line, &ignored) ? json_loadb(line->str, line->len, 0, NULL) : NULL;
        if (!self->closing)
            return false;
    }
    return true;
}

typedef struct Skimming {
    LineReader *lines; /* for the first part */
    const char *path;
    ReportPart *parts;
} Skimming;

static void skim_part(void *context, uint32_t index, G_GNUC_UNUSED unsigned worker)
{
    const Skimming *self = context;
    ReportPart *part = &self->parts[index];
    if (index == 0) {
        part->is_read = skim_lines(part, self->lines, part->start);
        return;
    }
    /* The line that holds the byte before the start belongs to an earlier part. */
    LineReader lines;
    Error ignored;
    part->is_read = lines_open(&lines, self->path, NULL, self->lines->limit, &ignored) &&
                    input_seek(&lines.input, part->start - 1) && lines_next(&lines, &ignored) &&
                    skim_lines(part, &lines, part->start - 1 + lines.line->len);
    lines_close(&lines);
}

static void add_keys(GHashTable *set, json_t *object)
{
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each))
        g_hash_table_add(set, g_strdup(json_object_iter_key(each)));
}

static bool add_findings(RunTotals *totals, const ReportPart *whole)
{
    const json_t *summary = json_object_get(whole->closing, "summary");
    CommitCounts stated = counts_of_summary(summary);
    json_t *changed_types = json_object_get(summary, "remainingUses");
    if (!summary || memcmp(&stated, &whole->counts, sizeof stated) != 0 ||
        whole->has_type_changes != (changed_types != NULL))
        return false;
    totals->counts.refactorings += stated.refactorings;
    add_keys(totals->changed_types, changed_types);
    add_keys(totals->changed_libraries, json_object_get(summary, "remainingImports"));
    return true;
}

/* Nothing may follow the summary. */
static void append_part(ReportPart *whole, Arena *arena, ReportPart *part)
{
    whole->is_read &= part->is_read && !(whole->closing && (part->closing || part->commits.count));
    whole->has_type_changes |= part->has_type_changes;
    whole->counts.refactorings += part->counts.refactorings;
    FOR_EACH (commit, part->commits) {
        whole->counts.commits++;
        whole->counts.by_status[commit->status]++;
        whole->counts.skipped_merges += commit->is_merge;
        LIST_PUSH(arena, &whole->commits, *commit);
    }
    if (!whole->closing)
        whole->closing = g_steal_pointer(&part->closing);
    json_decref(part->closing);
    arena_release(&part->arena);
}

/* A compressed file can only be read from its start. */
bool skim_report(StoredLineList *out, Arena *arena, RunTotals *totals, LineReader *lines, const char *path,
                 unsigned threads)
{
    struct stat file;
    const bool can_divide =
        lines->input.compression == COMPRESSION_NONE && fstat(fileno(lines->input.file), &file) == 0;
    const uint64_t start = lines->line->len,
                   size = can_divide ? MAX((uint64_t)file.st_size, start) - start : 0;
    const uint32_t count = (uint32_t)CLAMP(size / LEAST_PART_BYTES, 1, threads);
    ReportPart *parts = ARENA_ARRAY(arena, ReportPart, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i].start = start + size / count * i;
        parts[i].end = i + 1 < count ? parts[i].start + size / count : UINT64_MAX;
    }
    parallel_for(threads, count, skim_part, &(Skimming){lines, path, parts});
    ReportPart whole = {.is_read = true};
    for (uint32_t i = 0; i < count; i++)
        append_part(&whole, arena, &parts[i]);
    const bool ok = whole.is_read && add_findings(totals, &whole);
    json_decref(whole.closing);
    *out = whole.commits;
    return ok;
}
