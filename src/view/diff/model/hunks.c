/* Gives each row its standing, and copies those that matter, with their context, into the result. */
#include "view/diff/model/sheet.h"

#include <glib.h>
#include <string.h>

enum {
    FEWEST_FOLDED_LINES = 4, /* fewer lines that went elsewhere are shown at their old place too */
    MOST_ROW_LABELS = 4,
    NEAR_LINES = 12, /* a line that goes on from the last one needs no new route */
};

/* A row, or a run of old lines that is folded into one. */
typedef struct Entrant {
    const SheetRow *row;
    const SheetLine *folded_until; /* the run's last line, or NULL */
    Standing standing;
    bool is_wanted;
} Entrant;

typedef LIST(Entrant) EntrantList;

typedef struct HunkWriter {
    const DiffDraft *draft;
    DiffFile *file;
    Table told;                   /* the labels and entries that the open hunk has, by their words */
    const SheetLine *last_far[2]; /* the far end of the last route, by the side that it is on */
} HunkWriter;

/* A row within partners shows what the member lost or gained, even if a helper has it. */
static unsigned kept_notes(const SheetRow *row)
{
    return row->in_chain ? BYTE_KEPT : BYTE_KEPT | BYTE_CARRIED;
}

/* An old line at its own place, whose code is now in another. */
static bool has_left(const SheetRow *row)
{
    const SheetLine *old = row->line[BEFORE];
    if (!old || row->line[AFTER])
        return false;
    if (old->shown_beside && !row->is_moved)
        return true;
    /* Of several copies that became one, only the first is shown beside it. */
    const SheetLine *new = line_partner(old);
    return new &&
           (row->is_moved ? old->links->route == BYTE_CARRIED && old->shown_beside != new
                          : old->links->route == BYTE_CARRIED || line_partner(new)->member != old->member);
}

/* Of a member that moved, only the first row has, and the others are its context. */
static bool has_moved(const SheetRow *row)
{
    return row->opens_member || has_left(row) ||
           (row->is_moved && !row->in_chain && row->line[BEFORE] && row->line[AFTER]);
}

static Standing standing_of(const SheetRow *row)
{
    bool differs = false;
    bool is_labelled = false;
    bool in_entry = false;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const SheetLine *line = row->line[side];
        if (!line)
            continue;
        const bool changed = line_lacks(line, kept_notes(row));
        if (line->is_unexplained || (changed && line->sheet->is_unverified))
            return STANDING_UNEXPLAINED;
        differs |= changed;
        is_labelled |= line->findings.count > 0;
        in_entry |= line->in_entry;
    }
    if (differs)
        return is_labelled && !in_entry ? STANDING_EXPLAINED : STANDING_HARMLESS;
    return has_moved(row) && !in_entry ? STANDING_EXPLAINED : STANDING_SAME;
}

/* Its text is at the place that it went to. */
static bool can_fold(const SheetRow *row)
{
    const SheetLine *old = row->line[BEFORE];
    return has_left(row) &&
           (old->shown_beside || (!old->is_unexplained && !line_lacks(old, BYTE_KEPT | BYTE_CARRIED)));
}

static const SheetLine *destination_of(const SheetLine *old)
{
    return old->shown_beside ? old->shown_beside : line_partner(old);
}

/* The last row of the run that went to one member, blank lines aside. */
static const SheetRow *end_of_fold(const SheetRow *first, const SheetRow *end)
{
    const SheetRow *last = first;
    const Member *member = destination_of(first->line[BEFORE])->member;
    for (const SheetRow *row = first + 1; row < end && row->line[BEFORE] && !row->line[AFTER]; row++) {
        if (!line_lacks(row->line[BEFORE], 0))
            continue;
        if (!can_fold(row) || destination_of(row->line[BEFORE])->member != member)
            break;
        last = row;
    }
    return last;
}

static bool is_selected(const DiffDraft *draft, const SheetRow *row)
{
    return !draft->options->members[AFTER].count || (row->line[BEFORE] && row->line[BEFORE]->is_selected) ||
           (row->line[AFTER] && row->line[AFTER]->is_selected);
}

