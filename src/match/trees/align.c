/* A tree edit distance in which children keep their order and role, and either tree may wrap the other.
 * Values are weight kept, on both sides together, in hundredths.
 *
 * Most values matter only if they pass one that is known already, the `bar`. A function that is given one is
 * exact above it, and else may return anything that does not pass it. */
#include "match/trees/align.h"

#include "match/trees/words.h"

#include <glib.h>
#include <string.h>

enum {
    FULL = 100,
    WRAP_COST = 60,
    IN_PLACE_LIKENESS = 40, /* of a name or a literal, and whatever takes its place */
    BOUND_LIKENESS = 64,    /* what a variable's value must reach to stand for an expression */
    LEAST_USUAL_CEILING = 60,
    MOST_VALUE_DEPTH = 2, /* of values that are aligned within values */
    MOST_CELLS = 1 << 16,
    MOST_BOUND_CELLS = 1 << 12, /* for a value, which is met again at each use of its variable */
    /* A table, and the rows of its child alignments, for each depth of binding. */
    SCRATCH_CELLS = MOST_CELLS * 8 * (MOST_VALUE_DEPTH + 1),
    LONG_LIST = 32, /* of children. In two such lists, only equal children pair far from their places */
    BAND = 4,
    UNKNOWN = -1,
};

typedef struct Alignment {
    Aligner *aligner;
    const Bindings *bindings;
    const Term *root[2];
    int32_t *values;   /* for each pair of terms: its value; UNKNOWN; or UNKNOWN less a bar that it missed */
    uint64_t bound[2]; /* the `labels` of the variables that stand for something */
    int depth;
} Alignment;

static int likeness(Alignment *self, int bar);
static inline int32_t best_value(const Alignment *self, const Term *a, const Term *b, int32_t bar);
static int ends_likeness(const Term *a, const Term *b);

void aligner_init(Aligner *self, Arena *arena, Budget *budget)
{
    static const Habits none;
    *self = (Aligner){.arena = arena, .budget = budget, .habits = &none};
}

static int32_t *scratch_take(Aligner *self, size_t count)
{
    /* One buffer a thread: a fresh mapping for each change would cost more than most changes do. */
    static GPrivate buffer = G_PRIVATE_INIT(g_free);
    if (!self->scratch)
        self->scratch = g_private_get(&buffer);
    if (!self->scratch) {
        self->scratch = g_new(int32_t, SCRATCH_CELLS);
        g_private_set(&buffer, self->scratch);
    }
    g_assert(self->scratch_used + count <= SCRATCH_CELLS);
    self->scratch_used += count;
    return self->scratch + self->scratch_used - count;
}

static bool is_loop(NodeKind kind)
{
    return kind == NODE_WHILE || kind == NODE_DO || kind == NODE_FOR || kind == NODE_FOR_EACH;
}

static bool is_accessor(const Term *term)
{
    return term->kind == NODE_NAME || term->kind == NODE_FIELD_ACCESS || term->kind == NODE_CALL ||
           term->kind == NODE_METHOD_REFERENCE;
}

/* Whether the children of the two are worth aligning. */
static bool are_akin(const Term *a, const Term *b)
{
    if (a->kind == b->kind || (is_loop(a->kind) && is_loop(b->kind)))
        return true;
    if (a->size == 1 || b->size == 1)
        return is_accessor(a) && is_accessor(b) && (term_words(a) & term_words(b));
    return (is_accessor(a) || a->kind == NODE_NEW) && (is_accessor(b) || b->kind == NODE_NEW);
}

/* Of two unequal labels, whose terms are of one kind and whose words are that alike. */
static int like_kind_likeness(NodeKind kind, int words)
{
    switch (kind) {
    case NODE_NAME:
        return 45 + words * 4 / 10;
    case NODE_CALL:
    case NODE_METHOD_REFERENCE:
        return 15 + words * 6 / 10;
    default:
        return 30 + words / 2;
    }
}

static int other_kind_likeness(int words)
{
    return 10 + words * 7 / 10;
}

