/* Pairs the files, and runs the other steps. */
#include "view/diff/model/sheet.h"

#include "source/change.h"

#include <string.h>

static void add_source_files(DiffDraft *draft)
{
    const Comparison *comparison = draft->detection->comparison;
    const FileVersionsList files = changed_files(comparison->arena, comparison);
    FOR_EACH (file, files) {
        const char *path[2] = {NULL, NULL};
        for (Side side = BEFORE; side <= AFTER; side++)
            if (file->of[side])
                path[side] = sheet_add(draft, side, file->of[side])->file->path;
        sheet_pair_add(draft, path[BEFORE], path[AFTER]);
    }
    FOR_EACH (skipped, comparison->skipped)
        sheet_pair_add(draft, skipped->file->before.path, skipped->file->after.path);
}

/* A file that became a link, or the reverse, is there already as a removed or an added one. */
static void add_other_file(DiffDraft *draft, const FileChange *file)
{
    const char *path[2] = {file->before.path, file->after.path};
    for (Side side = BEFORE; side <= AFTER; side++)
        path[side] = path[side] && !sheet_pair_at(draft, side, path[side]) ? path[side] : NULL;
    if (path[BEFORE] || path[AFTER])
        sheet_pair_add(draft, path[BEFORE], path[AFTER]);
}

static void add_other_files(DiffDraft *draft)
{
    const Change *change = draft->detection->comparison->change;
    FOR_EACH (file, change->build_files)
        sheet_pair_add(draft, file->before.path, file->after.path);
    FOR_EACH (unread, change->unread)
        add_other_file(draft, &unread->file);
    FOR_EACH (file, change->other_files)
        if (file_change_is_real(change, file))
            add_other_file(draft, file);
}

static void note_members(DiffDraft *draft)
{
    FOR_EACH (class, draft->detection->comparison->classes[AFTER]) {
        FOR_EACH (unit, (*class)->units) {
            const Member *member = (*unit)->member;
            SheetLine *line = sheet_line_at(sheet_of(draft, AFTER, member), member->comment_offset);
            if (!line->opens && !member->is_implied && unit_partner(*unit) && !unit_partner(*unit)->host)
                line->opens = *unit;
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, draft->options->members[side]) {
            const Member *member = *each;
            const Sheet *sheet = sheet_of(draft, side, member);
            const uint32_t end = member->kind == MEMBER_TYPE_HEADER ? member->owner->end : member->end;
            const SheetLine *last = sheet_line_at(sheet, MAX(end, 1) - 1);
            for (SheetLine *line = sheet_line_at(sheet, member->comment_offset); line <= last; line++)
                line->is_selected = true;
        }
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
    if (options->members[AFTER].count)
        return file->hunks.count > 0;
    return !options->only_unexplained || !file->is_read || file->hunks.count || file->remarks.count;
}

static void mark_sheets(DiffDraft *draft, CodeDiff *out)
{
    add_source_files(draft);
    link_tokens(draft);
    add_other_files(draft);
    label_lines(draft);
    note_members(draft);
    place_entries(draft, out);
}

const CodeDiff *code_diff_of(Arena *arena, Detection *detection, const DiffOptions *options, Error *error)
{
    CodeDiff *out = ARENA_NEW(arena, CodeDiff);
    out->refactorings = detection->findings.count;
    if (!check_comparison(&out->verdict, arena, detection, &options->check, error))
        return NULL;
    Arena scratch = {0};
    DiffDraft draft = {.arena = &scratch, .result = arena, .detection = detection, .options = options};
    mark_sheets(&draft, out);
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

bool file_origins(FileOrigins *out, Arena *arena, Detection *detection, const CheckOptions *options,
                  const char *path, Error *error)
{
    CodeDiff diff = {0};
    if (!check_comparison(&diff.verdict, arena, detection, options, error))
        return false;
    Arena scratch = {0};
    DiffDraft draft = {
        .arena = &scratch, .result = arena, .detection = detection, .options = &(DiffOptions){.context = 0}};
    mark_sheets(&draft, &diff);
    SheetPair *pair = sheet_pair_at(&draft, AFTER, path);
    const bool is_read = pair && pair->sheet[AFTER];
    if (is_read) {
        lay_out_rows(&draft, pair); /* it also links reworded imports */
        *out = list_origins(&draft, pair);
    }
    arena_release(&scratch);
    return is_read || error_set(error, "%s cannot be compared with its earlier version", path);
}