static bool differs_in_layout(const SheetRow *row)
{
    const SheetLine *old = row->line[BEFORE];
    const SheetLine *new = row->line[AFTER];
    return !row->is_moved && (!old || !new || old->end - old->start != new->end - new->start ||
                              memcmp(old->sheet->file->text + old->start, new->sheet->file->text + new->start,
                                     old->end - old->start) != 0);
}

static EntrantList entrants_of(Arena *arena, const DiffDraft *draft, const SheetPair *pair)
{
    EntrantList entrants = {.items = ARENA_ARRAY(arena, Entrant, pair->rows.count),
                            .capacity = pair->rows.count};
    const Standing least = draft->options->only_unexplained ? STANDING_UNEXPLAINED : STANDING_EXPLAINED;
    FOR_EACH (row, pair->rows) {
        if (!is_selected(draft, row))
            continue;
        Entrant entrant = {row, NULL, standing_of(row), false};
        const SheetRow *last = can_fold(row) ? end_of_fold(row, pair->rows.items + pair->rows.count) : row;
        if (last - row + 1 >= FEWEST_FOLDED_LINES) {
            entrant = (Entrant){row, last->line[BEFORE], STANDING_EXPLAINED, false};
            row += last - row;
        }
        entrant.is_wanted = entrant.standing >= least || (least != STANDING_UNEXPLAINED && has_moved(row));
        LIST_PUSH(arena, &entrants, entrant);
    }
    return entrants;
}

static const char *result_path(const HunkWriter *self, const Sheet *sheet)
{
    const char *own = self->file->path[sheet->side];
    return g_strcmp0(own, sheet->file->path) == 0 ? own : text_copy(self->draft->result, sheet->file->path);
}

/* Where an entry is told though no token changed, the indentation may be the very change. */
static bool is_one_text(const SheetRow *row)
{
    SheetLine *const *line = row->line;
    if (!line[BEFORE] || !line[AFTER] || line_lacks(line[BEFORE], kept_notes(row)) ||
        line_lacks(line[AFTER], kept_notes(row)))
        return false;
    const char *at[2], *end[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        at[side] = line[side]->sheet->file->text + line[side]->start;
        end[side] = line[side]->sheet->file->text + line[side]->end;
        at[side] += line[BEFORE]->entries.count || line[AFTER]->entries.count ? 0 : strspn(at[side], " \t");
    }
    return end[BEFORE] - at[BEFORE] == end[AFTER] - at[AFTER] &&
           memcmp(at[BEFORE], at[AFTER], (size_t)(end[AFTER] - at[AFTER])) == 0;
}

static const DiffLine *copy_line(const HunkWriter *self, const Entrant *entrant, Side side, bool is_unchanged)
{
    const SheetLine *line = entrant->row->line[side];
    if (!line)
        return NULL;
    Arena *arena = self->draft->result;
    Sheet *sheet = line->sheet;
    const uint32_t length = line->end - line->start;
    const char *text = sheet->file->text + line->start;
    sheet_lex(sheet, (TextSpan){line->start, line->end});
    uint8_t *marks = arena_alloc(arena, length + 1);
    bool has[2] = {false, false}; /* kept tokens, and changed ones */
    for (uint32_t i = 0, after_token = 0; i < length; i++) {
        const uint8_t byte = sheet->bytes[line->start + i];
        marks[i] = MARK_PLAIN;
        if (g_ascii_isspace(text[i]))
            continue;
        const bool changed = !(byte & kept_notes(entrant->row));
        marks[i] = (byte & MARK_SYNTAX) | (changed ? MARK_CHANGED : 0);
        has[changed] = true;
        /* White space belongs to what is on both sides of it. */
        if (after_token && after_token < i)
            memset(marks + after_token,
                   marks[after_token - 1] == marks[i]
                       ? marks[i]
                       : MARK_PLAIN | (marks[after_token - 1] & marks[i] & MARK_CHANGED),
                   i - after_token);
        after_token = i + 1;
    }
    const DiffLine copy = {.path = result_path(self, sheet),
                           .number = line_number(line),
                           .text = arena_text(arena, text, length),
                           .marks = marks,
                           .length = length,
                           .standing = entrant->standing,
                           .is_edited = has[false] && has[true],
                           .is_unchanged = is_unchanged};
    return arena_copy(arena, &copy, sizeof copy);
}