static int label_likeness(const Alignment *self, const Term *a, const Term *b)
{
    if (a->label == b->label)
        return a->kind == b->kind ? FULL : 85;
    const Habits *habits = self->aligner->habits;
    const int expected = habits_opposites(habits, BEFORE, a->label) & label_bit(b->label)
                             ? habits_likeness(habits, a->label, b->label)
                             : 0;
    if (expected)
        return expected;
    const int words = words_likeness(term_words(a), term_words(b));
    if (a->kind != b->kind)
        return other_kind_likeness(words);
    return like_kind_likeness(a->kind, words) - (a->is_variable != b->is_variable ? 10 : 0);
}

static Alignment alignment_of(Aligner *aligner, const Bindings *bindings, const Term *a, const Term *b,
                              int depth)
{
    Alignment self = {.aligner = aligner, .bindings = bindings, .root = {a, b}, .depth = depth};
    for (Side side = BEFORE; side <= AFTER && bindings && (uint64_t)a->size * b->size <= MOST_CELLS; side++)
        FOR_EACH_TERM (term, self.root[side])
            self.bound[side] |= bound_term(bindings, side, term) ? term->labels : 0;
    return self;
}

/* An argument may be a variable that in turn stands for a value. */
static const Term *value_for(const Alignment *self, Side side, const Term *term, const Term *opposite)
{
    const Term *value = term->labels & self->bound[side] ? bound_term(self->bindings, side, term) : NULL;
    const Term *deeper = value ? bound_term(self->bindings, side, value) : NULL;
    return deeper && (opposite->size > 1 || deeper->hash == opposite->hash) ? deeper : value;
}

static bool outweighs(const Term *term, uint32_t weight)
{
    return term->weight >= 2 * weight + 8;
}

static int value_likeness(const Alignment *self, const Term *a, const Term *b)
{
    if (a->hash == b->hash)
        return FULL;
    const bool comparable = (a->labels & b->labels) && !outweighs(a, b->weight) && !outweighs(b, a->weight);
    if (!comparable || self->depth >= MOST_VALUE_DEPTH ||
        (a->kind != b->kind && a->kind != NODE_CAST && b->kind != NODE_CAST))
        return 0;
    if ((uint64_t)a->size * b->size > MOST_BOUND_CELLS)
        return budget_spend(self->aligner->budget, a->size) ? ends_likeness(a, b) : 0;
    Alignment inner = alignment_of(self->aligner, self->bindings, a, b, self->depth + 1);
    return likeness(&inner, BOUND_LIKENESS - 1);
}

static int32_t bound_value(const Alignment *self, const Term *a, const Term *b)
{
    const Term *value_a = value_for(self, BEFORE, a, b);
    const Term *value_b = value_for(self, AFTER, b, a);
    int best = value_a ? value_likeness(self, value_a, b) : 0;
    if (value_b) {
        const int after_only = value_likeness(self, a, value_b);
        const int both = value_a ? value_likeness(self, value_a, value_b) - 10 : 0;
        best = MAX(best, MAX(after_only, both));
    }
    return best >= BOUND_LIKENESS ? (int32_t)(a->weight + b->weight) * (best - 2) : 0;
}

static uint32_t child_count(const Term *term)
{
    uint32_t count = 0;
    FOR_EACH_SUBTERM (child, term)
        count++;
    return count;
}

/* A term has at most one link, so a small tree can keep only so much of a large one, unless it has a variable
 * that stands for more. */
static int32_t most_value(const Alignment *self, const Term *a, const Term *b)
{
    const uint32_t of_a =
        b->labels & self->bound[AFTER] ? a->weight : MIN(a->weight, HEAVIEST_TERM * b->size);
    const uint32_t of_b =
        a->labels & self->bound[BEFORE] ? b->weight : MIN(b->weight, HEAVIEST_TERM * a->size);
    return (int32_t)(of_a + of_b) * FULL;
}

static int32_t children_value(const Term *term)
{
    return (int32_t)(term->weight - term->own_weight) * FULL;
}

/* Fills a table of the best value for each prefix of a's children and of b's. The bar is for its last cell.
 * The caller frees it. */
