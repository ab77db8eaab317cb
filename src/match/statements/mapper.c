/* mapping_fill pairs statements, surest first: those that are equal and unique, then their equal neighbours,
 * then the rest by likeness and by how well their surroundings are already paired. */
#include "match/statements/body.h"
#include "match/statements/crowd.h"
#include "match/statements/support.h"

#include <glib.h>

enum {
    LEAST_LIKENESS = 34,
    ACCEPTED = 62,          /* likeness and surroundings together */
    SLIGHT_WEIGHT = 9,      /* `return null`, `i++`, `try`: equal by chance as often as not */
    MOST_CANDIDATES = 4096, /* beyond this, a statement meets only those near its expected place */
    NEARBY = 24,
    LIKELIEST = 2, /* and these few, wherever they are */
    BULKY =
        64, /* terms. Past MOST_BULKY_PAIRS, such a statement meets only one in its place and the likeliest */
    MOST_BULKY_PAIRS = 64,
    LARGE_VALUE = 40, /* terms. It is bound only if the other side has no local of its name */
};

typedef struct StatementCandidate {
    const Statement *statement[2];
    int likeness; /* only its ceiling, until that could win a round */
    bool is_aligned;
    int score;
    int distance;
} StatementCandidate;

typedef LIST(StatementCandidate) StatementCandidateList;

typedef struct Mapper {
    Mapping *mapping;
    Aligner *aligner;
    Arena *arena;
    Arena *scratch; /* for what the mapping does not keep */
    const Statement *statements[2];
    int count[2];
    /* For each old statement, the nearest paired ones before and after it. */
    int *previous;
    int *next;
    /* By statement, made on first use: of all its terms, and of its statement_value. */
    const Alignee **alignees[2], **value_alignees[2];
} Mapper;

static bool may_take(const Mapper *self, Side side, int index, int likeness)
{
    const Mapping *mapping = self->mapping;
    return index >= 0 && index < self->count[side] && !mapping->pair_of[side][index] &&
           (!mapping->bar[side] || likeness > mapping->bar[side][index]);
}

/* The index of the new statement that an old one is paired with. The bodies' ends count as paired. */
static int partner_index(const Mapper *self, int index)
{
    if (index < 0 || index >= self->count[BEFORE])
        return index < 0 ? -1 : self->count[AFTER];
    const StatementPair *pair = self->mapping->pair_of[BEFORE][index];
    return pair ? (int)pair->statement[AFTER]->index : INT_MIN / 2;
}

static bool pair_if_equal(const Mapper *self, int i, int j)
{
    if (!may_take(self, BEFORE, i, 100) || !may_take(self, AFTER, j, 100))
        return false;
    const Statement *before = &self->statements[BEFORE][i];
    const Statement *after = &self->statements[AFTER][j];
    if (before->terms->hash != after->terms->hash)
        return false;
    mapping_add(self->mapping, self->arena, before, after, 100);
    return true;
}

/* The statements that may be taken and have one hash. */
typedef struct Twins {
    uint32_t count[2];
    const Statement *after;
} Twins;

/* By old statement: NULL if it is too slight to be paired by its hash, or is not the first with that. */
static Twins **find_twins(const Mapper *self)
{
    Twins **twins = ARENA_ARRAY(self->scratch, Twins *, self->count[BEFORE]);
    Table by_hash = {0};
    table_reserve(&by_hash, self->scratch, (uint32_t)self->count[BEFORE]);
    for (Side side = BEFORE; side <= AFTER; side++) {
        for (int i = 0; i < self->count[side]; i++) {
            const Statement *statement = &self->statements[side][i];
            if (statement->terms->weight <= SLIGHT_WEIGHT || !may_take(self, side, i, 100))
                continue;
            Twins *found = table_first(&by_hash, statement->terms->hash);
            if (!found && side == AFTER)
                continue;
            if (!found)
                table_add(&by_hash, self->scratch, statement->terms->hash,
                          found = twins[i] = ARENA_NEW(self->scratch, Twins));
            found->count[side]++;
            found->after = statement;
        }
    }
    return twins;
}

static void pair_unique(const Mapper *self)
{
    Twins *const *twins = find_twins(self);
    /* Backwards, since what a header holds must speak for it. */
    for (int i = self->count[BEFORE] - 1; i >= 0; i--) {
        if (!twins[i] || twins[i]->count[BEFORE] != 1 || twins[i]->count[AFTER] != 1)
            continue;
        const Statement *before = &self->statements[BEFORE][i], *after = twins[i]->after;
        if (!statement_is_control(before) || before->node->hash == after->node->hash ||
            content_likeness(self->mapping, self->aligner->budget, before, after))
            pair_if_equal(self, i, (int)after->index);
    }
}

