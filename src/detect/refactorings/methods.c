/* Methods that were renamed, moved, extracted or inlined. */
#include "detect/refactorings/families.h"

static void detect_move(Detector *self, Unit *const unit[2])
{
    static const struct {
        RefactoringType type;
        const char *role;
    } moves[] = {
        [KIN_NONE] = {MOVE_METHOD, "moved method declaration"},
        [KIN_UP] = {PULL_UP_METHOD, "pulled up method declaration"},
        [KIN_DOWN] = {PUSH_DOWN_METHOD, "pushed down method declaration"},
    };
    Arena *arena = self->arena;
    const Kinship kinship = move_kinship(self->comparison, unit[BEFORE]->owner, unit[AFTER]->owner);
    const bool renamed = kinship == KIN_NONE && unit[BEFORE]->kind == MEMBER_METHOD &&
                         !name_equal(unit[BEFORE]->name, unit[AFTER]->name);
    Finding *finding = finding_add(self, renamed ? MOVE_AND_RENAME_METHOD : moves[kinship].type,
                                   "%s from class %s to %s from class %s",
                                   shared_unit_text(self, unit[BEFORE]), unit_class_text(arena, unit[BEFORE]),
                                   shared_unit_text(self, unit[AFTER]), unit_class_text(arena, unit[AFTER]));
    locate_methods(self, finding, unit, moves[kinship].role);
}

static void detect_rename(Detector *self, Unit *const unit[2])
{
    if ((unit[BEFORE]->kind != MEMBER_METHOD && unit[AFTER]->kind != MEMBER_METHOD) ||
        unit[BEFORE]->member->hash == unit[AFTER]->member->hash ||
        (name_equal(unit[BEFORE]->name, unit[AFTER]->name) &&
         name_equal(unit_syntax(unit[BEFORE])->receiver, unit_syntax(unit[AFTER])->receiver)))
        return;
    Finding *finding =
        finding_add(self, RENAME_METHOD, "%s renamed to %s in class %s", shared_unit_text(self, unit[BEFORE]),
                    shared_unit_text(self, unit[AFTER]), unit_class_text(self->arena, unit[AFTER]));
    locate_methods(self, finding, unit, "renamed method declaration");
}

static void locate_code(Detector *self, Finding *finding, const Relocation *relocation, Side side,
                        const char *role)
{
    FOR_EACH (pair, relocation->code.mapping->pairs)
        locate_statement(self, finding, relocation->code.unit[side], (*pair)->statement[side], role);
}

static void locate_calls(Detector *self, Finding *finding, const Relocation *relocation, const char *role)
{
    FOR_EACH (call, relocation->calls)
        locate_node(self, finding, relocation->side, relocation->caller->member, *call, role);
}

static void locate_rest(Detector *self, Finding *finding, const Relocation *relocation, const char *role)
{
    const Mapping *mapping = relocation->code.mapping;
    const Side side = relocation->side;
    FOR_EACH (statement, mapping->body[side]->statements)
        if (!mapping->pair_of[side][statement->index])
            locate_statement(self, finding, relocation->code.unit[side], statement, role);
}

/* The member on that side; or the method of an anonymous class in it, if all the code is there. */
static Unit *holder_of(Detector *self, const Relocation *relocation, Side side)
{
    Unit *member = relocation->host->code.unit[side];
    const Side source = other_side(relocation->side);
    if (relocation->caller != relocation->host->code.unit[relocation->side])
        return member;
    Unit *caller = unit_holding(self->arena, relocation->caller, relocation->calls.items[0]);
    Unit *holder = NULL;
    FOR_EACH (pair, relocation->code.mapping->pairs) {
        Unit *unit =
            unit_holding(self->arena, relocation->code.unit[source], (*pair)->statement[source]->node);
        if (holder && holder->syntax != unit->syntax)
            return member;
        holder = unit;
    }
    if (!holder || !holder->host || !caller->host || !unit_is_callable(holder))
        return member;
    return side == source ? holder : caller;
}

static bool is_local_function(const Unit *unit)
{
    const Node *holder = unit->host ? unit->syntax->node->parent->parent : NULL;
    return holder && holder->kind == NODE_LOCAL_TYPE && !holder->name.text;
}

/* Where the host moved, a helper may be in its class on either side. */
static bool are_in_one_class(const Unit *helper, Unit *const host[2])
{
    const Unit *caller = host[helper->side];
    return (helper->owner == caller->owner ||
            helper->owner == host[other_side(helper->side)]->owner->partner) &&
           (!helper->host == !caller->host || is_local_function(helper));
}

