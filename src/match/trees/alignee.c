#include "match/trees/alignee.h"

#include <glib.h>

static void note_value(BoundValues *self, const Term *value)
{
    self->labels |= label_bits(value);
    self->kinds |= value->kind == NODE_CAST ? UINT64_MAX : 1ULL << value->kind % 64 | 1ULL << NODE_CAST;
    self->weight = MAX(self->weight, value->weight);
}

Alignee alignee_of(const Bindings *bindings, Side side, const Term *root)
{
    Alignee self = {.term = root, .labels = 1};
    FOR_EACH_TERM (term, root) {
        self.labels |= label_bit(term->label);
        self.words |= term_words(term);
        const Term *value = bound_term(bindings, side, term);
        if (!value)
            continue;
        self.bound |= term->labels;
        note_value(&self.values, value);
        const Term *deeper = bound_term(bindings, side, value);
        if (deeper)
            note_value(&self.values, deeper);
    }
    return self;
}