/* A neighbour follows its pair only where it stands to it in the same way on both sides. */
static void pair_neighbour(const Mapper *self, int i, int step)
{
    const int anchor = partner_index(self, i - step);
    const int j = anchor + step;
    if (j < 0 || j >= self->count[AFTER])
        return;
    const Statement *before = &self->statements[BEFORE][i];
    const Statement *after = &self->statements[AFTER][j];
    const bool at_end = anchor < 0 || anchor >= self->count[AFTER];
    const int rise_before = (int)before->depth - (at_end ? 0 : (int)(before - step)->depth);
    const int rise_after = (int)after->depth - (at_end ? 0 : (int)(after - step)->depth);
    /* A header that repeats is told apart by what it holds, which comes after it. */
    const bool unsure = step > 0 && before->descendants && before->node->hash != after->node->hash;
    if (rise_before == rise_after && !unsure)
        pair_if_equal(self, i, j);
}

static void pair_neighbours(const Mapper *self)
{
    for (int i = 0; i < self->count[BEFORE]; i++)
        pair_neighbour(self, i, 1);
    for (int i = self->count[BEFORE] - 1; i >= 0; i--)
        pair_neighbour(self, i, -1);
}

static void find_anchors(const Mapper *self)
{
    int anchor = -1;
    for (int i = 0; i < self->count[BEFORE]; i++) {
        self->previous[i] = anchor;
        anchor = self->mapping->pair_of[BEFORE][i] ? i : anchor;
    }
    anchor = self->count[BEFORE];
    for (int i = self->count[BEFORE] - 1; i >= 0; i--) {
        self->next[i] = anchor;
        anchor = self->mapping->pair_of[BEFORE][i] ? i : anchor;
    }
}

static int expected_index(const Mapper *self, int i)
{
    const uint32_t *start = self->mapping->start;
    return self->previous[i] < 0 ? (int)start[AFTER] + i - (int)start[BEFORE]
                                 : partner_index(self, self->previous[i]) + i - self->previous[i];
}

static bool lacks_local(const Mapper *self, const Declaration *syntax, Name name)
{
    if (!budget_spend(self->aligner->budget, syntax->variables.count / 8))
        return false;
    FOR_EACH (variable, syntax->variables)
        if (name_equal((*variable)->name, name))
            return false;
    return true;
}

/* An unpaired local may stand for an expression on the other side. */
static void bind_lone_locals(const Mapper *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Declaration *other = self->mapping->body[other_side(side)]->syntax;
        for (int i = 0; i < self->count[side]; i++) {
            const Statement *statement = &self->statements[side][i];
            const Variable *variable = statement_variable(statement);
            if (!variable || !variable->initializer || self->mapping->pair_of[side][i])
                continue;
            if (statement->terms->size < LARGE_VALUE || lacks_local(self, other, variable->name))
                table_add(&self->mapping->bindings.of[side], self->arena, pointer_key(variable),
                          statement_value(statement));
        }
    }
}

static bool is_bare_value(const Statement *statement)
{
    return statement->node->kind == NODE_RETURN || !node_is_statement(statement->node) ||
           statement->terms->kind == NODE_ASSIGN;
}

static bool kinds_may_pair(const Statement *a, const Statement *b)
{
    if (a->node->kind == b->node->kind || (statement_is_loop(a) && statement_is_loop(b)))
        return true;
    if (statement_is_control(a) || statement_is_control(b)) {
        const bool tests = a->node->kind == NODE_IF || b->node->kind == NODE_IF;
        return tests && (a->node->kind == NODE_WHILE || b->node->kind == NODE_WHILE ||
                         a->node->kind == NODE_RETURN || b->node->kind == NODE_RETURN);
    }
    const bool fixed_a =
        a->terms->kind < NODE_NAME && a->terms->kind != NODE_RETURN && a->terms->kind != NODE_THROW;
    const bool fixed_b =
        b->terms->kind < NODE_NAME && b->terms->kind != NODE_RETURN && b->terms->kind != NODE_THROW;
    return !fixed_a && !fixed_b;
}

static const Term *assigned_name(const Statement *statement)
{
    const Term *target =
        statement->terms->kind == NODE_ASSIGN ? term_child(statement->terms, ROLE_LEFT) : NULL;
    return target && target->kind == NODE_NAME ? target : NULL;
}

static const Alignee *new_alignee(const Mapper *self, Side side, const Term *term)
{
    const Alignee made = alignee_of(&self->mapping->bindings, side, term);
    return arena_copy(self->scratch, &made, sizeof made);
}

