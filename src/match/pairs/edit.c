#include "match/pairs/edit.h"

enum {
    MOST_SUBSTITUTIONS = 4
};

static void add_partners(MemberEdit *self, const CodePair *code)
{
    Arena *arena = self->aligner->arena;
    for (Side side = BEFORE; side <= AFTER && code->variables.count; side++) {
        table_reserve(&self->partners[side], arena, self->partners[side].used + code->variables.count);
        FOR_EACH (pair, code->variables)
            table_add(&self->partners[side], arena, pointer_key(pair->binding[side].variable),
                      pair->binding[other_side(side)].variable);
    }
}

/* In the member's own mapping: one or none. */
static PointerList own_pairs(const MemberEdit *self, Side side, const Statement *statement)
{
    const Mapping *mapping = self->pair->code.mapping;
    const Body *body = mapping->body[side];
    if (!statement || statement->index >= body->statements.count ||
        statement != &body->statements.items[statement->index])
        return (PointerList){0};
    StatementPair **pair = &mapping->pair_of[side][statement->index];
    return (PointerList){.items = (void **)pair, .count = *pair != NULL};
}

static void add_relocated(MemberEdit *self, Side side, const StatementPair *pair)
{
    const uint64_t key = pointer_key(pair->statement[side]);
    const PointerList own = own_pairs(self, side, pair->statement[side]);
    if (own.count && !table_first(&self->pairs[side], key))
        table_add(&self->pairs[side], self->aligner->arena, key, own.items[0]);
    table_add(&self->pairs[side], self->aligner->arena, key, pair);
}

PointerList edit_pairs_of(const MemberEdit *self, Side side, const Statement *statement)
{
    const PointerList all = table_all(&self->pairs[side], pointer_key(statement));
    return all.count ? all : own_pairs(self, side, statement);
}

const StatementPair *edit_pair_of(const MemberEdit *self, Side side, const Statement *statement)
{
    const PointerList pairs = edit_pairs_of(self, side, statement);
    const StatementPair *best = NULL;
    FOR_EACH (each, pairs) {
        const StatementPair *pair = *each;
        if (!best || (best->partial == pair->partial ? pair->likeness > best->likeness : best->partial))
            best = pair;
    }
    return best;
}

static void add_changed(MemberEdit *self, const CodePair *code, Side side)
{
    Arena *arena = self->aligner->arena;
    FOR_EACH (statement, code->mapping->body[side]->statements) {
        const StatementPair *pair = edit_pair_of(self, side, statement);
        if (pair && pair->likeness == 100)
            continue;
        LIST_PUSH(arena, &self->changed[side], (ChangedStatement){statement, code->unit[side], pair});
        const Variable *variable = statement_variable(statement);
        if (variable && variable->initializer && !table_first(&self->partners[side], pointer_key(variable)))
            table_add(&self->values[side], arena, pointer_key(variable), statement_value(statement));
    }
}

static void add_arguments(MemberEdit *self, const Relocation *relocation)
{
    const Side side = relocation->side;
    FOR_EACH (parameter, relocation->code.unit[side]->syntax->parameters) {
        const uint64_t key = pointer_key(*parameter);
        const Term *argument = table_first(&relocation->code.mapping->bindings.of[side], key);
        if (argument)
            table_add(&self->values[side], self->aligner->arena, key, argument);
    }
}

