#include "match/trees/alignee.h"

#include <glib.h>

enum {
    MOST_KEYED_TERMS = 512,
    MOST_KEYED_DEPTH = 2 * (MOST_VALUE_DEPTH + 1), /* each depth of binding looks two values deep */
};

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

typedef struct KeyWalk {
    const Habits *habits;
    const Bindings *bindings;
    Side side;
    uint64_t terms; /* counted before they are walked */
} KeyWalk;

/* A term's hash leaves out which names are variables, what those stand for, what is expected of names, and
 * how a string is spelled. */
static uint64_t key_of(KeyWalk *self, const Term *root, int depth)
{
    uint64_t key = root->hash;
    FOR_EACH_TERM (term, root) {
        const Term *value = bound_term(self->bindings, self->side, term);
        key += self->side == BEFORE ? habits_digest(self->habits, term->label) : 0;
        if (term->kind == NODE_STRING)
            key = hash_combine(key, term_words(term));
        if (term->is_variable)
            key = hash_combine(key, (uint64_t)(term - root));
        if (!value || depth == MOST_KEYED_DEPTH)
            continue;
        self->terms += value->size;
        if (self->terms <= MOST_KEYED_TERMS)
            key = hash_combine(key, key_of(self, value, depth + 1));
    }
    return key;
}

uint64_t alignee_key(Alignee *self, const Habits *habits, const Bindings *bindings, Side side)
{
    if (!self->has_key) {
        KeyWalk walk = {habits, self->bound ? bindings : NULL, side, self->term->size};
        const uint64_t key = key_of(&walk, self->term, 0);
        self->key = walk.terms <= MOST_KEYED_TERMS ? key : 0;
        self->has_key = true;
    }
    return self->key;
}
