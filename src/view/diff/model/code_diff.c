/* Pairs the files, puts the verdict on their lines, and runs the other steps. */
#include "view/diff/model/sheet.h"

#include "source/change.h"

#include <glib.h>
#include <string.h>

static const char *status_of(const char *const path[2])
{
    if (!path[BEFORE] || !path[AFTER])
        return path[BEFORE] ? "removed" : "added";
    return g_str_equal(path[BEFORE], path[AFTER]) ? "modified" : "renamed";
}

static SheetPair *add_pair(DiffDraft *draft, const char *before, const char *after)
{
    SheetPair *pair = ARENA_NEW(draft->arena, SheetPair);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const char *path = side == BEFORE ? before : after;
        pair->file.path[side] = path ? arena_format(draft->result, "%s", path) : NULL;
        pair->sheet[side] = path ? sheet_at(draft, side, path) : NULL;
        pair->file.is_read |= pair->sheet[side] != NULL;
        if (path)
            table_add(&draft->pairs_by_path[side], draft->arena, name_of(path).hash, pair);
    }
    pair->file.status = status_of(pair->file.path);
    LIST_PUSH(draft->arena, &draft->pairs, pair);
    return pair;
}

static SheetPair *pair_at(const DiffDraft *draft, Side side, const char *path)
{
    return table_first(&draft->pairs_by_path[side], name_of(path).hash);
}

static void add_source_files(DiffDraft *draft)
{
    const Comparison *comparison = draft->detection->comparison;
    const FileVersionsList files = changed_files(comparison);
    FOR_EACH (file, files) {
        const char *path[2] = {NULL, NULL};
        for (Side side = BEFORE; side <= AFTER; side++)
            if (file->of[side])
                path[side] = sheet_add(draft, side, file->of[side])->file->path;
        add_pair(draft, path[BEFORE], path[AFTER]);
    }
    FOR_EACH (skipped, comparison->skipped)
        add_pair(draft, skipped->file->before.path, skipped->file->after.path);
}

static void add_other_files(DiffDraft *draft)
{
    const Change *change = draft->detection->comparison->change;
    FOR_EACH (file, change->build_files)
        add_pair(draft, file->before.path, file->after.path);
    FOR_EACH (unread, change->unread)
        add_pair(draft, unread->file.before.path, unread->file.after.path);
    FOR_EACH (file, change->other_files)
        if (file_change_is_real(change, file))
            add_pair(draft, file->before.path, file->after.path);
}

/* The verdict also has files that should have changed, such as one that still calls a renamed method. */
static SheetPair *add_untouched_file(DiffDraft *draft, const char *path)
{
    const Comparison *comparison = draft->detection->comparison;
    Snapshot *snapshot = comparison->change->after;
    Entry entry;
    const SourceFile *file = NULL;
    Error unreadable; /* then the file is only listed, with the verdict's own words */
    if (language_of_path(reader_languages(file_set_reader(comparison->file_set)), path) &&
        snapshot_find(&entry, draft->arena, snapshot, path) &&
        file_set_read(&file, comparison->file_set, snapshot, &entry, &unreadable) == READ_OK)
        keep_spans(draft->arena, (Sheet *[]){sheet_add(draft, BEFORE, file), sheet_add(draft, AFTER, file)},
                   (TextSpan[]){{0, file->length}, {0, file->length}});
    SheetPair *pair = add_pair(draft, path, path);
    pair->file.status = "untouched";
    return pair;
}

