#include "check/formula.h"

#include <glib.h>
#include <string.h>

enum {
    DEEPEST_FORMULA = 500
};

static bool names_agree(const Formulas *self, const Operation *a, const Operation *b)
{
    if (!a->name || !b->name || a->name == b->name)
        return a->name == b->name;
    if (a->kind == NODE_THIS)
        return a->side == b->side || !self->diff->other_object;
    const Form *old = (a->side == BEFORE ? a : b)->name;
    const Form *new = (a->side == BEFORE ? b : a)->name;
    if (a->side != b->side)
        return references_agree(self->diff, old, new) && !uses_reordered(self->diff, old, new);
    const Referent *one = a->name->referent;
    const Referent *other = b->name->referent;
    return name_equal(one->name, other->name) && one->target == other->target &&
           referents_agree(one, other) && referents_agree(other, one);
}

bool operations_agree(const Formulas *self, const Operation *a, const Operation *b)
{
    return a->kind == b->kind && a->label == b->label && a->roles == b->roles &&
           a->is_constant == b->is_constant && names_agree(self, a, b);
}

static Formula *intern(Formulas *self, Operation operation, Formula *const *operands, uint32_t count)
{
    Arena *arena = self->diff->arena;
    uint64_t key = hash_combine(operation.kind, operation.label);
    for (uint32_t i = 0; i < count; i++)
        key = hash_combine(key, operands[i]->id);
    const PointerList alike = table_all(&self->by_key, key);
    budget_spend(self->budget, 1 + alike.count / 8);
    FOR_EACH (each, alike) {
        Formula *known = *each;
        if (operations_agree(self, &known->operation, &operation)) {
            known->operation.effects |= operation.effects;
            return known;
        }
    }
    Formula *formula = arena_alloc(arena, sizeof *formula + count * sizeof(Formula *));
    *formula = (Formula){operation, ++self->count, .count = count};
    formula->is_literal =
        operation.kind != FORMULA_UNKNOWN && (!operation.name || operation.kind == NODE_NEW || !count);
    for (uint32_t i = 0; i < count; i++) {
        formula->operands[i] = operands[i];
        formula->depth = MAX(formula->depth, operands[i]->depth + 1);
        formula->is_literal &= operands[i]->is_literal;
    }
    if (formula->depth > DEEPEST_FORMULA)
        budget_spend(self->budget, UINT64_MAX);
    table_add(&self->by_key, arena, key, formula);
    return formula;
}

Formula *formula_unknown(Formulas *self, uint32_t number)
{
    return intern(self, (Operation){.kind = FORMULA_UNKNOWN, .label = number}, NULL, 0);
}

Formula *formula_truth(Formulas *self, bool value)
{
    const Operation literal = {
        .kind = NODE_BOOLEAN, .label = name_of(value ? "true" : "false").hash, .is_constant = true};
    return intern(self, literal, NULL, 0);
}

bool formula_is_never_null(const Formula *formula)
{
    const NodeKind kind = formula->operation.kind;
    return kind == NODE_STRING || kind == NODE_THIS || kind == NODE_CLASS_LITERAL ||
           (kind == FORMULA_OBJECT && !formula->operation.roles);
}

/* To Object, which leaves null as it is and makes nothing else null. */
static bool is_widened(const Formula *formula)
{
    return formula->operation.kind == NODE_CAST && formula->count == 1 &&
           formula->operation.label == name_of("Object").hash;
}

static Formula *equality(Formulas *self, Operation operation, Formula *a, Formula *b)
{
    if (is_widened(a) && b->operation.kind == NODE_NULL)
        a = a->operands[0];
    if (a->operation.is_constant && b->operation.is_constant)
        return formula_truth(self, a == b);
    if ((a->operation.kind == NODE_NULL && formula_is_never_null(b)) ||
        (b->operation.kind == NODE_NULL && formula_is_never_null(a)))
        return formula_truth(self, false);
    return intern(self, operation, a->id < b->id ? (Formula *[]){a, b} : (Formula *[]){b, a}, 2);
}

static bool is_integer(const Formula *formula)
{
    return formula->operation.kind == NODE_NUMBER && formula->operation.is_constant;
}

Formula *formula_of(Formulas *self, Operation operation, Formula *const *operands, uint32_t count)
{
    if (operation.kind != NODE_BINARY)
        return intern(self, operation, operands, count);
    Formula *left = operands[0];
    Formula *right = operands[1];
    if (operation.label == name_of("==").hash)
        return equality(self, operation, left, right);
    if (operation.label == name_of(">").hash || operation.label == name_of(">=").hash) {
        operation.label = name_of(operation.label == name_of(">").hash ? "<" : "<=").hash;
        left = operands[1];
        right = operands[0];
    }
    if (operation.label == name_of("<").hash && is_integer(left) && is_integer(right))
        return formula_truth(self, (int64_t)left->operation.label < (int64_t)right->operation.label);
    return intern(self, operation, (Formula *[]){left, right}, 2);
}

Formula *formula_is_null(Formulas *self, Formula *value)
{
    return equality(self, (Operation){.kind = NODE_BINARY, .label = name_of("==").hash}, value,
                    intern(self, (Operation){.kind = NODE_NULL, .is_constant = true}, NULL, 0));
}
