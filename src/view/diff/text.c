#include "report/formats/formats.h"
#include "view/diff/cell.h"
#include "view/diff/diff.h"

#include <string.h>

enum {
    NARROWEST_SIDE_BY_SIDE = 120, /* for `auto` */
    USUAL_WIDTH = 160,
    NARROWEST_CODE = 10,
    RULE_WIDTH = 80,
};

#define SGR_BOLD "\033[1m"
#define SGR_FAINT "\033[2m"
#define SGR_ALERT "\033[1;33m"

typedef struct DiffPrinter {
    GString *out;
    Arena *arena; /* for one hunk */
    DiffLook look;
    int digits;      /* of the hunk's line numbers */
    uint32_t indent; /* that its lines share */
} DiffPrinter;

/* The text is made harmless. */
static void add_painted(const DiffPrinter *self, const char *colour, const char *text)
{
    g_string_append(self->out, self->look.colour ? colour : "");
    escape_terminal(self->out, text);
    g_string_append(self->out, self->look.colour && *colour ? SGR_PLAIN : "");
}

static void add_spaces(const DiffPrinter *self, uint32_t count)
{
    g_string_append_printf(self->out, "%*s", (int)count, "");
}

static void end_line(const DiffPrinter *self)
{
    GString *out = self->out;
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void add_flag(const DiffPrinter *self, Standing standing)
{
    add_painted(self, standing == STANDING_UNEXPLAINED ? SGR_ALERT : "",
                standing == STANDING_UNEXPLAINED ? "! " : "  ");
}

static bool fits(const DiffPrinter *self, uint32_t columns)
{
    return !self->look.width || columns <= self->look.width;
}

static const char *const remark_colours[] = {
    [REMARK_REFACTORING] = "\033[1;36m", [REMARK_ROUTE] = "\033[3;36m", [REMARK_UNEXPLAINED] = "\033[33m"};

/* Starts a line, breaks the text at spaces to fit the width, and returns the columns that its last line took.
 */
static uint32_t add_remark(const DiffPrinter *self, const Remark *remark, uint32_t indent)
{
    const Standing standing = remark->kind == REMARK_UNEXPLAINED ? STANDING_UNEXPLAINED : STANDING_SAME;
    g_auto(GStrv) words = g_strsplit(remark->text, " ", -1);
    uint32_t used = 0;
    for (char **word = words; *word;) {
        if (word != words)
            end_line(self);
        add_flag(self, standing);
        add_spaces(self, indent - 2);
        add_painted(self, standing == STANDING_SAME ? "\033[36m" : "\033[33m", word == words ? "↳ " : "  ");
        g_autoptr(GString) part = g_string_new(*word);
        used = indent + 2 + (uint32_t)display_width(*word++);
        for (; *word && fits(self, used + 1 + (uint32_t)display_width(*word)); word++) {
            g_string_append_printf(part, " %s", *word);
            used += 1 + (uint32_t)display_width(*word);
        }
        add_painted(self, remark_colours[remark->kind], part->str);
    }
    return used;
}

/* Refactorings and routes share a line. */
static void add_remarks(const DiffPrinter *self, RemarkList remarks, uint32_t indent)
{
    uint32_t used = 0;
    FOR_EACH (remark, remarks) {
        if (remark->kind == REMARK_UNEXPLAINED)
            continue;
        const uint32_t width = 3 + (uint32_t)display_width(remark->text);
        if (used && fits(self, used + width)) {
            add_painted(self, "\033[36m", " · ");
            add_painted(self, remark_colours[remark->kind], remark->text);
            used += width;
            continue;
        }
        if (used)
            end_line(self);
        used = add_remark(self, remark, indent);
    }
    if (used)
        end_line(self);
    FOR_EACH (remark, remarks) {
        if (remark->kind != REMARK_UNEXPLAINED)
            continue;
        add_remark(self, remark, indent);
        end_line(self);
    }
}

static char sign_of(const DiffLine *line, Side side)
{
    if (line->is_unchanged)
        return ' ';
    return (line->standing == STANDING_EXPLAINED ? "<>" : "-+")[side];
}

static const char *gutter_colour(const DiffLine *line, Side side)
{
    return standing_colour(line->is_unchanged ? STANDING_SAME : line->standing, side);
}

static const char *number_of(const DiffPrinter *self, const DiffLine *line)
{
    return line ? arena_format(self->arena, "%*u", self->digits, line->number)
                : arena_format(self->arena, "%*s", self->digits, "");
}

static CellShape shape_within(const DiffPrinter *self, uint32_t width, uint32_t gutter)
{
    return (CellShape){self->indent, width ? MAX(width, gutter + NARROWEST_CODE) - gutter : 0,
                       self->look.colour};
}

/* `numbered` has the lines whose numbers are shown. */
static void add_unified_line(const DiffPrinter *self, const DiffLine *const numbered[2], Side side)
{
    const DiffLine *line = numbered[side];
    const char *gutter = arena_format(self->arena, "%s %s %c ", number_of(self, numbered[BEFORE]),
                                      number_of(self, numbered[AFTER]), sign_of(line, side));
    const uint32_t gutter_width = (uint32_t)strlen(gutter);
    const ScreenLineList parts =
        cell_lines(self->arena, line, side, shape_within(self, self->look.width, 2 + gutter_width));
    FOR_EACH (part, parts) {
        add_flag(self, line->standing);
        if (part == parts.items)
            add_painted(self, gutter_colour(line, side), gutter);
        else
            add_spaces(self, gutter_width);
        g_string_append(self->out, part->text);
        end_line(self);
    }
}

static void add_unified_row(const DiffPrinter *self, const DiffRow *row)
{
    add_remarks(self, row->remarks, 2 * (uint32_t)self->digits + 4);
    if (row->is_one_text) {
        add_unified_line(self, row->line, AFTER);
        return;
    }
    if (row->line[BEFORE])
        add_unified_line(self, (const DiffLine *[]){row->line[BEFORE], NULL}, BEFORE);
    if (row->line[AFTER])
        add_unified_line(self, (const DiffLine *[]){NULL, row->line[AFTER]}, AFTER);
}

static void add_split_row(const DiffPrinter *self, const DiffRow *row)
{
    const uint32_t gutter = (uint32_t)self->digits + 3;
    const CellShape shape =
        shape_within(self, ((self->look.width ? self->look.width : USUAL_WIDTH) - 6) / 2, gutter);
    add_remarks(self, row->remarks, gutter);
    ScreenLineList parts[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        if (row->line[side])
            parts[side] = cell_lines(self->arena, row->line[side], side, shape);
    for (uint32_t i = 0; i < MAX(parts[BEFORE].count, parts[AFTER].count); i++) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            const DiffLine *line = row->line[side];
            const ScreenLine part = i < parts[side].count ? parts[side].items[i] : (ScreenLine){"", 0};
            add_flag(self, line && i < parts[side].count ? line->standing : STANDING_SAME);
            if (line && i == 0)
                add_painted(self, gutter_colour(line, side),
                            arena_format(self->arena, "%s %c ", number_of(self, line), sign_of(line, side)));
            else
                add_spaces(self, gutter);
            g_string_append(self->out, part.text);
            if (side == BEFORE) {
                add_spaces(self, shape.width - MIN(part.width, shape.width));
                add_painted(self, SGR_FAINT, " │");
            }
        }
        end_line(self);
    }
}

