/* Aligns two lists of statements in order. The alignment decides only how small the report is: every pair is
 * then compared in full, and every statement without one is listed. */
#include "check/compare.h"

#include <glib.h>

enum {
    SCORE_SAME = 400,
    SCORE_RENAMED = 350,
    SCORE_OTHER_LOCALS = 300,
    SCORE_SAME_HEAD = 100,
    LEAST_LIKENESS = 25,
    MOST_CELLS = 16 << 20,
    MOST_WRAPPERS = 3,
};

static bool is_simple(const Form *form)
{
    return form->role == ROLE_STATEMENT && !form->steps.count && form->kind != NODE_BLOCK;
}

/* As far as their declarations have been aligned. */
static bool uses_same_locals(const Form *a, const Form *b)
{
    for (uint32_t i = 0; i < MIN(a->parts.count, b->parts.count); i++)
        if (!uses_same_locals(a->parts.items[i], b->parts.items[i]))
            return false;
    return !a->local || !a->local->partner || a->local->partner == b->local;
}

static uint32_t score(const Form *a, const Form *b)
{
    if (a->role != b->role)
        return 0;
    if (a->spelling == b->spelling)
        return SCORE_SAME;
    if (a->shape == b->shape)
        return uses_same_locals(a, b) ? SCORE_RENAMED : SCORE_OTHER_LOCALS;
    if (a->kind != b->kind && !a->implied && !b->implied)
        return 0;
    const int all = __builtin_popcountll(a->labels | b->labels);
    const uint32_t likeness = all ? (uint32_t)(100 * __builtin_popcountll(a->labels & b->labels) / all) : 100;
    const bool same_variable = a->local && b->local && a->local->variable && b->local->variable &&
                               name_equal(a->local->variable->name, b->local->variable->name);
    if (a->head == b->head || same_variable)
        return SCORE_SAME_HEAD + likeness;
    return likeness >= LEAST_LIKENESS ? likeness : 0;
}

static FormList slice(FormList list, uint32_t from, uint32_t to)
{
    return (FormList){to > from ? list.items + from : NULL, to - from, 0};
}

static void add_inner_statements(Arena *arena, FormList *out, const Form *form)
{
    FOR_EACH (step, form->steps) {
        if ((*step)->kind == NODE_BLOCK && (*step)->role != ROLE_STATEMENT)
            add_inner_statements(arena, out, *step);
        else
            LIST_PUSH(arena, out, *step);
    }
}

/* Where one side put an `if`, a `try` or a loop around statements, lists that and lets them out. Returns
 * false if there is none. */
static bool unwrap(FormDiff *self, Side side, FormList list[2])
{
    Table shapes[2] = {{0}, {0}};
    Table heads = {0};
    for (Side each = BEFORE; each <= AFTER; each++)
        FOR_EACH (form, list[each])
            table_add(&shapes[each], self->arena, (*form)->shape, *form);
    FOR_EACH (form, list[other_side(side)])
        table_add(&heads, self->arena, (*form)->head, *form);
    FormList opened = {0};
    bool found = false;
    FOR_EACH (form, list[side]) {
        FormList inner = {0};
        if ((*form)->role == ROLE_STATEMENT && (*form)->kind != NODE_LOCAL_TYPE &&
            !table_first(&heads, (*form)->head))
            add_inner_statements(self->arena, &inner, *form);
        bool wraps = false;
        FOR_EACH (step, inner)
            wraps |= table_all(&shapes[other_side(side)], (*step)->shape).count >
                     table_all(&shapes[side], (*step)->shape).count;
        found |= wraps;
        if (wraps)
            report_lone(self, side, *form, false);
        else
            LIST_PUSH(self->arena, &opened, *form);
        for (uint32_t i = 0; wraps && i < inner.count; i++)
            LIST_PUSH(self->arena, &opened, inner.items[i]);
    }
    list[side] = opened;
    return found;
}

/* What lies between two aligned pairs. One statement in the place of one other is a changed statement. */
static void compare_gap(FormDiff *self, FormList before, FormList after)
{
    if (before.count == 1 && after.count == 1) {
        Form *old = before.items[0];
        Form *new = after.items[0];
        if (old->role == new->role &&
            (old->kind == new->kind || (is_simple(old) && is_simple(new) && !old->local && !new->local))) {
            compare_forms(self, old, new);
            return;
        }
    }
    FOR_EACH (form, before)
        report_lone(self, BEFORE, *form, true);
    FOR_EACH (form, after)
        report_lone(self, AFTER, *form, true);
}

static void compare_by_place(FormDiff *self, FormList before, FormList after)
{
    const uint32_t shared = MIN(before.count, after.count);
    for (uint32_t i = 0; i < shared; i++)
        compare_gap(self, slice(before, i, i + 1), slice(after, i, i + 1));
    compare_gap(self, slice(before, shared, before.count), slice(after, shared, after.count));
}

