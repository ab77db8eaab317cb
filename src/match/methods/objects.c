#include "match/methods/objects.h"

#include "match/pairs/signature.h"

#include <glib.h>

enum {
    MOST_STATEMENTS = 3,
    MOST_FIELDS = 4
};

typedef struct FieldsUsed {
    const Unit *fields[MOST_FIELDS]; /* one for each use; as on the new side, if they are there */
    uint32_t count;
    uint32_t lasting; /* of those, how many both sides have */
} FieldsUsed;

/* None if there are many. */
static FieldsUsed fields_used(const Comparison *self, const Unit *unit)
{
    FieldsUsed used = {0};
    FOR_EACH (statement, unit->body->statements) {
        FOR_EACH_TERM (term, statement->terms) {
            const bool bare = term->kind == NODE_NAME && !term_variable(term);
            const Unit *field = bare ? class_field(self, unit->owner, term->node->name) : NULL;
            if (!field)
                continue;
            if (used.count == MOST_FIELDS)
                return (FieldsUsed){0};
            used.lasting += field->pairs.count > 0;
            used.fields[used.count++] = field->pairs.count ? field->pairs.items[0]->code.unit[AFTER] : field;
        }
    }
    return used;
}

int sides_with_own_fields(Scorer *self, Unit *before, Unit *after)
{
    if (MAX(before->body->statements.count, after->body->statements.count) > MOST_STATEMENTS)
        return -1;
    const FieldsUsed old = fields_used(self->comparison, before);
    const FieldsUsed new = old.count ? fields_used(self->comparison, after) : old;
    for (uint32_t i = 0; i < old.count; i++)
        for (uint32_t j = 0; j < new.count; j++)
            if (old.fields[i] == new.fields[j])
                return -1;
    return new.count ? (old.lasting == old.count) + (new.lasting == new.count) : -1;
}

/* The one field of a short method that calls nothing, or NULL. */
static const Variable *accessed_field(const Comparison *self, const Unit *unit)
{
    if (unit->body->statements.count > MOST_STATEMENTS)
        return NULL;
    FOR_EACH (statement, unit->body->statements)
        if (term_holds_call(statement->terms))
            return NULL;
    const FieldsUsed used = fields_used(self, unit);
    return used.count == 1 ? unit_syntax((Unit *)used.fields[0])->field : NULL;
}

bool access_strangers(const Comparison *comparison, const Unit *before, const Unit *after)
{
    const Variable *old = accessed_field(comparison, before);
    return old && are_strangers(comparison, old, accessed_field(comparison, after));
}

/* The same for `van.size` as for `size`, and for `van` as for `this`, where `van` is the receiver. */
static uint64_t hash_as_own(const Term *term, const Variable *receiver)
{
    if (term->kind == NODE_THIS || (receiver && term_variable(term) == receiver))
        return 0;
    uint64_t hash = term->label;
    FOR_EACH_SUBTERM (child, term) {
        const uint64_t part = hash_as_own(child, receiver);
        if (part || child->role != ROLE_RECEIVER)
            hash = hash_combine(hash_combine(hash, child->role), part);
    }
    return hash;
}

uint32_t weight_kept_by_receiver(Scorer *self, Unit *before, Unit *after)
{
    const Variable *const receivers[2] = {parameter_for_this(self->comparison, before, after),
                                          parameter_for_this(self->comparison, after, before)};
    if ((!receivers[BEFORE] && !receivers[AFTER]) ||
        !budget_spend(self->aligner.budget, (uint64_t)before->body->weight + after->body->weight))
        return 0;
    Arena scratch = {0};
    HashList kept = {0};
    FOR_EACH (statement, after->body->statements)
        LIST_PUSH(&scratch, &kept, hash_as_own(statement->terms, receivers[AFTER]));
    kept = labels_sorted(kept);
    uint32_t weight = 0;
    FOR_EACH (statement, before->body->statements)
        if (labels_have(kept, hash_as_own(statement->terms, receivers[BEFORE])))
            weight += statement->terms->weight;
    arena_release(&scratch);
    return weight;
}