static const Alignee *alignee(const Mapper *self, Side side, const Statement *statement)
{
    const Alignee **known = &self->alignees[side][statement->index];
    if (!*known)
        *known = new_alignee(self, side, statement->terms);
    return *known;
}

static const Alignee *value_alignee(const Mapper *self, Side side, const Statement *statement)
{
    const Alignee **known = &self->value_alignees[side][statement->index];
    if (!*known)
        *known = new_alignee(self, side, statement_value(statement));
    return *known;
}

static int measure(const Mapper *self, const Alignee *a, const Alignee *b, bool aligns, int bar)
{
    return aligns ? alignees_likeness(self->aligner, &self->mapping->bindings, a, b, MAX(bar, 0))
                  : alignees_ceiling(self->aligner, a, b);
}

/* Unless it `aligns`, this is only a ceiling. Else it is exact where it passes `bar`. */
static int statement_likeness(const Mapper *self, const Statement *a, const Statement *b, bool aligns,
                              int bar)
{
    if (a->terms->hash == b->terms->hash)
        return 100;
    const Alignee *whole_a = alignee(self, BEFORE, a), *whole_b = alignee(self, AFTER, b);
    /* What sets the same variable is the same step, however the value is now found. */
    const Term *target_a = assigned_name(a);
    const Term *target_b = target_a ? assigned_name(b) : NULL;
    if (target_b && target_a->label == target_b->label) {
        const int likeness = measure(self, whole_a, whole_b, aligns, (4 * bar - 100) / 3);
        return likeness + (100 - likeness) / 4;
    }
    /* A value counts for nearly all of its statement, whether it is returned, assigned or dropped. */
    const bool carried = a->terms->kind != b->terms->kind && (is_bare_value(a) || is_bare_value(b)) &&
                         statement_value(a)->weight > SLIGHT_WEIGHT && statement_value(b)->size > 1;
    const int likeness = measure(self, whole_a, whole_b, aligns, carried ? MIN(bar, LEAST_LIKENESS) : bar);
    if (!carried || likeness <= LEAST_LIKENESS)
        return likeness;
    const int of_values = measure(self, value_alignee(self, BEFORE, a), value_alignee(self, AFTER, b), aligns,
                                  MAX(bar, likeness) + 10) -
                          10;
    return MAX(likeness, of_values);
}

/* What their likeness must pass, whatever their surroundings. */
static int bar_for(const Mapper *self, const Statement *a, const Statement *b)
{
    const int *const *bars = self->mapping->bar;
    const int least = a->descendants && b->descendants ? -1 : LEAST_LIKENESS - 1;
    const int held_a = bars[BEFORE] ? bars[BEFORE][a->index] : -1,
              held_b = bars[AFTER] ? bars[AFTER][b->index] : -1;
    return MAX(least, MAX(held_a, held_b));
}

static void add_candidate(StatementCandidateList *out, const Mapper *self, int i, int j)
{
    const Statement *a = &self->statements[BEFORE][i];
    const Statement *b = &self->statements[AFTER][j];
    if (!kinds_may_pair(a, b))
        return;
    const bool same_shape = a->terms->kind == b->terms->kind &&
                            (a->terms->size == b->terms->size || a->terms->size < 4 || b->terms->size < 4);
    const bool holds_code = a->descendants && b->descendants;
    if (!(a->terms->labels & b->terms->labels) && !same_shape && !holds_code)
        return;
    const int ceiling = statement_likeness(self, a, b, false, 0);
    if (ceiling > bar_for(self, a, b))
        LIST_PUSH(self->scratch, out, (StatementCandidate){.statement = {a, b}, .likeness = ceiling});
}

static HashList keys_of(const Mapper *self, Side side, int index)
{
    HashList keys = {0};
    FOR_EACH_TERM (term, self->statements[side][index].terms)
        LIST_PUSH(self->scratch, &keys, term->label);
    return keys;
}

/* Those near its expected place, or only the one there if the search is `narrow`, and the likeliest. */
static void add_likely_candidates(StatementCandidateList *out, const Mapper *self, const Crowd *crowd, int i,
                                  bool narrow)
{
    const int expected = expected_index(self, i);
    const int first = MAX(0, narrow ? expected : expected - NEARBY);
    const int end = MIN(self->count[AFTER], expected + (narrow ? 1 : NEARBY));
    if (first < end && budget_spend(self->aligner->budget, (uint64_t)(end - first)))
        for (int j = first; j < end; j++)
            if (may_take(self, AFTER, j, 100))
                add_candidate(out, self, i, j);
    const IndexList likely = crowd_search(crowd, self->scratch, self->aligner->budget,
                                          keys_of(self, BEFORE, i), (uint32_t)MAX(0, expected), LIKELIEST);
    FOR_EACH (j, likely)
        if ((int)*j < first || (int)*j >= end)
            add_candidate(out, self, i, (int)*j);
}