static void add_rule(const DiffPrinter *self, const char *stroke, const char *title, const char *colour)
{
    const uint32_t width = self->look.width ? self->look.width : RULE_WIDTH;
    g_autoptr(GString) rule = g_string_new(NULL);
    for (glong used = g_utf8_strlen(title, -1) + (*title ? 4 : 2); used < width; used++)
        g_string_append(rule, stroke);
    add_painted(self, SGR_FAINT, arena_format(self->arena, "%s%s%s", stroke, stroke, *title ? " " : ""));
    add_painted(self, colour, title);
    add_painted(self, SGR_FAINT, arena_format(self->arena, "%s%s", *title ? " " : "", rule->str));
    end_line(self);
}

/* A hunk that only adds, or only removes, has no use for a second column. */
static bool wants_two_columns(const DiffPrinter *self, const DiffHunk *hunk)
{
    if (self->look.arrangement != ARRANGE_BY_WIDTH)
        return self->look.arrangement == ARRANGE_SIDE_BY_SIDE;
    return self->look.width >= NARROWEST_SIDE_BY_SIDE && hunk_has_both_sides(hunk);
}

static void add_hunk(DiffPrinter printer, const DiffHunk *hunk)
{
    Arena arena = {0};
    printer.arena = &arena;
    printer.indent = UINT32_MAX;
    printer.digits = 3;
    FOR_EACH (row, hunk->rows) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            if (!row->line[side])
                continue;
            printer.indent = MIN(printer.indent, line_indent(row->line[side]));
            printer.digits = MAX(printer.digits, g_snprintf(NULL, 0, "%u", row->line[side]->number));
        }
    }
    add_rule(&printer, "─", hunk->title, "");
    const bool is_split = wants_two_columns(&printer, hunk);
    const DiffRowList rows = is_split ? rows_side_by_side(&arena, hunk->rows) : hunk->rows;
    FOR_EACH (row, rows)
        (is_split ? add_split_row : add_unified_row)(&printer, row);
    arena_release(&arena);
}

static void add_file(const DiffPrinter *self, const DiffFile *file)
{
    end_line(self);
    add_painted(self, SGR_BOLD, diff_file_path(file));
    add_painted(self, SGR_FAINT, arena_format(self->arena, "  %s", diff_file_facts(self->arena, file)));
    if (file->unexplained)
        add_painted(self, SGR_ALERT, arena_format(self->arena, "  %u unexplained", file->unexplained));
    end_line(self);
    add_remarks(self, file->remarks, 2);
    FOR_EACH (hunk, file->hunks)
        add_hunk(*self, hunk);
}

void diff_write_text(GString *out, const CodeDiff *diff, const DiffLook *look)
{
    Arena arena = {0};
    const DiffPrinter printer = {.out = out, .arena = &arena, .look = *look};
    add_remarks(&printer, diff->remarks, 2);
    FOR_EACH (file, diff->files) {
        if (file->is_read) {
            add_file(&printer, file);
            continue;
        }
        if (file == diff->files.items || file[-1].is_read) {
            end_line(&printer);
            add_painted(&printer, SGR_BOLD, "Other files, which are not compared");
            end_line(&printer);
        }
        add_painted(&printer, SGR_FAINT, arena_format(&arena, "  %-9s ", file->status));
        add_painted(&printer, "", diff_file_path(file));
        end_line(&printer);
        add_remarks(&printer, file->remarks, 4);
    }
    arena_release(&arena);
}
