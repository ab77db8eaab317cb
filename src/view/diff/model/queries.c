/* What every rendering asks of a CodeDiff. */
#include "view/diff/model/code_diff.h"

#include "report/formats/formats.h"

#include <glib.h>

const char *diff_file_facts(Arena *arena, const DiffFile *self)
{
    const char *status = g_str_equal(self->status, "renamed")
                             ? arena_format(arena, "renamed from %s", self->path[BEFORE])
                             : self->status;
    if (self->layout_lines && !self->hunks.count)
        return arena_format(arena, "%s, with %s changed only in layout", status,
                            counted(arena, self->layout_lines, "line"));
    if (self->layout_lines)
        return arena_format(arena, "%s, with %u %s only in layout", status, self->layout_lines,
                            self->layout_lines == 1 ? "more line that differs" : "more lines that differ");
    const bool is_silent =
        self->is_read && !self->hunks.count && !self->remarks.count && g_str_equal(status, "modified");
    return is_silent ? "modified only in its line endings or its encoding" : status;
}

bool hunk_has_both_sides(const DiffHunk *self)
{
    bool has[2] = {false, false};
    FOR_EACH (row, self->rows)
        for (Side side = BEFORE; side <= AFTER; side++)
            has[side] |= row->line[side] && row->line[side]->standing != STANDING_SAME;
    return has[BEFORE] && has[AFTER];
}

Standing row_standing(const DiffRow *self)
{
    return MAX(self->line[BEFORE] ? self->line[BEFORE]->standing : STANDING_SAME,
               self->line[AFTER] ? self->line[AFTER]->standing : STANDING_SAME);
}

static bool has_only(const DiffRow *row, Side side)
{
    return row->line[side] && !row->line[other_side(side)];
}

DiffRowList rows_side_by_side(Arena *arena, DiffRowList rows)
{
    DiffRowList out = {0};
    uint32_t waiting = 0; /* the first of the rows at the end that have only an old line */
    FOR_EACH (row, rows) {
        if (has_only(row, AFTER) && waiting < out.count) {
            DiffRow *shared = &out.items[waiting++];
            shared->line[AFTER] = row->line[AFTER];
            shared->remarks.capacity = shared->remarks.count; /* so that they are copied */
            FOR_EACH (remark, row->remarks)
                LIST_PUSH(arena, &shared->remarks, *remark);
            continue;
        }
        const bool follows_old =
            out.count && has_only(&out.items[out.count - 1], BEFORE) && !row[-1].line[AFTER];
        LIST_PUSH(arena, &out, *row);
        waiting = !has_only(row, BEFORE) ? out.count : follows_old ? waiting : out.count - 1;
    }
    return out;
}
