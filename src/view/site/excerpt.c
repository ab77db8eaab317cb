#include "view/site/excerpt.h"

#include "base/limits.h"
#include "detect/findings/refactoring_type.h"
#include "report/json/json.h"
#include "report/read/read.h"
#include "study/runs/runs.h"

#include <string.h>

enum {
    CONTEXT_LINES = 2,
    BODY_LINES = 40,  /* of any one location */
    SIDE_LINES = 160, /* of one side of a refactoring */
    SIDE_LOCATIONS = 40,
    LONGEST_LINE = 400,
};

struct ExcerptFile {
    uint32_t number;
    const char *path;
    TextList lines; /* empty if the file cannot be read */
    bool *is_taken; /* by line, from 0 */
};

typedef struct LineRange {
    ExcerptFile *file;
    uint32_t first, last; /* from 1 */
    uint32_t name_line;   /* of a declaration; else 0 */
} LineRange;

bool excerpts_open(Excerpts *self, Arena *arena, RepoList repos, const json_t *commit, const char *encoding)
{
    *self = (Excerpts){.arena = arena, .encoding = encoding};
    ContentId id, parent;
    if (!id_parse(&id, field_text(commit, "sha1", "")))
        return false;
    FOR_EACH (repo, repos) {
        Commit found;
        Error absent;
        if (!commit_read(&found, arena, *repo, id, &absent))
            continue;
        self->snapshots[EXCERPT_AFTER] = snapshot_of_tree(arena, *repo, found.tree);
        if (id_parse(&parent, field_text(commit, "parent", "")))
            self->snapshots[EXCERPT_BEFORE] = snapshot_of_commit(arena, *repo, parent, &absent);
        else if (found.parents.count)
            self->snapshots[EXCERPT_BEFORE] =
                snapshot_of_commit(arena, *repo, found.parents.items[0], &absent);
        return true;
    }
    return false;
}

static void split_lines(ExcerptFile *file, Arena *arena, Bytes text)
{
    g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)text.length);
    for (char *rest = (char *)text_copy(arena, valid); rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        LIST_PUSH(arena, &file->lines, line);
    }
    file->is_taken = ARENA_ARRAY(arena, bool, file->lines.count + 1);
}

static void read_file(Excerpts *self, ExcerptFile *file, Snapshot *snapshot)
{
    Entry entry;
    Bytes bytes = {0};
    Error unreadable;
    if (snapshot_find(&entry, self->arena, snapshot, file->path) && !entry.is_folder &&
        snapshot_read(&bytes, self->arena, snapshot, &entry, DEFAULT_LIMITS.file_size, &unreadable) &&
        bytes.data && text_prepare(&bytes, self->arena, self->encoding, &unreadable))
        split_lines(file, self->arena, bytes);
}

static ExcerptFile *file_at(Excerpts *self, ExcerptSide side, const char *path)
{
    uint64_t key = texts_key(side == EXCERPT_BEFORE ? "before" : "after", path, NULL);
    ExcerptFile *file = table_first(&self->file_index, key);
    if (!file) {
        file = ARENA_NEW(self->arena, ExcerptFile);
        *file = (ExcerptFile){.number = self->files.count, .path = text_copy(self->arena, path)};
        read_file(self, file, self->snapshots[side]);
        table_add(&self->file_index, self->arena, key, file);
        LIST_PUSH(self->arena, &self->files, file);
    }
    return file;
}

static bool is_about_bodies(const json_t *refactoring)
{
    RefactoringType type;
    if (!refactoring_named(&type, field_text(refactoring, "type", "")))
        return true;
    RefactoringFamily family = refactoring_family(type);
    return family == FAMILY_METHOD || family == FAMILY_STATEMENT || family == FAMILY_TEST;
}

static bool is_comment(const char *line)
{
    line += strspn(line, " \t");
    return !*line || *line == '*' || g_str_has_prefix(line, "/*") || g_str_has_prefix(line, "//");
}

typedef LIST(LineRange) RangeList;

