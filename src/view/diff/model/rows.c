/* Puts the lines of two sheets in rows. Linked lines that keep their order share a row. Between them, a new
 * line whose code came from elsewhere gets its old line beside it, and a member that moved is laid out
 * against its old self. */
#include "view/diff/model/sheet.h"

#include <glib.h>

enum {
    LEAST_SHARED_PERCENT = 55, /* of the words of two comments or imports that are versions of one line */
    REWORDED_REACH = 8,        /* how many lines further on its other version is looked for */
    MOST_REWORDED_BYTES = 1000,
};

/* Lines of one sheet. Both are NULL where there is no sheet. */
typedef struct LineRun {
    SheetLine *first, *end;
} LineRun;

typedef struct RowWriter {
    DiffDraft *draft;
    SheetPair *pair;
    bool is_moved; /* within a member that moved */
} RowWriter;

static void lay_out(RowWriter *self, const LineRun range[2]);

static bool range_has(LineRun range, const SheetLine *line)
{
    return range.first && line->sheet == range.first->sheet && line >= range.first && line < range.end;
}

static void add_row(RowWriter *self, SheetRow row)
{
    row.is_moved |= self->is_moved;
    LIST_PUSH(self->draft->arena, &self->pair->rows, row);
}

static void add_chained(RowWriter *self, SheetLine *old, SheetLine *new)
{
    add_row(self, (SheetRow){{old, new}, .in_chain = true});
}

static LineRun lines_of(const DiffDraft *draft, const Unit *unit)
{
    const Sheet *sheet = sheet_of(draft, unit->side, unit->member);
    return (LineRun){sheet_line_at(sheet, unit->member->comment_offset),
                     sheet_line_at(sheet, unit->member->end - 1) + 1};
}

/* Returns the line after the member that starts at `line`, or NULL if none does and ends before `end`. */
static SheetLine *add_moved_member(RowWriter *self, SheetLine *line, const SheetLine *end)
{
    if (self->is_moved || !line->opens || lines_of(self->draft, line->opens).end > end)
        return NULL;
    const LineRun range[2] = {lines_of(self->draft, unit_partner(line->opens)),
                              lines_of(self->draft, line->opens)};
    const uint32_t first = self->pair->rows.count;
    lay_out(&(RowWriter){self->draft, self->pair, true}, range);
    for (SheetLine *old = range[BEFORE].first; old < range[BEFORE].end; old++)
        old->shown_beside = old->shown_beside ? old->shown_beside : line;
    const SheetLine *head = sheet_line_at(line->sheet, line->opens->member->offset);
    for (uint32_t i = first; i < self->pair->rows.count; i++)
        self->pair->rows.items[i].opens_member = self->pair->rows.items[i].line[AFTER] == head;
    return range[AFTER].end;
}

/* With the lines that were joined to it. */
static void add_visitor(RowWriter *self, SheetLine *old, SheetLine *new)
{
    const SheetLine *end = old->sheet->lines.items + old->sheet->lines.count;
    SheetLine *each = old;
    while (each > old->sheet->lines.items && !each[-1].shown_beside && line_partner(each - 1) == new)
        each--;
    for (; each <= old || (each < end && !each->shown_beside && line_partner(each) == new); each++) {
        add_row(self, (SheetRow){{each, each == old ? new : NULL}, .is_moved = true});
        each->shown_beside = new;
    }
}

/* Whether it is a part of a statement that stays where it was, with other line breaks. */
static bool was_only_broken(const SheetLine *new, LineRun around)
{
    for (const LineLink *link = new->links; link; link = link->next)
        if (link->route == BYTE_KEPT && range_has(around, link->other))
            return true;
    return false;
}

/* `around` has the gap's old lines, and those of the rows on either side. */
static void add_unchained(RowWriter *self, const LineRun gap[2], LineRun around)
{
    for (SheetLine *old = gap[BEFORE].first; old != gap[BEFORE].end; old++)
        add_row(self, (SheetRow){.line = {old, NULL}});
    const SheetLine *last_visitor = NULL;
    for (SheetLine *new = gap[AFTER].first; new != gap[AFTER].end;) {
        SheetLine *next = add_moved_member(self, new, gap[AFTER].end);
        SheetLine *origin = line_partner(new);
        if (!next && origin && origin != last_visitor && !was_only_broken(new, around))
            add_visitor(self, origin, new);
        else if (!next)
            add_row(self, (SheetRow){.line = {NULL, new}});
        last_visitor = origin ? origin : last_visitor;
        new = next ? next : new + 1;
    }
}