/* The statements that may still be taken. */
typedef struct OpenStatements {
    IndexList indexes;
    uint64_t bulky;
} OpenStatements;

static OpenStatements open_statements(const Mapper *self, Side side)
{
    OpenStatements open = {0};
    for (int i = 0; i < self->count[side]; i++) {
        if (!may_take(self, side, i, 100))
            continue;
        LIST_PUSH(self->scratch, &open.indexes, (uint32_t)i);
        open.bulky += self->statements[side][i].terms->size >= BULKY;
    }
    return open;
}

static StatementCandidateList find_candidates(Mapper *self)
{
    const OpenStatements old = open_statements(self, BEFORE), new = open_statements(self, AFTER);
    StatementCandidateList candidates = {0};
    if (!old.indexes.count || !new.indexes.count)
        return candidates;
    self->previous = ARENA_ARRAY(self->scratch, int, self->count[BEFORE]);
    self->next = ARENA_ARRAY(self->scratch, int, self->count[BEFORE]);
    for (Side side = BEFORE; side <= AFTER; side++) {
        self->alignees[side] = ARENA_ARRAY(self->scratch, const Alignee *, self->count[side]);
        self->value_alignees[side] = ARENA_ARRAY(self->scratch, const Alignee *, self->count[side]);
    }
    bind_lone_locals(self);
    find_anchors(self);
    const bool crowded = (uint64_t)old.indexes.count * new.indexes.count > MOST_CANDIDATES;
    const bool costly = old.bulky * new.bulky > MOST_BULKY_PAIRS;
    Crowd crowd = {0};
    if (costly || crowded)
        FOR_EACH (j, new.indexes)
            crowd_add(&crowd, self->scratch, *j, keys_of(self, AFTER, (int)*j));
    FOR_EACH (each, old.indexes) {
        const int i = (int)*each;
        const bool narrow = costly && self->statements[BEFORE][i].terms->size >= BULKY;
        if (crowded || narrow)
            add_likely_candidates(&candidates, self, &crowd, i, narrow);
        else if (budget_spend(self->aligner->budget, new.indexes.count))
            FOR_EACH (j, new.indexes)
                add_candidate(&candidates, self, i, (int)*j);
    }
    return candidates;
}

/* The hash of its strings, in any order; 0 if it has none. */
static uint64_t texts_hash(const Statement *statement)
{
    uint64_t sum = 0;
    FOR_EACH_TERM (term, statement->terms)
        sum += term->kind == NODE_STRING ? term->label : 0;
    return sum;
}

/* An alignment misses a string that moved within its call, though that may be all that tells it from its
 * neighbours. */
static bool has_same_texts(const Statement *a, const Statement *b)
{
    const uint64_t texts = a->terms->kind == NODE_CALL ? texts_hash(a) : 0;
    return texts && texts == texts_hash(b);
}

static bool is_in_else(const Statement *statement)
{
    const Node *node = statement->node;
    while (node->parent && node->parent != statement->parent->node)
        node = node->parent;
    return node->role == ROLE_ELSE;
}

/* The same branch of paired statements, or of equal ones that wait for their content to be paired. */
static bool have_same_parent(const Mapper *self, const Statement *a, const Statement *b)
{
    if (!a->parent || !b->parent)
        return a->parent == b->parent;
    const StatementPair *pair = self->mapping->pair_of[BEFORE][a->parent->index];
    const bool same = pair ? pair->statement[AFTER] == b->parent
                           : !self->mapping->pair_of[AFTER][b->parent->index] &&
                                 a->parent->terms->hash == b->parent->terms->hash;
    return same && is_in_else(a) == is_in_else(b);
}