static bool encloses_another(const LineRange *range, RangeList all)
{
    FOR_EACH (other, all) {
        if (other->file == range->file && other->first >= range->first && other->last <= range->last &&
            other->last - other->first < range->last - range->first)
            return true;
    }
    return false;
}

/* Leaves out a leading comment, and a body that is beside the point or too long. */
static LineRange essence_of(LineRange range, bool wants_body, bool is_frame)
{
    const TextList *lines = &range.file->lines;
    while (range.first < range.last && is_comment(lines->items[range.first - 1]))
        range.first++;
    if (!wants_body || (is_frame && range.last - range.first >= BODY_LINES))
        range.last = CLAMP(range.name_line, range.first, range.last);
    range.last = MIN(range.last, range.first + BODY_LINES - 1);
    return range;
}

static LineRange with_context(LineRange range)
{
    const TextList *lines = &range.file->lines;
    bool starts_member = range.name_line && range.first > 1 && is_comment(lines->items[range.first - 2]);
    range.first -= starts_member ? 0 : MIN(CONTEXT_LINES, range.first - 1);
    range.last = MIN(range.last + CONTEXT_LINES, lines->count);
    return range;
}

const char *excerpts_take(Excerpts *self, const json_t *refactoring, ExcerptSide side)
{
    if (!self->snapshots[side])
        return NULL;
    RangeList ranges = {0};
    FOR_EACH_FIELD_ITEM (location, refactoring,
                         side == EXCERPT_BEFORE ? "leftSideLocations" : "rightSideLocations") {
        if (ranges.count == SIDE_LOCATIONS)
            break;
        LineRange range = {file_at(self, side, field_text(location, "filePath", "")),
                           field_count(location, "startLine", 0), field_count(location, "endLine", 0),
                           field_count(location, "nameLine", 0)};
        range.last = MIN(range.last, range.file->lines.count);
        if (range.first >= 1 && range.first <= range.last)
            LIST_PUSH(self->arena, &ranges, range);
    }

    json_auto_t *taken = json_array();
    bool wants_body = is_about_bodies(refactoring);
    uint32_t lines = 0;
    FOR_EACH (range, ranges) {
        if (lines >= SIDE_LINES)
            break;
        LineRange essence = essence_of(*range, wants_body, encloses_another(range, ranges));
        bool is_whole_declaration =
            range->name_line && essence.last == range->last && essence.last > essence.first;
        LineRange shown = is_whole_declaration ? essence : with_context(essence);
        lines += shown.last - shown.first + 1;
        memset(shown.file->is_taken + shown.first - 1, true, shown.last - shown.first + 1);
        json_array_append_new(taken, json_pack("[iiiii]", shown.file->number, shown.first, essence.first,
                                               essence.last, shown.last));
    }
    g_autoptr(GString) json = g_string_new(NULL);
    json_append_to(json, taken);
    return lines > 0 ? arena_text(self->arena, json->str, json->len) : NULL;
}

/* Returns the line after the run of taken lines that starts at `line`. */
static uint32_t write_run(Page *page, const ExcerptFile *file, uint32_t line)
{
    uint32_t first = line;
    g_autoptr(GString) code = g_string_new(NULL);
    for (; file->is_taken[line]; line++) {
        const char *text = file->lines.items[line];
        if (g_utf8_strlen(text, -1) > LONGEST_LINE)
            g_string_append(
                g_string_append_len(code, text, g_utf8_offset_to_pointer(text, LONGEST_LINE) - text), "…");
        else
            g_string_append(code, text);
        g_string_append_c(code, '\n');
    }
    page_add(page, "<div data-first=\"%u\">%s</div>", first + 1, code->str);
    return line;
}

void excerpts_write(Page *page, const Excerpts *self)
{
    FOR_EACH (each, self->files) {
        const ExcerptFile *file = *each;
        page_add(page, "<template id=\"file-%u\" data-path=\"%s\">", file->number, file->path);
        for (uint32_t line = 0; line < file->lines.count; line++) {
            if (file->is_taken[line])
                line = write_run(page, file, line);
        }
        page_add(page, "</template>\n");
    }
}