MemberEdit *edit_of(const Comparison *comparison, Aligner *aligner, UnitPair *pair)
{
    MemberEdit *self = ARENA_NEW(aligner->arena, MemberEdit);
    *self = (MemberEdit){.comparison = comparison, .aligner = aligner, .pair = pair};
    add_partners(self, &pair->code);
    FOR_EACH (relocation, pair->relocations) {
        add_partners(self, &(*relocation)->code);
        FOR_EACH (each, (*relocation)->code.mapping->pairs)
            for (Side side = BEFORE; side <= AFTER; side++)
                add_relocated(self, side, *each);
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        add_changed(self, &pair->code, side);
    Table seen = {0};
    FOR_EACH (each, pair->relocations) {
        const Relocation *relocation = *each;
        const uint64_t helper = pointer_key(relocation->code.unit[relocation->side]);
        if (!table_first(&seen, helper))
            add_changed(self, &relocation->code, relocation->side);
        table_add(&seen, aligner->arena, helper, relocation);
        add_arguments(self, relocation);
    }
    return self;
}

Unit *edit_unit_of(const MemberEdit *self, Side side, const Statement *statement)
{
    FOR_EACH (relocation, self->pair->relocations)
        if (node_contains((*relocation)->code.unit[side]->syntax->node, statement->node))
            return (*relocation)->code.unit[side];
    return self->pair->code.unit[side];
}

void edit_add_value(const MemberEdit *self, Side side, Binding binding, const StatementPair *use)
{
    Arena *arena = self->aligner->arena;
    CodePair *code = &self->pair->code;
    NamedValue value = {.side = side, .binding = binding};
    for (Side each = BEFORE; each <= AFTER; each++)
        value.unit[each] = edit_unit_of(self, each, use->statement[each]);
    for (uint32_t i = code->values.count; i-- > 0;) { /* a variable's uses mostly come in a row */
        NamedValue *known = &code->values.items[i];
        if (known->binding.variable == binding.variable && known->unit[BEFORE] == value.unit[BEFORE] &&
            known->unit[AFTER] == value.unit[AFTER]) {
            LIST_PUSH(arena, &known->uses, use);
            return;
        }
    }
    if (!budget_spend(self->aligner->budget, code->values.count))
        return;
    LIST_PUSH(arena, &value.uses, use);
    LIST_PUSH(arena, &code->values, value);
}

CodeSite changed_site(const ChangedStatement *self)
{
    const Node *node = self->statement->node;
    return (CodeSite){self->unit, node->kind == NODE_VARIABLE ? node->parent : node, self->statement};
}

const Statement *changed_partner(const ChangedStatement *self)
{
    return self->pair ? self->pair->statement[other_side(self->unit->side)] : NULL;
}

const Term *changed_linked(const ChangedStatement *self, const Term *term)
{
    const Side side = self->unit->side;
    if (self->pair)
        FOR_EACH (link, self->pair->links)
            if (link->term[side] == term)
                return link->term[other_side(side)];
    return NULL;
}

bool edit_are_partners(const MemberEdit *self, const Term *before, const Term *after)
{
    const Variable *const variables[2] = {term_variable(before), term_variable(after)};
    const Side side = variables[BEFORE] ? BEFORE : AFTER;
    if (!variables[side])
        return false;
    const PointerList partners = table_all(&self->partners[side], pointer_key(variables[side]));
    FOR_EACH (partner, partners)
        if (((const Variable *)*partner)->name.hash == (side == BEFORE ? after : before)->label)
            return true;
    return false;
}

/* What `new` creates is known by its class, whatever its type arguments. */
static uint64_t label_of(const Term *term)
{
    const Node *parent = term->node->parent;
    return term->kind == NODE_TYPE && parent->kind == NODE_NEW ? parent->name.hash : term->label;
}

static bool named_alike(const MemberEdit *self, const Term *before, const Term *after)
{
    return label_of(before) == label_of(after) ||
           was_renamed(self->comparison, label_of(before), label_of(after));
}

static bool same(const MemberEdit *self, const Term *before, const Term *after, int substitutions);

static bool same_children(const MemberEdit *self, const Term *before, const Term *after, int substitutions)
{
    const Term *other = after + 1;
    FOR_EACH_SUBTERM (child, before) {
        if (other >= after + after->size || child->role != other->role ||
            !same(self, child, other, substitutions))
            return false;
        other += other->size;
    }
    return other == after + after->size;
}

/* What a variable stands for: a helper that is called several times has several arguments. */
static PointerList readings(const MemberEdit *self, Side side, const Term *term)
{
    const Variable *variable = term_variable(term);
    return variable ? table_all(&self->values[side], pointer_key(variable)) : (PointerList){0};
}

static bool same(const MemberEdit *self, const Term *before, const Term *after, int substitutions)
{
    if (before->hash == after->hash)
        return true;
    if (!budget_spend(self->aligner->budget, 1))
        return false;
    if (before->kind == after->kind) {
        if (before->kind == NODE_NAME && edit_are_partners(self, before, after))
            return true;
        if (named_alike(self, before, after) && same_children(self, before, after, substitutions))
            return true;
    } else if (before->kind == NODE_CAST || after->kind == NODE_CAST) {
        const Term *operand = term_child(before->kind == NODE_CAST ? before : after, ROLE_OPERAND);
        if (operand && (before->kind == NODE_CAST ? same(self, operand, after, substitutions)
                                                  : same(self, before, operand, substitutions)))
            return true;
    }
    for (Side side = BEFORE; side <= AFTER && substitutions < MOST_SUBSTITUTIONS; side++) {
        const PointerList values = readings(self, side, side == BEFORE ? before : after);
        FOR_EACH (value, values)
            if (same(self, side == BEFORE ? *value : before, side == AFTER ? *value : after,
                     substitutions + 1))
                return true;
    }
    return false;
}

bool edit_same(const MemberEdit *self, const Term *before, const Term *after)
{
    return same(self, before, after, 0);
}

bool edit_same_from(const MemberEdit *self, Side side, const Term *term, const Term *other)
{
    return side == BEFORE ? same(self, term, other, 0) : same(self, other, term, 0);
}