static uint32_t offset_at(const Sheet *sheet, uint32_t number, uint32_t column)
{
    if (number > sheet->lines.count)
        return sheet->file->length;
    const SheetLine *line = &sheet->lines.items[number - 1];
    uint32_t low = line->start;
    for (uint32_t high = line->end; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        uint32_t whole = middle; /* to the start of its character */
        while (whole > line->start && (sheet->file->text[whole] & 0xc0) == 0x80)
            whole--;
        if (file_position(sheet->file, whole).column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A changed statement stands out where it has changed tokens; with none, and any other entry, throughout. */
static void mark_entry(DiffDraft *draft, const Unexplained *entry, Sheet *const sheet[2],
                       const TextSpan span[2])
{
    bool is_edit = false;
    for (Side side = BEFORE; side <= AFTER; side++)
        is_edit |= (entry->kind == KIND_STATEMENT || entry->kind == KIND_DECLARATION) && sheet[side] &&
                   span_lacks(sheet[side], span[side], BYTE_KEPT | BYTE_CARRIED);
    SheetLine *first[2] = {NULL, NULL};
    bool is_plain = !entry->detail && entry->refactoring == NO_REFACTORING && entry->kind != KIND_ORDER;
    bool has_changed_token = false;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const SheetLine *last = sheet[side] ? sheet_line_at(sheet[side], span[side].end - 1) : NULL;
        for (SheetLine *line = last ? sheet_line_at(sheet[side], span[side].start) : NULL;
             line && line <= last; line++) {
            const TextSpan part = {MAX(line->start, span[side].start), MIN(line->end, span[side].end)};
            const bool changed = span_lacks(sheet[side], part, BYTE_KEPT | BYTE_CARRIED);
            line->in_entry = true;
            if (is_edit && !changed)
                continue;
            line->is_unexplained = true;
            has_changed_token |= changed;
            first[side] = first[side] ? first[side] : line;
        }
    }
    /* Marked tokens say by themselves that something was added, removed or changed. */
    if (!is_plain || !has_changed_token)
        LIST_PUSH(draft->arena, &first[first[AFTER] ? AFTER : BEFORE]->entries, entry);
}

static void add_entry(DiffDraft *draft, CodeDiff *out, const Unexplained *entry)
{
    const Location *location[2] = {entry->before, entry->after};
    SheetPair *pair = NULL;
    Sheet *sheet[2] = {NULL, NULL};
    TextSpan span[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Location *at = location[side];
        if (!at)
            continue;
        pair = pair_at(draft, side, at->path);
        pair = pair ? pair : add_untouched_file(draft, at->path);
        if (!pair->sheet[side])
            continue;
        span[side] = (TextSpan){offset_at(pair->sheet[side], at->start_line, at->start_column),
                                offset_at(pair->sheet[side], at->end_line, at->end_column)};
        sheet[side] = span[side].start < span[side].end ? pair->sheet[side] : NULL;
    }
    if (pair)
        pair->file.unexplained++;
    if (sheet[BEFORE] || sheet[AFTER]) {
        mark_entry(draft, entry, sheet, span);
        return;
    }
    LIST_PUSH(draft->result, pair ? &pair->file.remarks : &out->remarks,
              (Remark){.kind = REMARK_UNEXPLAINED, .text = entry_text(draft->result, entry)});
    for (uint32_t i = 0; i < (pair ? 1 : draft->pairs.count); i++) {
        Sheet **unjudged = (pair ? pair : draft->pairs.items[i])->sheet;
        for (Side side = BEFORE; side <= AFTER; side++)
            if (unjudged[side])
                unjudged[side]->is_unverified = true;
    }
}

static void note_members(DiffDraft *draft)
{
    FOR_EACH (class, draft->detection->comparison->classes[AFTER]) {
        FOR_EACH (unit, (*class)->units) {
            const Member *member = (*unit)->member;
            SheetLine *line = sheet_line_at(sheet_of(draft, AFTER, member), member->comment_offset);
            if (!line->opens && unit_partner(*unit) && !unit_partner(*unit)->host)
                line->opens = *unit;
        }
    }
    FOR_EACH (unit, draft->options->members) {
        const Member *member = (*unit)->member;
        const Sheet *sheet = sheet_of(draft, (*unit)->side, member);
        const SheetLine *last = sheet_line_at(sheet, member->end - 1);
        for (SheetLine *line = sheet_line_at(sheet, member->comment_offset); line <= last; line++)
            line->is_selected = true;
    }
}

static int compare_files(const void *left, const void *right)
{
    const DiffFile *a = left;
    const DiffFile *b = right;
    const int order = a->is_read != b->is_read ? ORDER(b->is_read, a->is_read)
                                               : strcmp(diff_file_path(a), diff_file_path(b));
    return order ? order : strcmp(a->status, b->status);
}

static bool is_listed(const DiffFile *file, const DiffOptions *options)
{
    if (options->members.count)
        return file->hunks.count > 0;
    return !options->only_unexplained || !file->is_read || file->hunks.count || file->remarks.count;
}

const CodeDiff *code_diff_of(Arena *arena, Detection *detection, const DiffOptions *options, Error *error)
{
    CodeDiff *out = ARENA_NEW(arena, CodeDiff);
    out->refactorings = detection->findings.count;
    if (!check_comparison(&out->verdict, arena, detection, &options->check, error))
        return NULL;
    Arena scratch = {0};
    DiffDraft draft = {.arena = &scratch, .result = arena, .detection = detection, .options = options};
    add_source_files(&draft);
    link_tokens(&draft);
    add_other_files(&draft);
    label_lines(&draft);
    note_members(&draft);
    FOR_EACH (entry, out->verdict.unexplained)
        add_entry(&draft, out, entry);
    FOR_EACH (pair, draft.pairs)
        lay_out_rows(&draft, *pair);
    FOR_EACH (pair, draft.pairs) {
        make_hunks(&draft, *pair);
        if (is_listed(&(*pair)->file, options))
            LIST_PUSH(arena, &out->files, (*pair)->file);
    }
    LIST_SORT(&out->files, compare_files);
    if (options->lists_statements)
        out->statements = list_statements(&draft);
    arena_release(&scratch);
    return out;
}