static bool is_news(HunkWriter *self, const char *text)
{
    const bool is_new = !table_first(&self->told, name_of(text).hash);
    if (is_new)
        table_add(&self->told, self->draft->arena, name_of(text).hash, self);
    return is_new;
}

static void add_remark(const HunkWriter *self, RemarkList *out, RemarkKind kind, const char *text)
{
    Arena *arena = self->draft->result;
    LIST_PUSH(arena, out, (Remark){.kind = kind, .text = text_copy(arena, text)});
}

static void add_labels(HunkWriter *self, RemarkList *out, const SheetRow *row)
{
    Arena *arena = self->draft->arena;
    uint32_t count = 0;
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (uint32_t i = 0; row->line[side] && i < row->line[side]->findings.count; i++) {
            const Finding *finding = row->line[side]->findings.items[i];
            const char *label = is_news(self, finding->description) ? finding_label(arena, finding) : NULL;
            if (label && (g_str_equal(label, finding->description) || is_news(self, label)) &&
                ++count <= MOST_ROW_LABELS)
                add_remark(self, out, REMARK_REFACTORING, label);
        }
    }
    if (count > MOST_ROW_LABELS)
        add_remark(self, out, REMARK_REFACTORING,
                   arena_format(arena, "and %u more", count - MOST_ROW_LABELS));
}

static void add_entries(HunkWriter *self, RemarkList *out, const SheetLine *line)
{
    FOR_EACH (entry, line->entries) {
        const char *text = entry_text(self->draft->arena, *entry);
        if (is_news(self, text))
            add_remark(self, out, REMARK_UNEXPLAINED, text);
    }
}

static void add_route(HunkWriter *self, RemarkList *out, const char *lead, const SheetLine *far)
{
    Arena *arena = self->draft->result;
    const char *path = result_path(self, far->sheet);
    const char *place =
        path == self->file->path[far->sheet->side]
            ? arena_format(arena, "%s line %u", far->sheet->side == BEFORE ? "old" : "new", line_number(far))
            : arena_format(arena, "%s:%u", last_in_path(path), line_number(far));
    LIST_PUSH(arena, out,
              (Remark){REMARK_ROUTE, arena_format(arena, "%s %s", lead, place), far->sheet->side, path,
                       line_number(far)});
}

static bool are_near(const SheetLine *a, const SheetLine *b)
{
    const bool in_two_members = a->member && b->member && a->member != b->member;
    return a->sheet == b->sheet && !in_two_members && b + NEAR_LINES >= a && b <= a + NEAR_LINES;
}

static void add_routes(HunkWriter *self, RemarkList *out, const Entrant *entrant)
{
    const SheetRow *row = entrant->row;
    const SheetLine *old = row->line[BEFORE];
    if (entrant->folded_until) {
        add_route(self, out,
                  arena_format(self->draft->arena, "lines %u-%u moved to", line_number(old),
                               line_number(entrant->folded_until)),
                  destination_of(old));
        return;
    }
    const SheetLine *far = has_left(row) ? destination_of(old) : row->is_moved ? old : NULL;
    if (!far)
        return;
    const SheetLine *last = self->last_far[far->sheet->side];
    self->last_far[far->sheet->side] = far;
    if (!last || !are_near(last, far))
        add_route(self, out, far == old ? "moved from" : "moved to", far);
}

const char *entry_text(Arena *arena, const Unexplained *entry)
{
    g_autoptr(GString) text = g_string_new(change_kind_meaning(entry->kind));
    if (entry->detail)
        g_string_append_printf(g_string_truncate(text, text->len - 1), ": %s.", entry->detail);
    if (entry->refactoring != NO_REFACTORING)
        g_string_append_printf(text, " --allow '%s' accepts it.", refactoring_name(entry->refactoring));
    return arena_text(arena, text->str, text->len);
}