static void detect_extraction(Detector *self, const Relocation *relocation)
{
    Arena *arena = self->arena;
    Unit *helper = relocation->code.unit[AFTER];
    Unit *const host[2] = {holder_of(self, relocation, BEFORE), holder_of(self, relocation, AFTER)};
    const char *helper_text = shared_unit_text(self, helper);
    const char *source_text = shared_unit_text(self, host[BEFORE]);
    Finding *finding =
        are_in_one_class(helper, host)
            ? finding_add(self, EXTRACT_METHOD, "%s extracted from %s in class %s", helper_text, source_text,
                          unit_class_text(arena, is_local_function(helper) ? host[AFTER] : helper))
            : finding_add(self, EXTRACT_AND_MOVE_METHOD,
                          "%s extracted from %s in class %s & moved to class %s", helper_text, source_text,
                          unit_class_text(arena, host[BEFORE]), unit_class_text(arena, helper));
    subject_unit(self, finding, host[BEFORE]);
    subject_unit(self, finding, helper);
    locate_unit(self, finding, host[BEFORE], "source method declaration before extraction");
    locate_code(self, finding, relocation, BEFORE, "extracted code from source method declaration");
    locate_unit(self, finding, helper, "extracted method declaration");
    locate_code(self, finding, relocation, AFTER, "extracted code to extracted method declaration");
    locate_unit(self, finding, host[AFTER], "source method declaration after extraction");
    locate_calls(self, finding, relocation, "extracted method invocation");
    locate_rest(self, finding, relocation, "added statement in extracted method declaration");
}

static void detect_inlining(Detector *self, const Relocation *relocation)
{
    Arena *arena = self->arena;
    Unit *helper = relocation->code.unit[BEFORE];
    Unit *const host[2] = {holder_of(self, relocation, BEFORE), holder_of(self, relocation, AFTER)};
    const char *helper_text = shared_unit_text(self, helper);
    const char *target_text = shared_unit_text(self, host[AFTER]);
    const char *target_class = unit_class_text(arena, host[AFTER]);
    Finding *finding =
        are_in_one_class(helper, host)
            ? finding_add(self, INLINE_METHOD, "%s inlined to %s in class %s", helper_text, target_text,
                          target_class)
            : finding_add(self, MOVE_AND_INLINE_METHOD, "%s moved from class %s to class %s & inlined to %s",
                          helper_text, unit_class_text(arena, helper), target_class, target_text);
    subject_unit(self, finding, helper);
    subject_unit(self, finding, host[AFTER]);
    locate_unit(self, finding, helper, "inlined method declaration");
    locate_code(self, finding, relocation, BEFORE, "inlined code from inlined method declaration");
    locate_unit(self, finding, host[BEFORE], "target method declaration before inline");
    locate_calls(self, finding, relocation, "inlined method invocation");
    locate_rest(self, finding, relocation, "deleted statement in inlined method declaration");
    locate_unit(self, finding, host[AFTER], "target method declaration after inline");
    locate_code(self, finding, relocation, AFTER, "inlined code in target method declaration");
}

/* A function that is defined under an `if` or a `try` at the top of a file is the module's all the same. */
static bool stays_in_module(Arena *arena, const Relocation *relocation)
{
    const Side source = other_side(relocation->side);
    Unit *host = relocation->code.unit[source];
    if (host->kind != MEMBER_INITIALIZER || host->owner->type->kind != TYPE_MODULE)
        return false;
    FOR_EACH (pair, relocation->code.mapping->pairs)
        if (name_equal(unit_holding(arena, host, (*pair)->statement[source]->node)->name,
                       relocation->code.unit[relocation->side]->name))
            return true;
    return false;
}

static void detect_relocations(Detector *self, RelocationList relocations)
{
    FOR_EACH (relocation, relocations)
        if (!stays_in_module(self->arena, *relocation))
            ((*relocation)->side == AFTER ? detect_extraction : detect_inlining)(self, *relocation);
}

/* A property takes its getter and setter along. */
static void detect_moved_accessors(Detector *self, Unit *const property[2])
{
    const Node *values[2] = {unit_syntax(property[BEFORE])->body, unit_syntax(property[AFTER])->body};
    if (!values[BEFORE] || !values[AFTER] || values[BEFORE]->kind != NODE_CLASS_BODY)
        return;
    FOR_EACH_CHILD (old, values[BEFORE])
        FOR_EACH_CHILD (new, values[AFTER])
            if (node_is_accessor(old) && node_is_accessor(new) && name_equal(old->name, new->name))
                detect_move(self, (Unit *[]){unit_holding(self->arena, property[BEFORE], old),
                                             unit_holding(self->arena, property[AFTER], new)});
}

void detect_methods(Detector *self)
{
    FOR_EACH (each, self->comparison->changed_pairs) {
        const UnitPair *pair = *each;
        if (unit_is_callable(pair->code.unit[BEFORE]) && !pair->grouped)
            (pair->moved ? detect_move : detect_rename)(self, pair->code.unit);
        else if (pair->moved && pair->code.unit[BEFORE]->kind == MEMBER_FIELD)
            detect_moved_accessors(self, pair->code.unit);
        detect_relocations(self, pair->relocations);
        detect_relocations(self, pair->local_relocations);
    }
}