static const int32_t *align_children(const Alignment *self, const Term *a, const Term *b, int32_t bar,
                                     size_t *cells)
{
    const size_t width = child_count(b) + 1;
    const size_t height = child_count(a) + 1;
    *cells = height * width;
    const size_t band =
        MIN(width, height) > LONG_LIST ? BAND + MAX(width, height) - MIN(width, height) : *cells;
    int32_t *table = scratch_take(self->aligner, *cells);
    memset(table, 0, width * sizeof *table);
    int32_t *cell = table + width;
    size_t row = 0;
    int32_t row_bar = bar - children_value(a) - children_value(b);
    FOR_EACH_SUBTERM (child_a, a) {
        *cell++ = 0;
        row_bar += (int32_t)child_a->weight * FULL;
        int32_t cell_bar = row_bar; /* what the children after these two cannot make up for */
        size_t column = 0;
        FOR_EACH_SUBTERM (child_b, b) {
            const int32_t earlier = *(cell - width - 1), unpaired = MAX(*(cell - width), cell[-1]);
            cell_bar += (int32_t)child_b->weight * FULL;
            const int32_t to_pass = MAX(unpaired, cell_bar) - earlier;
            const bool near = column + band >= row && column <= row + band;
            const bool may_gain = (near || child_a->hash == child_b->hash) &&
                                  child_a->role == child_b->role &&
                                  most_value(self, child_a, child_b) > to_pass;
            const int32_t paired = may_gain ? earlier + best_value(self, child_a, child_b, to_pass) : 0;
            *cell++ = MAX(paired, unpaired);
            column++;
        }
        row++;
    }
    return table;
}

static int32_t own_value(const Alignment *self, const Term *a, const Term *b)
{
    return (a->own_weight + b->own_weight) * label_likeness(self, a, b);
}

/* The value of linking these two themselves. */
static int32_t direct_value(const Alignment *self, const Term *a, const Term *b, int32_t bar)
{
    if (!are_akin(a, b)) {
        /* A name or a literal often takes an expression's place. */
        const bool simple = (a->size == 1 || b->size == 1) && a->kind >= NODE_NAME && b->kind >= NODE_NAME;
        return simple ? IN_PLACE_LIKENESS * 2 * MIN(a->own_weight, b->own_weight) : 1;
    }
    int32_t value = own_value(self, a, b);
    if (a->size > 1 && b->size > 1 && value + children_value(a) + children_value(b) > bar) {
        size_t cells = 0;
        const int32_t *table = align_children(self, a, b, bar - value, &cells);
        value += table[cells - 1];
        self->aligner->scratch_used -= cells;
    }
    return value;
}

/* What leaving out `outer` adds. An argument that only gains or loses its name is the same argument. */
static int32_t unwrapping_gain(const Term *outer, const Term *opposite)
{
    const bool only_names = outer->kind == NODE_NAMED_ARGUMENT && opposite->kind != NODE_NAMED_ARGUMENT;
    return (only_names ? outer->own_weight * FULL : 0) - WRAP_COST;
}

/* The best value with one side's root left out, if it exceeds `best`; `inner` then gets the pair that gives
 * it. */
static int32_t wrapped_value(const Alignment *self, const Term *a, const Term *b, int32_t best,
                             const Term *inner[2])
{
    const Term *const terms[2] = {a, b};
#pragma GCC unroll 2 /* so that no step asks which side it is on */
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Term *whole = terms[other_side(side)];
        const int32_t gain = unwrapping_gain(terms[side], whole);
        const bool carries = terms[side]->kind < NODE_NAME || terms[side]->kind == NODE_ASSIGN || gain > 0;
        if (!carries && !(a->labels & b->labels))
            continue;
        FOR_EACH_SUBTERM (child, terms[side]) {
            const Term *const pair[2] = {side == BEFORE ? child : a, side == AFTER ? child : b};
            if ((!(child->labels & whole->labels) && !carries) ||
                most_value(self, pair[BEFORE], pair[AFTER]) + gain <= best)
                continue;
            const int32_t value = best_value(self, pair[BEFORE], pair[AFTER], best - gain) + gain;
            if (value > best) {
                best = value;
                memcpy((void *)inner, (const void *)pair, sizeof pair);
            }
        }
    }
    return best;
}