static DiffRow copy_row(HunkWriter *self, const Entrant *entrant)
{
    const SheetRow *row = entrant->row;
    DiffRow copy = {.is_one_text = is_one_text(row)};
    const bool is_unchanged = entrant->standing == STANDING_SAME || (copy.is_one_text && !has_moved(row));
    if (entrant->standing != STANDING_SAME || entrant->is_wanted)
        add_labels(self, &copy.remarks, row);
    add_routes(self, &copy.remarks, entrant);
    for (Side side = BEFORE; side <= AFTER && !entrant->folded_until; side++) {
        copy.line[side] = copy_line(self, entrant, side, is_unchanged);
        if (row->line[side])
            add_entries(self, &copy.remarks, row->line[side]);
    }
    return copy;
}

/* An old line that was broken into several new ones goes beside the first of them. */
static void raise_broken_line(DiffRowList *rows, const Entrant *last)
{
    const SheetLine *old = last->row->line[BEFORE];
    DiffRow *own = &rows->items[rows->count - 1];
    if (!last->row->in_chain || own->is_one_text)
        return;
    DiffRow *first = own;
    for (const Entrant *above = last; first > rows->items; first--) {
        const SheetRow *row = (--above)->row;
        if (row->line[BEFORE] || line_partner(row->line[AFTER]) != old ||
            (!first[-1].line[AFTER]->is_edited && line_lacks(row->line[AFTER], BYTE_KEPT)))
            break;
    }
    const DiffLine *line = own->line[BEFORE];
    own->line[BEFORE] = NULL;
    first->line[BEFORE] = line;
}

static const char *title_of(Arena *arena, const SheetRow *row)
{
    const Member *member = row->line[row->line[AFTER] ? AFTER : BEFORE]->member;
    if (!member)
        return "";
    const bool is_bare = member->kind == MEMBER_TYPE_HEADER || member->kind == MEMBER_INITIALIZER;
    if (member->owner->kind == TYPE_MODULE) /* the file is named above */
        return text_copy(arena, is_bare ? "" : member->name.text);
    return arena_format(arena, "%s%s%s", member->owner->name.text, is_bare ? "" : ".",
                        is_bare ? "" : member->name.text);
}

/* The end of a member that moved is no context for what follows it. */
static uint32_t context_start(EntrantList all, uint32_t wanted, uint32_t context)
{
    uint32_t first = wanted;
    while (first > 0 && wanted - first < context &&
           (all.items[wanted].row->is_moved || !all.items[first - 1].row->is_moved))
        first--;
    return first;
}

void make_hunks(const DiffDraft *draft, SheetPair *pair)
{
    Arena scratch = {0};
    const EntrantList all = entrants_of(&scratch, draft, pair);
    const uint32_t context = MIN(draft->options->context, all.count);
    uint32_t shown_until = 0;
    for (uint32_t next = 0; next <= all.count; next++) {
        if (next < all.count && !all.items[next].is_wanted)
            continue;
        const uint32_t first = next == all.count ? next : context_start(all, next, context);
        for (uint32_t i = shown_until; i < first; i++)
            pair->file.layout_lines += all.items[i].standing == STANDING_SAME &&
                                       differs_in_layout(all.items[i].row) &&
                                       !draft->options->only_unexplained;
        if (next == all.count)
            break;
        DiffHunk hunk = {.title = title_of(draft->result, all.items[next].row)};
        for (uint32_t i = next; i < all.count && i <= next + 2 * context + 1; i++)
            next = all.items[i].is_wanted ? i : next;
        shown_until = MIN(all.count, next + context + 1);
        HunkWriter writer = {.draft = draft, .file = &pair->file};
        for (uint32_t i = first; i < shown_until; i++) {
            LIST_PUSH(draft->result, &hunk.rows, copy_row(&writer, &all.items[i]));
            raise_broken_line(&hunk.rows, &all.items[i]);
        }
        LIST_PUSH(draft->result, &pair->file.hunks, hunk);
    }
    arena_release(&scratch);
}