/* The words that no step has kept, unless one of them is a member's code. */
static SnipList loose_words(Arena *arena, SheetLine *line)
{
    g_assert(line);
    Sheet *sheet = line->sheet;
    const TextSpan span = {line->start, line->end};
    SnipList loose = {0};
    if (span.end - span.start > MOST_REWORDED_BYTES || !line_lacks(line, BYTE_KEPT | BYTE_CARRIED))
        return loose;
    sheet_lex(sheet, span);
    const SnipList words = sheet_words(arena, sheet, span);
    FOR_EACH (word, words) {
        const uint8_t byte = sheet->bytes[word->start];
        if (!(byte & (BYTE_KEPT | BYTE_CARRIED)) &&
            (!(byte & BYTE_IN_MEMBER) || (byte & MARK_SYNTAX) == MARK_COMMENT))
            LIST_PUSH(arena, &loose, *word);
    }
    return loose;
}

/* Keeps the words that two comments or imports share, if they are alike. */
static bool keep_rewording(RowWriter *self, SheetLine *old, SheetLine *new)
{
    Arena scratch = {0};
    SnipList words[2] = {loose_words(&scratch, old), {0}};
    if (words[BEFORE].count)
        words[AFTER] = loose_words(&scratch, new);
    if (!words[AFTER].items) {
        arena_release(&scratch);
        return false;
    }
    const TieList common = common_snips(&scratch, words[BEFORE], words[AFTER]);
    uint32_t shared = 0;
    uint32_t all = 0;
    FOR_EACH (tie, common)
        shared += 2 * (words[AFTER].items[tie->at[AFTER]].end - words[AFTER].items[tie->at[AFTER]].start);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (word, words[side])
            all += word->end - word->start;
    const bool alike = shared && 100 * shared >= LEAST_SHARED_PERCENT * all;
    if (alike)
        keep_snips(self->draft->arena, (Sheet *[]){old->sheet, new->sheet}, words, common, BYTE_KEPT);
    arena_release(&scratch);
    return alike;
}

static bool are_blank(const SheetLine *old, const SheetLine *new)
{
    return !line_lacks(old, 0) && !line_lacks(new, 0);
}

static void add_between(RowWriter *self, LineRun before, LineRun after, LineRun around)
{
    while (before.first != before.end && after.first != after.end && are_blank(before.first, after.first))
        add_chained(self, before.first++, after.first++);
    uint32_t blanks = 0;
    for (; before.first != before.end && after.first != after.end && are_blank(before.end - 1, after.end - 1);
         blanks++) {
        before.end--;
        after.end--;
    }
    add_unchained(self, (LineRun[]){before, after}, around);
    for (uint32_t i = 0; i < blanks; i++)
        add_chained(self, before.end + i, after.end + i);
}

/* Only text between members, or within a member that stays here, may have another version in the gap. */
static bool may_be_reworded(const SheetLine *old, LineRun around)
{
    return !old->links && (!old->member || (old->member == around.first->member && around.first->links) ||
                           (old->member == around.end[-1].member && around.end[-1].links));
}

static void add_gap(RowWriter *self, LineRun before, LineRun after, LineRun around)
{
    for (SheetLine *from = before.first; from != before.end && after.first != after.end; from++) {
        if (!may_be_reworded(from, around))
            continue;
        for (SheetLine *to = after.first; to < after.end && to < after.first + REWORDED_REACH; to++) {
            if (to->links || !keep_rewording(self, from, to))
                continue;
            add_between(self, (LineRun){before.first, from}, (LineRun){after.first, to}, around);
            add_chained(self, from, to);
            before.first = from + 1;
            after.first = to + 1;
            break;
        }
    }
    add_between(self, before, after, around);
}

static void lay_out(RowWriter *self, const LineRun range[2])
{
    Arena scratch = {0};
    TieList ties = {0};
    for (SheetLine *new = range[AFTER].first; new != range[AFTER].end; new ++)
        for (const LineLink *link = new->links; link; link = link->next)
            if (link->route == BYTE_KEPT && range_has(range[BEFORE], link->other))
                LIST_PUSH(&scratch, &ties,
                          (Tie){{(uint32_t)(link->other - range[BEFORE].first),
                                 (uint32_t)(new - range[AFTER].first)},
                                link->weight});
    const TieList chain = heaviest_chain(&scratch, ties);
    LineRun old = range[BEFORE];
    LineRun new = range[AFTER];
    SheetLine *previous = old.first;
    FOR_EACH (tie, chain) {
        SheetLine *from = range[BEFORE].first + tie->at[BEFORE];
        SheetLine *to = range[AFTER].first + tie->at[AFTER];
        if (from != old.first || to != new.first)
            add_gap(self, (LineRun){old.first, from}, (LineRun){new.first, to},
                    (LineRun){previous, from + 1});
        keep_rewording(self, from, to);
        add_chained(self, from, to);
        previous = from;
        old.first = from + 1;
        new.first = to + 1;
    }
    add_gap(self, old, new, (LineRun){previous, old.end});
    arena_release(&scratch);
}

void lay_out_rows(DiffDraft *draft, SheetPair *pair)
{
    LineRun range[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Sheet *sheet = pair->sheet[side];
        if (sheet && sheet->lines.count)
            range[side] = (LineRun){sheet->lines.items, sheet->lines.items + sheet->lines.count};
    }
    lay_out(&(RowWriter){draft, pair, false}, range);
}
