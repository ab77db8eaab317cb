/* A refactoring may move the line between a method and its callers: a parameter comes or goes with the code
 * that computes it, or the method gets another object. The two versions of the method then differ, but each
 * caller is the same once its version is put back. That is an inlining and an extraction. */
#include "check/checker.h"
#include "check/form.h"

/* `namesake` is of the other side. The unit's own side has it too, and no call fits both. */
static bool is_other_overload(const Checker *self, const Unit *unit, const Member *namesake)
{
    const Unit *other = project_unit(&self->project, namesake);
    return other && other->pairs.count == 1 && other->pairs.items[0]->unchanged &&
           !other->pairs.items[0]->moved &&
           are_unrelated(self->project.comparison->resolver[unit->side], unit->member,
                         unit_partner(other)->member);
}

/* Whether no call from outside the project that reached it can reach other code on the other side. */
static bool vanishes(const Checker *self, const Unit *unit)
{
    const Declaration *syntax = member_syntax(unit->member);
    const Class *class = unit->owner->partner;
    if (unit->kind == MEMBER_CONSTRUCTOR)
        return class && has_only_changed_callers(&self->project, unit->member);
    if (syntax->modifiers & MOD_PRIVATE || !class)
        return true;
    const MemberList namesakes =
        resolve_members(self->project.comparison->resolver[class->side], class->type, unit->name);
    FOR_EACH (each, namesakes)
        if (member_syntax(*each)->parameters.count == syntax->parameters.count &&
            !is_other_overload(self, unit, *each))
            return false;
    return true;
}

static bool may_withdraw(const Checker *self, const UnitPair *pair)
{
    Unit *const *unit = pair->code.unit;
    return unit_is_callable(unit[BEFORE]) && unit[BEFORE]->kind == unit[AFTER]->kind && !pair->grouped &&
           !unit[BEFORE]->host && !unit[AFTER]->host && pair_has_known_semantics(pair) &&
           vanishes(self, unit[BEFORE]) && vanishes(self, unit[AFTER]);
}

static void withdraw(Checker *self, UnitList *copies, Unit *unit)
{
    const UnitPairList pairs = unit->pairs;
    if (!pairs.count)
        return;
    LIST_PUSH(self->arena, copies, arena_copy(self->arena, unit, sizeof *unit));
    unit->pairs.count = 0;
    unit->relocated = true;
    FOR_EACH (pair, pairs) {
        Unit *partner = (*pair)->code.unit[other_side(unit->side)];
        self->withdrew_api |=
            !((unit_syntax(unit)->modifiers | unit_syntax(partner)->modifiers) & MOD_PRIVATE);
        withdraw(self, copies, partner);
    }
}

static bool lies_in(const Difference *difference, const Unit *unit)
{
    return difference->place[unit->side].member == unit->member;
}

static bool may_call(const Member *member, const Unit *unit)
{
    return member_may_mention(member, unit->name) ||
           (unit->kind == MEMBER_CONSTRUCTOR && member->kind == MEMBER_CONSTRUCTOR);
}

static bool may_use(const Difference *difference, const Unit *unit)
{
    const Member *member = difference->place[unit->side].member;
    return member && may_call(member, unit);
}

/* A declaration that changes by itself is a refactoring of its own type, but a parameter that goes or changes
 * its place is no news if the callers do the same. */
static bool is_divided_anew(const Checker *self, const UnitPair *pair)
{
    FOR_EACH (difference, self->differences)
        for (Side side = BEFORE; side <= AFTER; side++)
            if (difference_is_listed(self, difference) &&
                (difference->kind <= KIND_MEANING ||
                 (difference->kind == KIND_DECLARATION &&
                  (difference->refactoring == NO_REFACTORING || difference->refactoring == REMOVE_PARAMETER ||
                   difference->refactoring == REORDER_PARAMETER || pair->moved))) &&
                (lies_in(difference, pair->code.unit[side]) ||
                 (pair->moved && may_use(difference, pair->code.unit[side]))))
                return true;
    return false;
}

/* No code can have crossed if the method is called as before, by callers that are as they were. */
static bool has_other_calls(const Checker *self, const UnitPair *pair)
{
    if (pair->moved ||
        !has_same_parameters(unit_syntax(pair->code.unit[BEFORE]), unit_syntax(pair->code.unit[AFTER])))
        return true;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Unit *own = pair->code.unit[side];
        FOR_EACH (class, self->project.comparison->classes[side])
            FOR_EACH (unit, (*class)->units)
                if (*unit != own && !((*unit)->pairs.count && (*unit)->pairs.items[0]->unchanged) &&
                    may_call((*unit)->member, own))
                    return true;
    }
    return false;
}

static bool may_explain(const Checker *self, const Difference *difference, UnitList units)
{
    bool may = !difference_is_listed(self, difference) || difference->kind > KIND_MOVE;
    FOR_EACH (unit, units)
        may = may || may_use(difference, *unit);
    return may;
}

UnitList withdraw_pairs(Checker *self)
{
    enum {
        MOST_DIFFERENCES = 200
    };
    UnitList copies = {0};
    if (self->differences.count > MOST_DIFFERENCES || self->budget.exhausted || self->project.failed)
        return copies;
    FOR_EACH (pair, self->project.comparison->pairs)
        if ((!(*pair)->unchanged || (*pair)->moved) && is_divided_anew(self, *pair) &&
            may_withdraw(self, *pair) && has_other_calls(self, *pair))
            withdraw(self, &copies, (*pair)->code.unit[BEFORE]);
    FOR_EACH (difference, self->differences) {
        if (!may_explain(self, difference, copies)) {
            restore_pairs(self, copies);
            return (UnitList){0};
        }
    }
    return copies;
}

void restore_pairs(Checker *self, UnitList copies)
{
    FOR_EACH (copy, copies) {
        Unit *unit = project_unit(&self->project, (*copy)->member);
        unit->pairs = (*copy)->pairs;
        unit->relocated = (*copy)->relocated;
    }
}