static void compare_aligned(FormDiff *self, FormList before, FormList after)
{
    const size_t width = (size_t)after.count + 1;
    const size_t cells = ((size_t)before.count + 1) * width;
    if (!before.count || !after.count || cells > MOST_CELLS || !budget_spend(self->budget, cells)) {
        compare_by_place(self, before, after);
        return;
    }
    /* best[i][j] is the score of the best alignment of what follows. */
    g_autofree uint32_t *best = g_new0(uint32_t, cells);
    for (uint32_t i = before.count; i-- > 0;) {
        for (uint32_t j = after.count; j-- > 0;) {
            uint32_t *cell = &best[i * width + j];
            const uint32_t paired = score(before.items[i], after.items[j]) + cell[width + 1];
            *cell = MAX(paired, MAX(cell[1], cell[width]));
        }
    }
    uint32_t gap[2] = {0, 0};
    for (uint32_t i = 0, j = 0; i < before.count && j < after.count;) {
        const uint32_t *cell = &best[i * width + j];
        const uint32_t own = score(before.items[i], after.items[j]);
        if (own && *cell == own + cell[width + 1]) {
            compare_gap(self, slice(before, gap[BEFORE], i), slice(after, gap[AFTER], j));
            compare_forms(self, before.items[i], after.items[j]);
            gap[BEFORE] = ++i;
            gap[AFTER] = ++j;
        } else if (*cell == cell[width]) {
            i++;
        } else {
            j++;
        }
    }
    compare_gap(self, slice(before, gap[BEFORE], before.count), slice(after, gap[AFTER], after.count));
}

/* Members of an anonymous class may come in any order, except for those that run when it is made. */
static bool is_method(const Form *form)
{
    return form->kind == NODE_DECLARATION && form->node->declaration->kind == MEMBER_METHOD;
}

static void compare_same_methods(FormDiff *self, FormList list[2])
{
    FormList rest[2] = {{0}, {0}};
    Table waiting = {0};
    Table taken = {0};
    FOR_EACH (form, list[AFTER])
        if (is_method(*form))
            table_add(&waiting, self->arena, (*form)->head, *form);
    FOR_EACH (form, list[BEFORE]) {
        const PointerList same = table_all(&waiting, (*form)->head);
        if (same.count == 1 && !table_first(&taken, pointer_key(same.items[0]))) {
            table_add(&taken, self->arena, pointer_key(same.items[0]), *form);
            compare_forms(self, *form, same.items[0]);
        } else {
            LIST_PUSH(self->arena, &rest[BEFORE], *form);
        }
    }
    FOR_EACH (form, list[AFTER])
        if (!table_first(&taken, pointer_key(*form)))
            LIST_PUSH(self->arena, &rest[AFTER], *form);
    list[BEFORE] = rest[BEFORE];
    list[AFTER] = rest[AFTER];
}

void compare_sequences(FormDiff *self, FormList before, FormList after)
{
    const uint32_t shared = MIN(before.count, after.count);
    uint32_t first = 0;
    uint32_t last = 0;
    for (; first < shared && score(before.items[first], after.items[first]) == SCORE_SAME; first++)
        compare_forms(self, before.items[first], after.items[first]);
    while (first + last < shared &&
           score(before.items[before.count - last - 1], after.items[after.count - last - 1]) == SCORE_SAME)
        last++;
    FormList middle[2] = {slice(before, first, before.count - last), slice(after, first, after.count - last)};
    if (middle[BEFORE].count && middle[BEFORE].items[0]->role == ROLE_MEMBER)
        compare_same_methods(self, middle);
    for (int round = 0; round < MOST_WRAPPERS && middle[BEFORE].count && middle[AFTER].count; round++)
        if (!unwrap(self, AFTER, middle) && !unwrap(self, BEFORE, middle))
            break;
    compare_aligned(self, middle[BEFORE], middle[AFTER]);
    for (; last > 0; last--)
        compare_forms(self, before.items[before.count - last], after.items[after.count - last]);
}

void join_reordered(FormDiff *self)
{
    Table added = {0};
    FOR_EACH (difference, self->differences)
        if (difference->kind == KIND_ADDED_STATEMENT && difference->whole)
            table_add(&added, self->arena, difference->form[AFTER]->spelling, difference);
    DifferenceList kept = {0};
    FOR_EACH (difference, self->differences) {
        const PointerList twins = difference->kind == KIND_REMOVED_STATEMENT && difference->whole
                                      ? table_all(&added, difference->form[BEFORE]->spelling)
                                      : (PointerList){0};
        FOR_EACH (each, twins) {
            Difference *twin = *each;
            if (twin->kind != KIND_ADDED_STATEMENT)
                continue;
            twin->kind = KIND_ORDER;
            twin->place[BEFORE] = difference->place[BEFORE];
            twin->form[BEFORE] = difference->form[BEFORE];
            difference->place[BEFORE].file = NULL;
            break;
        }
    }
    FOR_EACH (difference, self->differences)
        if (difference->place[BEFORE].file || difference->place[AFTER].file)
            LIST_PUSH(self->arena, &kept, *difference);
    self->differences = kept;
}