static int32_t unequal_value(const Alignment *self, const Term *a, const Term *b, int32_t bar)
{
    const Term *inner[2];
    const int32_t direct = direct_value(self, a, b, bar);
    const bool may_be_bound = (a->is_variable && (a->labels & self->bound[BEFORE])) ||
                              (b->is_variable && (b->labels & self->bound[AFTER]));
    const int32_t bound = may_be_bound ? bound_value(self, a, b) : 0;
    const int32_t best = MAX(bar, MAX(direct, bound));
    return a->size + b->size > 2 ? wrapped_value(self, a, b, best, inner) : best;
}

static inline int32_t best_value(const Alignment *self, const Term *a, const Term *b, int32_t bar)
{
    if (a->hash == b->hash)
        return (int32_t)(a->weight + b->weight) * FULL;
    int32_t *value =
        &self->values[(a - self->root[BEFORE]) * self->root[AFTER]->size + (b - self->root[AFTER])];
    if (*value > UNKNOWN)
        return *value;
    if (*value < UNKNOWN && UNKNOWN - *value <= bar)
        return 0;
    /* A second try has no bar, so that there is no third. */
    bar = *value == UNKNOWN ? MAX(bar, 0) : 0;
    const int32_t found = unequal_value(self, a, b, bar);
    *value = found > bar ? found : UNKNOWN - bar;
    return found;
}

static bool alignment_open(Alignment *self)
{
    const size_t cells = (size_t)self->root[BEFORE]->size * self->root[AFTER]->size;
    if (cells > MOST_CELLS || !budget_spend(self->aligner->budget, cells))
        return false;
    self->values = memset(scratch_take(self->aligner, cells), UNKNOWN, cells * sizeof(int32_t));
    return true;
}

static void alignment_close(const Alignment *self)
{
    self->aligner->scratch_used = (size_t)(self->values - self->aligner->scratch);
}

/* For terms too large to align: what stands at the same distance from their starts or their ends. */
static int ends_likeness(const Term *a, const Term *b)
{
    const uint32_t shorter = MIN(a->size, b->size);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shorter; i++)
        kept += a[i].label == b[i].label || a[a->size - shorter + i].label == b[b->size - shorter + i].label;
    return (int)(2 * (uint64_t)kept * (FULL - 1) / (a->size + b->size));
}

static int likeness(Alignment *self, int bar)
{
    const Term *a = self->root[BEFORE], *b = self->root[AFTER];
    if (!alignment_open(self))
        return ends_likeness(a, b);
    const int32_t weight = (int32_t)(a->weight + b->weight);
    const int32_t value = best_value(self, a, b, (bar + 1) * weight - 1);
    alignment_close(self);
    return MIN(FULL - 1, value / weight);
}

int alignees_likeness(Aligner *self, const Bindings *bindings, const Alignee *before, const Alignee *after,
                      int bar)
{
    if (before->term->hash == after->term->hash)
        return FULL;
    Alignment alignment = {self, bindings, .root = {before->term, after->term},
                           .bound = {before->bound, after->bound}};
    return likeness(&alignment, bar);
}

/* The most that the term itself can score against any of the other's. */
static int term_ceiling(const Habits *habits, Side side, const Term *term, const Alignee *own,
                        const Alignee *other)
{
    const bool may_stand_for_one = term->is_variable && (term->labels & own->bound) &&
                                   (own->values.labels & (other->labels | other->values.labels));
    if (((label_bit(term->label) | habits_opposites(habits, side, term->label)) & other->labels) ||
        may_stand_for_one || term->kind == NODE_NAMED_ARGUMENT)
        return FULL;
    const int words = words_likeness(term_words(term), term_words(term) & other->words);
    const int akin = MAX(like_kind_likeness(term->kind, words), other_kind_likeness(words));
    return MAX(akin, IN_PLACE_LIKENESS);
}

