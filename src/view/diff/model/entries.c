/* Puts the entries of `check`'s verdict on the lines that they are about. */
#include "view/diff/model/sheet.h"

#include <glib.h>

/* The verdict also has files that should have changed, such as one that still calls a renamed method. One
 * that the user left out is named, and never shown. */
static SheetPair *add_untouched_file(DiffDraft *draft, const char *path)
{
    const Comparison *comparison = draft->detection->comparison;
    Snapshot *snapshot = comparison->change->after;
    Entry entry;
    const SourceFile *file = NULL;
    Error unreadable; /* then the file is only listed, with the verdict's own words */
    if (path_filter_accepts(comparison->change->filter, path) &&
        language_of_path(reader_languages(file_set_reader(comparison->file_set)), path) &&
        snapshot_find(&entry, draft->arena, snapshot, path) &&
        file_set_read(&file, comparison->file_set, snapshot, &entry, &unreadable) == READ_OK)
        keep_spans(draft->arena, (Sheet *[]){sheet_add(draft, BEFORE, file), sheet_add(draft, AFTER, file)},
                   (TextSpan[]){{0, file->length}, {0, file->length}});
    SheetPair *pair = sheet_pair_add(draft, path, path);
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

/* An edit stands out where it has changed tokens; with none, and any other entry, throughout. */
static void mark_entry(DiffDraft *draft, const Unexplained *entry, Sheet *const sheet[2],
                       const TextSpan span[2])
{
    bool is_edit = false;
    for (Side side = BEFORE; side <= AFTER; side++)
        is_edit |=
            (entry->kind == KIND_STATEMENT || entry->kind == KIND_DECLARATION || entry->kind == KIND_FILE) &&
            sheet[side] && span_lacks(sheet[side], span[side], BYTE_KEPT | BYTE_CARRIED);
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
    if (is_plain && has_changed_token)
        return;
    SheetLine *labelled = first[AFTER] ? first[AFTER] : first[BEFORE];
    g_assert(labelled); /* an edit has a line with a changed token, and any other entry takes all its lines */
    LIST_PUSH(draft->arena, &labelled->entries, entry);
}

static bool is_selected(const DiffDraft *draft, Sheet *const sheet[2], const TextSpan span[2])
{
    for (Side side = BEFORE; side <= AFTER; side++)
        if (sheet[side] && sheet_line_at(sheet[side], span[side].start)->is_selected)
            return true;
    return !draft->options->members[AFTER].count;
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
        pair = sheet_pair_at(draft, side, at->path);
        pair = pair ? pair : add_untouched_file(draft, at->path);
        if (!pair->sheet[side])
            continue;
        span[side] = (TextSpan){offset_at(pair->sheet[side], at->start_line, at->start_column),
                                offset_at(pair->sheet[side], at->end_line, at->end_column)};
        sheet[side] = span[side].start < span[side].end ? pair->sheet[side] : NULL;
    }
    if (pair && is_selected(draft, sheet, span))
        pair->file.unexplained++;
    if (entry->kind == KIND_STATEMENT && sheet[BEFORE] && sheet[AFTER] &&
        pair->sheet[BEFORE] == sheet[BEFORE] &&
        g_str_equal(entry->before->description, entry->after->description))
        link_lone_statements(draft, sheet, span);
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

static bool names_parameter(const Node *argument, VariableList parameters)
{
    FOR_EACH (parameter, parameters)
        if (argument->kind == NODE_NAME && name_equal(argument->name, (*parameter)->name))
            return true;
    return false;
}

/* `check` compares an argument where the helper uses it. If that place is listed, nothing has vouched for the
 * argument, so its call is not dimmed. */
static void doubt_arguments(const DiffDraft *draft, const Relocation *relocation)
{
    Unit *helper = relocation->code.unit[relocation->side];
    const VariableList parameters = unit_syntax(helper)->parameters;
    const Sheet *sheet = sheet_of(draft, relocation->side, helper->member);
    bool reaches_entry = false;
    FOR_EACH (parameter, parameters)
        FOR_EACH (use, (*parameter)->uses)
            reaches_entry |= sheet_line_at(sheet, node_span(helper->member, *use).start)->in_entry;
    const Member *caller = relocation->caller->member;
    sheet = sheet_of(draft, relocation->side, caller);
    for (uint32_t i = 0; reaches_entry && i < relocation->calls.count; i++) {
        FOR_EACH_CHILD (argument, relocation->calls.items[i]) {
            if (argument->role != ROLE_ARGUMENT || names_parameter(argument, parameters))
                continue;
            const TextSpan span = node_span(caller, argument);
            for (SheetLine *line = sheet_line_at(sheet, span.start);
                 line <= sheet_line_at(sheet, span.end - 1); line++)
                line->in_entry = true;
        }
    }
}

void place_entries(DiffDraft *draft, CodeDiff *out)
{
    FOR_EACH (entry, out->verdict.unexplained)
        add_entry(draft, out, entry);
    const RelocationList relocations = draft->detection->comparison->relocations;
    /* A helper's own helpers come after it. */
    for (uint32_t i = relocations.count; i > 0; i--)
        doubt_arguments(draft, relocations.items[i - 1]);
}