static void score_candidate(const Mapper *self, StatementCandidate *candidate)
{
    const Statement *a = candidate->statement[BEFORE];
    const Statement *b = candidate->statement[AFTER];
    const int i = (int)a->index;
    const int j = (int)b->index;
    const bool parents_paired = have_same_parent(self, a, b);
    const bool in_order =
        partner_index(self, self->previous[i]) < j && j < partner_index(self, self->next[i]);
    const int neighbours = (partner_index(self, i - 1) == j - 1) + (partner_index(self, i + 1) == j + 1);
    const int content = content_likeness(self->mapping, self->aligner->budget, a, b);

    int score = candidate->likeness + 6 * parents_paired + 6 * in_order + 4 * neighbours;
    if (statement_is_control(a) && statement_is_control(b))
        score += content ? 10 + content * 4 / 10 : -4;
    else
        score += content * 3 / 10;
    if (MAX(a->terms->weight, b->terms->weight) <= SLIGHT_WEIGHT)
        score -= 12;
    if (statement_variable(a) && statement_variable(b)) {
        const Term *value = statement_value(a);
        score += 35 *
                 uses_likeness(self->mapping, self->aligner->budget, statement_variable(a),
                               statement_variable(b)) /
                 100;
        score += 15 * (value->weight > SLIGHT_WEIGHT && value->hash == statement_value(b)->hash);
    }
    score += 5 * has_same_texts(a, b);
    score += 20 * partners_agreement(self->mapping, self->aligner->budget, candidate->statement) / 100;
    candidate->score = score + 2 * (a->node->hash == b->node->hash);
    candidate->distance = abs(j - expected_index(self, i));
}

static int compare_candidates(const void *left, const void *right)
{
    const StatementCandidate *a = left;
    const StatementCandidate *b = right;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    if (a->distance != b->distance)
        return ORDER(a->distance, b->distance);
    if (a->statement[BEFORE] != b->statement[BEFORE])
        return ORDER(a->statement[BEFORE]->index, b->statement[BEFORE]->index);
    return ORDER(a->statement[AFTER]->index, b->statement[AFTER]->index);
}

static bool is_open(const Mapper *self, const StatementCandidate *candidate)
{
    return !self->mapping->pair_of[BEFORE][candidate->statement[BEFORE]->index] &&
           !self->mapping->pair_of[AFTER][candidate->statement[AFTER]->index];
}

/* Two of three lose a statement to a better pair before they need this. Returns whether it is still one. */
static bool align_candidate(const Mapper *self, StatementCandidate *candidate)
{
    const Statement *a = candidate->statement[BEFORE], *b = candidate->statement[AFTER];
    const int support = candidate->score - candidate->likeness;
    const int least = bar_for(self, a, b), bar = MAX(least, ACCEPTED - 1 - support);
    const int found = statement_likeness(self, a, b, true, bar);
    candidate->is_aligned = found > bar;
    candidate->likeness = MAX(found, bar);
    candidate->score = candidate->likeness + support;
    return candidate->likeness > least;
}

/* Each round's pairs are surroundings for the next. */
static void pair_round(const Mapper *self, StatementCandidateList *candidates, int least_score)
{
    find_anchors(self);
    uint32_t open = 0;
    uint32_t ready = 0;
    FOR_EACH (each, *candidates) {
        StatementCandidate candidate = *each;
        if (!is_open(self, &candidate))
            continue;
        score_candidate(self, &candidate);
        if (candidate.score >= least_score && !candidate.is_aligned && !align_candidate(self, &candidate))
            continue;
        candidates->items[open++] = candidate;
        if (candidate.score >= least_score) {
            candidates->items[open - 1] = candidates->items[ready];
            candidates->items[ready++] = candidate;
        }
    }
    candidates->count = ready;
    LIST_SORT(candidates, compare_candidates);
    FOR_EACH (each, *candidates)
        if (is_open(self, each))
            mapping_add(self->mapping, self->arena, each->statement[BEFORE], each->statement[AFTER],
                        each->likeness);
    candidates->count = open;
}

void mapping_fill(Mapping *self, Aligner *aligner)
{
    static const int round_scores[] = {104, 92, 80, 70, ACCEPTED, ACCEPTED};
    Arena scratch = {0};
    Mapper mapper = {.mapping = self, .aligner = aligner, .arena = aligner->arena, .scratch = &scratch};
    for (Side side = BEFORE; side <= AFTER; side++) {
        mapper.statements[side] = self->body[side]->statements.items;
        mapper.count[side] = (int)self->body[side]->statements.count;
    }
    /* A mapping's memory lasts as long as the change, so charging for it makes the work limit bound both. */
    const uint64_t cost = 256 + 48 * (uint64_t)(mapper.count[BEFORE] + mapper.count[AFTER]);
    if (!mapper.count[BEFORE] || !mapper.count[AFTER] || !budget_spend(aligner->budget, cost))
        return;
    pair_unique(&mapper);
    pair_neighbours(&mapper);
    StatementCandidateList candidates = find_candidates(&mapper);
    for (size_t round = 0; round < COUNT_OF(round_scores) && candidates.count; round++)
        pair_round(&mapper, &candidates, round_scores[round]);

    arena_release(&scratch);
    mapping_order(self);
}