/* The most that one side can keep, wherever its terms are put. */
static uint64_t side_ceiling(const Habits *habits, Side side, const Alignee *own, const Alignee *other)
{
    const BoundValues *values = &other->values;
    uint64_t sum = 0;
    for (const Term *term = own->term; term < own->term + own->term->size;) {
        const bool may_be_value = (label_bits(term) & values->labels) &&
                                  (values->kinds >> term->kind % 64 & 1) && !outweighs(term, values->weight);
        sum += may_be_value
                   ? (uint64_t)term->weight * FULL
                   : (uint64_t)term->own_weight * (uint64_t)term_ceiling(habits, side, term, own, other);
        term += may_be_value ? term->size : 1;
    }
    return sum;
}

int alignees_ceiling(Aligner *self, const Alignee *before, const Alignee *after)
{
    const Term *a = before->term, *b = after->term;
    if (a->hash == b->hash)
        return FULL;
    if ((uint64_t)a->size * b->size > MOST_CELLS || !budget_spend(self->budget, a->size + b->size))
        return FULL - 1;
    const uint64_t value =
        side_ceiling(self->habits, BEFORE, before, after) + side_ceiling(self->habits, AFTER, after, before);
    return MIN(FULL - 1, (int)(value / (a->weight + b->weight)));
}

int align_likeness_above(Aligner *self, const Bindings *bindings, const Term *before, const Term *after,
                         int bar)
{
    if (before->hash == after->hash)
        return FULL;
    const Alignee of[2] = {alignee_of(bindings, BEFORE, before), alignee_of(bindings, AFTER, after)};
    if (bar >= LEAST_USUAL_CEILING && alignees_ceiling(self, &of[BEFORE], &of[AFTER]) <= bar)
        return 0;
    return alignees_likeness(self, bindings, &of[BEFORE], &of[AFTER], bar);
}

int align_likeness(Aligner *self, const Bindings *bindings, const Term *before, const Term *after)
{
    if (before->hash == after->hash)
        return FULL;
    Alignment alignment = alignment_of(self, bindings, before, after, 0);
    return likeness(&alignment, 0);
}

int align_likeness_from(Aligner *self, const Bindings *bindings, Side side, const Term *own,
                        const Term *other)
{
    return side == BEFORE ? align_likeness(self, bindings, own, other)
                          : align_likeness(self, bindings, other, own);
}

static Link link_of(const Term *a, const Term *b)
{
    const LinkKind same_kind = a->label == b->label ? LINK_KEPT : LINK_CHANGED;
    return (Link){{a, b}, a->kind == b->kind ? same_kind : LINK_REPLACED};
}

static void link_equal(LinkList *out, Arena *arena, const Term *a, const Term *b)
{
    for (uint32_t i = 0; i < MIN(a->size, b->size); i++)
        LIST_PUSH(arena, out, (Link){{a + i, b + i}, LINK_KEPT});
}

static void trace(LinkList *out, const Alignment *self, const Term *a, const Term *b);

/* `value` is that of the two lists. */
static void trace_children(LinkList *out, const Alignment *self, const Term *a, const Term *b, int32_t value)
{
    Arena scratch = {0};
    LIST(const Term *) children[2] = {{0}, {0}};
    FOR_EACH_SUBTERM (child, a)
        LIST_PUSH(&scratch, &children[BEFORE], child);
    FOR_EACH_SUBTERM (child, b)
        LIST_PUSH(&scratch, &children[AFTER], child);

    size_t cells = 0;
    const int32_t *table = align_children(self, a, b, value - 1, &cells);
    const size_t width = children[AFTER].count + 1;
    LinkList pairs = {0};
    for (size_t i = children[BEFORE].count, j = children[AFTER].count; i > 0 && j > 0;) {
        const int32_t here = table[i * width + j];
        if (here == table[(i - 1) * width + j])
            i--;
        else if (here == table[i * width + j - 1])
            j--;
        else
            LIST_PUSH(&scratch, &pairs,
                      (Link){.term = {children[BEFORE].items[--i], children[AFTER].items[--j]}});
    }
    self->aligner->scratch_used -= cells;
    for (uint32_t i = pairs.count; i > 0; i--)
        trace(out, self, pairs.items[i - 1].term[BEFORE], pairs.items[i - 1].term[AFTER]);
    arena_release(&scratch);
}

