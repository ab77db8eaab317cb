/* Finds merged and split variables, which mirror each other: where one side uses several variables, the
 * other passes a single one in their place, or reads their values from it. */
#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "match/variables/variable_steps.h"

enum {
    LIKE_NAME = 60
};

typedef struct GroupSearch {
    Scorer *scorer;
    CodePair *code;
    Side side; /* of the single variable */
    LIST(VariableGroup) groups;
    Table grouped; /* the many */
} GroupSearch;

/* A local or parameter that the other side does not have under its name, or NULL. */
static const Variable *lone_variable(const GroupSearch *self, Side side, const Term *term)
{
    const Variable *variable = term ? term_variable(term) : NULL;
    if (!variable || variable->kind == VARIABLE_FIELD || term->node->kind == NODE_VARIABLE ||
        !budget_spend(self->scorer->aligner.budget, self->code->variables.count))
        return NULL;
    const VariablePair *pair = variable_pair_of(self->code, side, variable);
    const Variable *partner = pair ? pair->binding[other_side(side)].variable : NULL;
    if (!partner)
        return variable;
    /* Without types, only the names can tell a rename from a split. */
    const bool may_be_part =
        !variable->type.text && name_likeness(partner->name, variable->name) >= LIKE_NAME;
    const bool kept = name_equal(partner->name, variable->name) ||
                      (name_equal(partner->type, variable->type) && !may_be_part);
    return kept ? NULL : variable;
}

static void add_member(GroupSearch *self, const Variable *one, const Variable *member)
{
    Arena *arena = self->scorer->arena;
    if (table_first(&self->grouped, pointer_key(member)))
        return;
    table_add(&self->grouped, arena, pointer_key(member), member);
    VariableGroup *group = NULL;
    FOR_EACH (each, self->groups)
        group = each->one.variable == one ? each : group;
    if (!group) {
        LIST_PUSH(arena, &self->groups,
                  (VariableGroup){.side = self->side, .one = {one, self->code->unit[self->side]}});
        group = &self->groups.items[self->groups.count - 1];
    }
    LIST_PUSH(arena, &group->many, (Binding){member, self->code->unit[other_side(self->side)]});
}

/* `street` became `address.street` or `address.getStreet()`. */
static void search_reads(GroupSearch *self, const Link *link)
{
    const Term *read = link->term[self->side];
    if ((read->kind != NODE_CALL && read->kind != NODE_FIELD_ACCESS) || read->size != 2)
        return;
    const Side other = other_side(self->side);
    const Variable *member = lone_variable(self, other, link->term[other]);
    const Variable *one = member ? lone_variable(self, self->side, term_child(read, ROLE_RECEIVER)) : NULL;
    if (one)
        add_member(self, one, member);
}

static bool has_argument(const Term *call, const Term *argument)
{
    FOR_EACH_SUBTERM (each, call)
        if (each->role == ROLE_ARGUMENT && each->hash == argument->hash)
            return true;
    return false;
}

/* `send(street, city)` became `send(address)`. */
static void search_arguments(GroupSearch *self, const Link *link)
{
    const Term *const *call = link->term;
    if (link->kind != LINK_KEPT || call[BEFORE]->hash == call[AFTER]->hash ||
        (call[BEFORE]->kind != NODE_CALL && call[BEFORE]->kind != NODE_NEW))
        return;
    VariableList lone[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH_SUBTERM (argument, call[side]) {
            if (argument->role != ROLE_ARGUMENT || has_argument(call[other_side(side)], argument))
                continue;
            const Variable *variable = lone_variable(self, side, argument);
            if (!variable)
                return;
            LIST_PUSH(self->scorer->arena, &lone[side], variable);
        }
    }
    const VariableList many = lone[other_side(self->side)];
    if (lone[self->side].count == 1 && many.count > 1)
        FOR_EACH (member, many)
            add_member(self, lone[self->side].items[0], *member);
}

static void unpair_variable(CodePair *code, Side side, const Variable *variable)
{
    uint32_t kept = 0;
    FOR_EACH (pair, code->variables)
        if (pair->binding[side].variable != variable)
            code->variables.items[kept++] = *pair;
    code->variables.count = kept;
}

/* The one of the many that carries on the single variable's name. NULL if none does, or if several do and
 * there are no types. */
static const Binding *heir_in(const VariableGroup *group)
{
    const Binding *heir = NULL;
    FOR_EACH (member, group->many) {
        if (name_likeness(member->variable->name, group->one.variable->name) < LIKE_NAME)
            continue;
        if (heir)
            return group->one.variable->type.text ? heir : NULL;
        heir = member;
    }
    return heir;
}

static bool mixes_locals_and_parameters(const VariableGroup *group)
{
    FOR_EACH (member, group->many)
        if ((member->variable->kind == VARIABLE_PARAMETER) !=
            (group->one.variable->kind == VARIABLE_PARAMETER))
            return true;
    return false;
}

static void settle_group(Arena *arena, CodePair *code, const VariableGroup *group)
{
    const Side side = group->side;
    /* What is grouped was not renamed. */
    unpair_variable(code, side, group->one.variable);
    FOR_EACH (member, group->many)
        unpair_variable(code, other_side(side), member->variable);
    LIST_PUSH(arena, &code->groups, *group);
}

/* Beside an heir, the rest of the many merely came or went. */
static void settle_rename(Arena *arena, CodePair *code, const VariableGroup *group, Binding heir)
{
    const Side side = group->side;
    if (variable_pair_of(code, side, group->one.variable) ||
        variable_pair_of(code, other_side(side), heir.variable))
        return;
    VariablePair pair = {0};
    pair.binding[side] = group->one;
    pair.binding[other_side(side)] = heir;
    LIST_PUSH(arena, &code->variables, pair);
}

void group_variables(Scorer *scorer, CodePair *code)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        GroupSearch search = {.scorer = scorer, .code = code, .side = side};
        FOR_EACH (pair, code->mapping->pairs) {
            if ((*pair)->likeness == 100)
                continue;
            FOR_EACH (link, (*pair)->links) {
                search_reads(&search, link);
                search_arguments(&search, link);
            }
        }
        FOR_EACH (group, search.groups) {
            if (group->many.count < 2 || mixes_locals_and_parameters(group))
                continue;
            const Binding *heir = heir_in(group);
            if (heir)
                settle_rename(scorer->arena, code, group, *heir);
            else
                settle_group(scorer->arena, code, group);
        }
    }
}
