/* Changes to a method's result, its list of parameters and what it throws. */
#include "detect/refactorings/families.h"

typedef struct Signature {
    Detector *detector;
    Unit *const *unit;
    const CodePair *code; /* where its variables are paired */
} Signature;

static const char *place(const Signature *self, Side side)
{
    return place_text(self->detector, self->unit[side]);
}

static void detect_result(const Signature *self)
{
    const Declaration *before = self->unit[BEFORE]->syntax;
    const Declaration *after = self->unit[AFTER]->syntax;
    if (!before->type_node || !after->type_node || name_equal(before->type, after->type))
        return;
    Finding *finding = finding_add(self->detector, CHANGE_RETURN_TYPE, "%s to %s %s", before->type.text,
                                   after->type.text, place(self, AFTER));
    locate_node(self->detector, finding, BEFORE, self->unit[BEFORE]->member, before->type_node,
                "original return type");
    locate_node(self->detector, finding, AFTER, self->unit[AFTER]->member, after->type_node,
                "changed return type");
    locate_methods(self->detector, finding, self->unit, "method declaration with changed return type");
    retyping_add(self->detector, finding,
                 (Retyping){.binding = {{.unit = self->unit[BEFORE]}, {.unit = self->unit[AFTER]}}});
}

static bool is_grouped(const CodePair *code, const Variable *variable)
{
    FOR_EACH (group, code->groups) {
        FOR_EACH (binding, group->many)
            if (binding->variable == variable)
                return true;
        if (group->one.variable == variable)
            return true;
    }
    return false;
}

static void detect_lone_parameters(const Signature *self, Side side)
{
    FOR_EACH (parameter, self->unit[side]->syntax->parameters) {
        const VariablePair *pair = variable_pair_of(self->code, side, *parameter);
        if ((pair && pair->binding[other_side(side)].variable->kind != VARIABLE_FIELD) ||
            is_grouped(self->code, *parameter))
            continue;
        const Binding binding = {*parameter, self->unit[side]};
        Finding *finding =
            finding_add(self->detector, side == AFTER ? ADD_PARAMETER : REMOVE_PARAMETER, "%s %s",
                        shared_variable_text(self->detector, binding), place(self, side));
        locate_variable(self->detector, finding, binding,
                        side == AFTER ? "added parameter" : "removed parameter");
        locate_methods(self->detector, finding, self->unit,
                       side == AFTER ? "method declaration with added parameter"
                                     : "method declaration with removed parameter");
        subject_variable(self->detector, finding, binding);
    }
}

static void detect_order(const Signature *self)
{
    Arena *arena = self->detector->arena;
    const VariableList before = self->unit[BEFORE]->syntax->parameters;
    const VariableList after = self->unit[AFTER]->syntax->parameters;
    bool reordered = false;
    const Node *previous = NULL;
    FOR_EACH (parameter, before) {
        const VariablePair *pair = variable_pair_of(self->code, BEFORE, *parameter);
        const Variable *partner = pair ? pair->binding[AFTER].variable : NULL;
        /* In lists that differ in length, a parameter with a new name may as well be a new one. */
        if (!partner || partner->kind != VARIABLE_PARAMETER ||
            (before.count != after.count && !name_equal(partner->name, (*parameter)->name)))
            continue;
        reordered |= previous && node_start(partner->node) < node_start(previous);
        previous = partner->node;
    }
    if (!reordered)
        return;
    TextList texts[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (parameter, self->unit[side]->syntax->parameters)
            LIST_PUSH(arena, &texts[side], variable_text(arena, (Binding){*parameter, self->unit[side]}));
    Finding *finding =
        finding_add(self->detector, REORDER_PARAMETER, "%s to %s %s", list_text(arena, texts[BEFORE]),
                    list_text(arena, texts[AFTER]), place(self, AFTER));
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (parameter, self->unit[side]->syntax->parameters)
            locate_variable(self->detector, finding, (Binding){*parameter, self->unit[side]},
                            side == BEFORE ? "original parameter declaration"
                                           : "reordered parameter declaration");
    locate_methods(self->detector, finding, self->unit, "method declaration with reordered parameters");
}

static NodeList thrown_only_by(const Signature *self, Side side)
{
    NodeList lone = {0};
    FOR_EACH (type, self->unit[side]->syntax->thrown) {
        bool shared = false;
        FOR_EACH (other, self->unit[other_side(side)]->syntax->thrown)
            shared |= name_equal((*type)->name, (*other)->name);
        if (!shared)
            LIST_PUSH(self->detector->arena, &lone, *type);
    }
    return lone;
}

static const char *types_text(Arena *arena, NodeList types)
{
    TextList texts = {0};
    FOR_EACH (type, types)
        LIST_PUSH(arena, &texts, (*type)->name.text);
    return types.count == 1 ? types.items[0]->name.text : list_text(arena, texts);
}

static void detect_thrown(const Signature *self)
{
    Detector *detector = self->detector;
    const NodeList lone[2] = {thrown_only_by(self, BEFORE), thrown_only_by(self, AFTER)};
    if (lone[BEFORE].count && lone[AFTER].count) {
        Finding *finding = finding_add(detector, CHANGE_THROWN_EXCEPTION_TYPE, "%s to %s %s",
                                       types_text(detector->arena, lone[BEFORE]),
                                       types_text(detector->arena, lone[AFTER]), place(self, AFTER));
        for (Side side = BEFORE; side <= AFTER; side++)
            FOR_EACH (type, lone[side])
                locate_node(detector, finding, side, self->unit[side]->member, *type,
                            side == BEFORE ? "original exception type" : "changed exception type");
        locate_methods(detector, finding, self->unit,
                       "method declaration with changed thrown exception type");
        return;
    }
    const Side side = lone[AFTER].count ? AFTER : BEFORE;
    FOR_EACH (type, lone[side]) {
        Finding *finding =
            finding_add(detector, side == AFTER ? ADD_THROWN_EXCEPTION_TYPE : REMOVE_THROWN_EXCEPTION_TYPE,
                        "%s %s", (*type)->name.text, place(self, side));
        locate_node(detector, finding, side, self->unit[side]->member, *type,
                    side == AFTER ? "added thrown exception type" : "removed thrown exception type");
        locate_methods(detector, finding, self->unit,
                       side == AFTER ? "method declaration with added thrown exception type"
                                     : "method declaration with removed thrown exception type");
    }
}

/* A record's constructor may leave its parameters unwritten, as they are the record's components. */
static bool is_compact(const Unit *unit)
{
    const Declaration *syntax = unit->syntax;
    return unit->kind == MEMBER_CONSTRUCTOR && syntax->body && syntax->body->tokens == syntax->name_token + 1;
}

static void detect_signature(Detector *detector, Unit *const unit[2], const CodePair *code)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        if (!unit_is_callable(unit[side]) || header_is_broken(unit[side]->syntax))
            return;
    const Signature self = {detector, unit, code};
    detect_result(&self);
    for (Side side = BEFORE; side <= AFTER; side++)
        if (!is_compact(unit[other_side(side)]))
            detect_lone_parameters(&self, side);
    detect_order(&self);
    detect_thrown(&self);
}

void detect_signatures(Detector *self)
{
    FOR_EACH (pair, self->comparison->changed_pairs)
        if ((*pair)->code.mapping && !(*pair)->grouped)
            detect_signature(self, (*pair)->code.unit, &(*pair)->code);
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (nested, (*code)->nested)
            detect_signature(self, (*nested)->code.unit, *code);
}