static void trace(LinkList *out, const Alignment *self, const Term *a, const Term *b)
{
    Arena *arena = self->aligner->arena;
    if (a->hash == b->hash) {
        link_equal(out, arena, a, b);
        return;
    }
    const int32_t value = best_value(self, a, b, 0);
    const Term *inner[2] = {NULL, NULL};
    if (value == bound_value(self, a, b)) {
        LIST_PUSH(arena, out, (Link){{a, b}, LINK_BOUND});
    } else if (value != direct_value(self, a, b, value - 1) &&
               wrapped_value(self, a, b, value - 1, inner) == value) {
        trace(out, self, inner[BEFORE], inner[AFTER]);
    } else {
        LIST_PUSH(arena, out, link_of(a, b));
        if (are_akin(a, b) && a->size > 1 && b->size > 1)
            trace_children(out, self, a, b, value - own_value(self, a, b));
    }
}

static bool add_links(LinkList *out, Aligner *aligner, const Bindings *bindings, const Term *a,
                      const Term *b);

/* The child that is most of the term, as the receiver of a long chain is; else NULL. */
static const Term *main_child(const Term *term)
{
    FOR_EACH_SUBTERM (child, term)
        if (child->size > term->size / 2)
            return child;
    return NULL;
}

/* Of all that is not in its main child. */
static uint64_t outer_hash(const Term *term)
{
    uint64_t hash = term->label;
    FOR_EACH_SUBTERM (child, term)
        hash = child->size > term->size / 2 ? hash : hash_combine(hash, child->hash);
    return hash;
}

/* What `outer` holds in the place of `other`, if it only adds a call or an operand to it; else NULL. */
static const Term *unwrapped(const Term *outer, const Term *other)
{
    const Term *inner = main_child(outer);
    const Term *opposite = main_child(other);
    if (!inner || (opposite && (inner->hash == opposite->hash || outer_hash(outer) == outer_hash(other))))
        return NULL;
    return inner->size + outer->size > 2 * other->size ? inner : NULL;
}

/* For terms too large to align: their children pair in order. Where one has more, or is wrapped in more, that
 * is taken to start at the first difference. */
static bool link_in_order(LinkList *out, Alignment self)
{
    const Term *a = self.root[BEFORE];
    const Term *b = self.root[AFTER];
    if (!budget_spend(self.aligner->budget, 1 + child_count(a) + child_count(b)))
        return false;
    const Side larger = a->size > b->size ? BEFORE : AFTER;
    const Term *inner = unwrapped(self.root[larger], self.root[other_side(larger)]);
    if (inner) {
        self.root[larger] = inner;
        return add_links(out, self.aligner, self.bindings, self.root[BEFORE], self.root[AFTER]);
    }
    LIST_PUSH(self.aligner->arena, out, link_of(a, b));
    int64_t surplus = (int64_t)child_count(a) - child_count(b);
    for (const Term *old = a + 1, *new = b + 1; term_within(a, old) && term_within(b, new);) {
        const int skipped = old->hash == new->hash ? 0 : ORDER(surplus, 0);
        if (!skipped && old->role == new->role && !add_links(out, self.aligner, self.bindings, old, new))
            return false;
        old += skipped >= 0 ? old->size : 0;
        new += skipped <= 0 ? new->size : 0;
        surplus -= skipped;
    }
    return true;
}

/* Returns false if the budget runs out. */
static bool add_links(LinkList *out, Aligner *aligner, const Bindings *bindings, const Term *a, const Term *b)
{
    if (a->hash == b->hash) {
        link_equal(out, aligner->arena, a, b);
        return true;
    }
    Alignment alignment = alignment_of(aligner, bindings, a, b, 0);
    if (!alignment_open(&alignment))
        return link_in_order(out, alignment);
    trace(out, &alignment, a, b);
    alignment_close(&alignment);
    return true;
}

LinkList align_links(Aligner *self, const Bindings *bindings, const Term *before, const Term *after)
{
    LinkList links = {.capacity = MIN(before->size, after->size)};
    links.items = arena_reserve(self->arena, links.capacity * sizeof(Link));
    return add_links(&links, self, bindings, before, after) ? links : (LinkList){0};
}
