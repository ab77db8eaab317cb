#include "match/helpers/helper_evidence.h"

#include "match/helpers/inlining.h"
#include "match/pairs/ngrams.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "model/call.h"
#include "source/code_scope.h"

#include <glib.h>

typedef enum HelperClue {
#include "match/clues/helper.def"
    CLUE_COUNT
} HelperClue;

enum {
    SURE_LIKENESS = 96,
    SURE_WEIGHT = 30,
    FEW_STATEMENTS = 3, /* a longer helper must have a word that the source lost */
    MOST_HOSTS = 8,     /* of a known helper, that a further one is compared with */
    MANY_STRANGERS = 4,
    MOST_TWINS = 8, /* methods of one name that the helper is compared with */
    DOUBT = 20      /* points either side of the bar */
};

static bool leads_to_helper(const HelperSearch *self, const Statement *statement)
{
    FOR_EACH (call, self->calls)
        if ((*call)->term >= statement->terms && (*call)->term < statement->terms + statement->terms->size)
            return true;
    return false;
}

/* What the mapping keeps of the helper. Weights are those of its statements. */
typedef struct KeptWeights {
    uint32_t total, kept, sure;
    uint32_t partial;   /* statements that were only expressions */
    uint32_t strangers; /* statements that came from nowhere */
} KeptWeights;

static KeptWeights tally_of(const HelperSearch *self, const Mapping *mapping)
{
    KeptWeights tally = {0};
    FOR_EACH (statement, mapping->body[self->side]->statements) {
        const StatementPair *pair = mapping->pair_of[self->side][statement->index];
        const uint32_t weight = statement->terms->weight;
        const bool slight = statement->terms->size == 1 ||
                            (statement->terms->kind == NODE_RETURN && statement->terms->size == 2);
        if (!pair) {
            const bool expected = slight || leads_to_helper(self, statement);
            tally.total += expected ? weight / 4 : weight;
            tally.strangers += !expected;
            continue;
        }
        const uint32_t kept = weight * (uint32_t)pair->likeness / 100;
        tally.total += weight;
        tally.kept += kept;
        tally.partial += pair->partial;
        tally.sure += pair->likeness >= SURE_LIKENESS && !slight ? weight : 0;
    }
    return tally;
}

/* The source's expression whose place the call took, or NULL. */
static const Term *replaced_by_call(const HelperSearch *self, const HelperCall *call)
{
    const StatementPair *pair = self->host->code.mapping->pair_of[self->side][call->site->index];
    while (call->via)
        call = call->via;
    if (pair)
        FOR_EACH (link, pair->links)
            if (link->term[self->side] == call->term && link->term[self->source]->hash != call->term->hash)
                return link->term[self->source];
    return NULL;
}

/* The source's code that stood where the call does, and has no sure pair. */
typedef LIST(const Statement *) Gap;

static Gap gap_at(const HelperSearch *self, const HelperCall *call)
{
    const Mapping *own = self->host->code.mapping;
    const StatementRun place = site_run(own, self->side, call->site);
    Gap gap = {0};
    for (uint32_t i = place.first; i < place.end; i++) {
        const StatementPair *pair = own->pair_of[self->source][i];
        if (!pair || pair->likeness < 80 || pair->statement[self->side] == call->site)
            LIST_PUSH(self->scorer->arena, &gap, &own->body[self->source]->statements.items[i]);
    }
    return gap;
}

static void add_gap_clues(int *clues, const HelperCall *call, Gap gap)
{
    const HashList held = unit_labels(call->helper);
    uint32_t names = 0; /* that the call does not spell */
    uint32_t explained = 0;
    uint64_t words = 0;
    FOR_EACH (statement, gap) {
        FOR_EACH_TERM (term, (*statement)->terms) {
            words |= term_words(term);
            if (!term_words(term) || term->is_variable || term_mentions(call->site->terms, term->label))
                continue;
            names++;
            explained += labels_have(held, term->label);
        }
    }
    const uint64_t name = words_of(call->helper->name);
    clues[GAP_EXPLAINED] = portion(explained, names);
    clues[GAP_NAMED] =
        portion((uint64_t)__builtin_popcountll(name & words), (uint64_t)__builtin_popcountll(name));
}

static int share_taken(const HelperSearch *self, const Mapping *mapping, Gap gap)
{
    uint32_t weight = 0, taken = 0;
    FOR_EACH (statement, gap) {
        weight += (*statement)->terms->weight;
        taken += mapping->pair_of[self->source][(*statement)->index] ? (*statement)->terms->weight : 0;
    }
    return portion(taken, weight);
}

/* How like the object that a helper returns is the one whose creation its call replaced. */
static int factory_likeness(const HelperCall *call, const Term *replaced)
{
    const Body *body = call->helper->body;
    const Term *made = statement_value(&body->statements.items[body->statements.count - 1]);
    if (!replaced || replaced->kind != NODE_NEW || made->kind != NODE_NEW || call->via)
        return 0;
    return name_likeness(replaced->node->name, made->node->name);
}

/* How like some expression of the helper is the one whose place its call took. */
static int replaced_likeness(const HelperSearch *self, const HelperCall *call, const Mapping *mapping,
                             const Term *replaced)
{
    if (!replaced || call->via)
        return 0;
    const Variable *variable = term_variable(replaced);
    const Statement *declaration =
        variable ? body_statement_at(mapping->body[self->source], variable->node) : NULL;
    if (declaration && statement_variable(declaration) == variable && variable->initializer)
        replaced = statement_value(declaration);
    if (replaced->size == 1 && replaced->kind != NODE_CALL)
        return 0;
    int best = 0;
    FOR_EACH (statement, call->helper->body->statements) {
        FOR_EACH_TERM (term, statement->terms) {
            if (term->kind != replaced->kind || term->label != replaced->label)
                continue;
            const int likeness = term->hash == replaced->hash
                                     ? 100
                                     : part_likeness(self, mapping, replaced, term, MAX(best, PART_LIKENESS));
            best = MAX(best, likeness);
        }
    }
    return portion((uint64_t)MAX(0, best - PART_LIKENESS), SURE_LIKENESS - PART_LIKENESS);
}

/* Whether the source's changed code refers to a method that the helper's one statement calls. */
static bool is_referred_to(const HelperSearch *self, const Body *helper)
{
    const Mapping *own = self->host->code.mapping;
    if (helper->statements.count > 1)
        return false;
    FOR_EACH (source, own->body[self->source]->statements) {
        const StatementPair *pair = own->pair_of[self->source][source->index];
        if (pair && pair->likeness == 100)
            continue;
        FOR_EACH_TERM (term, source->terms)
            if (term->kind == NODE_METHOD_REFERENCE &&
                term_mentions_as(helper->statements.items->terms, NODE_CALL, term->label))
                return true;
    }
    return false;
}

/* The share of a function object's code that the source has as a lambda or a method reference. */
static int share_in_lambdas(const HelperSearch *self, const HelperCall *call, const Mapping *mapping)
{
    uint32_t count = 0;
    FOR_EACH (pair, mapping->pairs) {
        const Node *node = (*pair)->statement[self->source]->node;
        while (node && node->kind != NODE_LAMBDA)
            node = node->parent;
        count += node != NULL;
    }
    return is_referred_to(self, call->helper->body) ? 100 : portion(count, mapping->pairs.count);
}

static bool serves_host(const HelperSearch *self, const Unit *helper)
{
    FOR_EACH (relocation, self->host->relocations)
        if ((*relocation)->code.unit[self->side] == helper)
            return true;
    return false;
}

/* The share of the helper's statements that were here what they were in another host. */
static int share_as_known(const HelperSearch *self, const HelperCall *call, const Mapping *mapping)
{
    const PointerList known =
        table_all(&self->scorer->comparison->helper_relocations, pointer_key(call->helper));
    uint32_t same = 0;
    FOR_EACH (pair, mapping->pairs) {
        bool found = false;
        for (uint32_t i = 0; i < MIN(known.count, MOST_HOSTS) && !found; i++) {
            const Mapping *other = ((const Relocation *)known.items[i])->code.mapping;
            const StatementPair *its = other->pair_of[self->side][(*pair)->statement[self->side]->index];
            found = its && its->statement[self->source]->terms->hash ==
                               (*pair)->statement[self->source]->terms->hash;
        }
        same += found;
    }
    return portion(same, call->helper->body->statements.count);
}

static uint32_t count_calls(const Body *body, Unit *callee)
{
    uint32_t count = 0;
    FOR_EACH (statement, body->statements)
        FOR_EACH_TERM (term, statement->terms)
            count += term->kind == NODE_CALL && term->label == callee->name.hash &&
                     call_fits(term->node, unit_syntax(callee));
    return count;
}

/* Whether the member only follows a method that was renamed or moved: it called it as often on the other
 * side. */
static bool follows_helper(const HelperSearch *self, const HelperCall *call)
{
    const Body *const *body = self->host->code.mapping->body;
    Unit *partner = call->via || call->term->kind != NODE_CALL ? NULL : unit_partner(call->helper);
    return partner && budget_spend(self->scorer->aligner.budget, body[self->source]->weight / 4) &&
           count_calls(body[self->source], partner) >= count_calls(body[self->side], call->helper);
}

/* How like the helper is an unpaired method that has its name, or that the source calls. That one may have
 * moved instead. */
static int twin_likeness(const HelperSearch *self, Unit *helper)
{
    const Table *by_name = &self->scorer->comparison->units_by_name[self->source];
    const HashList called = unit_labels(self->host->code.unit[self->source]);
    int best = 0;
    for (uint32_t i = 0; i <= called.count && budget_spend(self->scorer->aligner.budget, 1); i++) {
        const PointerList named = table_all(by_name, i ? called.items[i - 1] : helper->name.hash);
        for (uint32_t k = 0; k < MIN(named.count, MOST_TWINS); k++) {
            Unit *twin = named.items[k];
            const int likeness = twin->kind == MEMBER_METHOD && unit_is_open(twin)
                                     ? labels_likeness(unit_ngrams(twin)->code, unit_ngrams(helper)->code)
                                     : 0;
            best = MAX(best, likeness);
        }
    }
    return best * best / 100; /* a faint likeness says next to nothing */
}

/* In a chain of overloads that each hand on to the next, the last has the code of the one that calls it. */
static bool ends_chain_of_overloads(const HelperSearch *self, const HelperCall *call)
{
    const Name name = self->host->code.unit[self->side]->name;
    return call->via && call->helper->relocated && name_equal(call->helper->name, name) &&
           name_equal(call->caller->name, name) && call->caller->body->statements.count == 1;
}

/* A test that takes up a short new method of the product only follows its API, unless it has the very code.
 */
static bool is_api_under_test(const HelperSearch *self, const Unit *helper)
{
    const SourceFile *file = self->host->code.unit[self->side]->owner->type->file;
    const SourceFile *home = helper->owner->type->file;
    return self->side == AFTER && helper->body->statements.count <= FEW_STATEMENTS && home != file &&
           path_is_test(file->path) && !path_is_test(home->path);
}

static bool may_be_helper(const HelperSearch *self, const HelperCall *call)
{
    const Body *body = call->helper->body;
    /* Any code may hold a stub's value, so only its own class can have given it. */
    if (is_stub_body(body) && call->helper->owner != self->host->code.unit[self->side]->owner)
        return false;
    return unit_partner(call->helper) != self->host->code.unit[self->source] && !follows_helper(self, call) &&
           !ends_chain_of_overloads(self, call) &&
           (body->statements.count <= FEW_STATEMENTS || call->leads_to_accepted ||
            has_removed_word(self->removed, body));
}

/* Those that need neither a mapping nor the helper's statements. */
static void add_call_clues(int *clues, const HelperSearch *self, const HelperCall *call)
{
    const Unit *member = self->host->code.unit[self->side];
    const Unit *helper = call->helper;
    const Class *home = helper->owner;
    /* Where the caller moved, the helper may have stayed with the code. But an accessor there only gives the
     * caller a field that it can no longer reach. */
    const bool stayed = home->partner == self->host->code.unit[self->source]->owner &&
                        !(self->host->moved && is_accessor_body(helper->body));
    const bool foreign = home != member->owner && !stayed;
    const uint32_t source_weight = self->original->body[self->source]->weight;
    clues[LONG] = portion(helper->body->weight, 150);
    clues[ONE_STATEMENT] = whether(helper->body->statements.count == 1);
    clues[DELEGATE] = whether(!call->via && member->body->statements.count == 1 &&
                              statement_value(call->site) == call->term);
    clues[ACCESSOR] = whether(is_accessor_body(helper->body) && call->caller->body->statements.count > 1);
    clues[LEADS_TO_HELPER] = whether(call->leads_to_accepted);
    clues[KNOWN] = whether(helper->relocated || serves_host(self, helper));
    clues[ALREADY_PAIRED] = whether(helper->pairs.count > 0);
    clues[FOREIGN] = whether(foreign);
    clues[INHERITED] = whether(foreign && class_inherits(self->scorer->comparison, member->owner, home));
    clues[ENCLOSING] = whether(class_encloses(home, member->owner) || class_encloses(member->owner, home));
    clues[NEW_OBJECT] = whether(foreign && !(helper->syntax->modifiers & MOD_STATIC) && !home->partner);
    clues[RECEIVER_FITS] = whether(call->receiver_fits);
    clues[ARGUMENTS_FIT] = call->argument_fit;
    clues[INDIRECT] = whether(call->via != NULL);
    clues[BEHIND_WRAPPER] = whether(call->via && call->via->helper->body->statements.count == 1);
    clues[HOST_MOVED] = whether(self->host->moved && !stayed);
    clues[INLINED] = whether(self->side == BEFORE);
    clues[SHRANK] = portion(source_weight - MIN(source_weight, member->body->weight), helper->body->weight);
    clues[PRIVATE] = whether(helper->syntax->modifiers & MOD_PRIVATE);
}

static void add_fragment_clues(int *clues, const HelperSearch *self, const Body *helper)
{
    const Recovery recovery = fragments_recovered(self->removed, helper);
    clues[OWN_WORDS] = portion(recovery.found[GRAIN_WORD], recovery.total[GRAIN_WORD]);
    clues[MANY_WORDS] = portion(recovery.found[GRAIN_WORD], 24);
    clues[SOURCE_WORDS] = portion(recovery.found[GRAIN_WORD], self->removed->weight[GRAIN_WORD]);
    clues[OWN_PHRASES] = portion(recovery.found[GRAIN_TERM_AND_CHILD], recovery.total[GRAIN_TERM_AND_CHILD]);
    clues[MANY_PHRASES] = portion(recovery.found[GRAIN_TERM_AND_CHILD], 6);
}

/* The dear clues stand at their best until they are measured, so the score can only fall. */
static void suppose_best(int *clues, const HelperCall *call, const Term *replaced, Gap gap)
{
    clues[KEPT] = 100;
    clues[SURE] = portion(call->helper->body->weight, SURE_WEIGHT);
    clues[GAP_TAKEN] = whether(gap.count > 0);
    clues[SAME_AS_KNOWN] = whether(call->helper->relocated);
    clues[FROM_LAMBDA] = whether(call->term->kind == NODE_NEW);
    clues[HOLDS_REPLACED] = whether(replaced && !call->via);
    clues[FITS_BACK] = whether(!call->via);
}

/* Whether it would neither convince nor be put off. */
static bool is_hopeless(const HelperSearch *self, const int *clues)
{
    const WeighingLog *log = self->scorer->log;
    return !log->keeps_all && points_of(log, DECIDE_HELPER, clues) <= CONVINCING - (self->doubts ? DOUBT : 1);
}

/* Returns false if they rule the helper out. */
static bool add_mapping_clues(int *clues, const HelperSearch *self, const HelperCall *call,
                              const Mapping *mapping, const Term *replaced)
{
    const KeptWeights tally = tally_of(self, mapping);
    clues[KEPT] = portion(tally.kept, tally.total);
    clues[SURE] = portion(tally.sure, SURE_WEIGHT);
    clues[PARTIAL] = portion(tally.partial, mapping->pairs.count);
    clues[STRANGERS] = portion(tally.strangers, 10);
    clues[SAME_AS_KNOWN] = share_as_known(self, call, mapping);
    clues[HOLDS_REPLACED] = replaced_likeness(self, call, mapping, replaced);
    const bool holds_nothing = !tally.kept && !clues[HOLDS_REPLACED] && !call->leads_to_accepted;
    if ((holds_nothing && !clues[FACTORY] && !clues[MANY_WORDS]) || is_hopeless(self, clues))
        return false;
    if (call->term->kind == NODE_NEW && !(clues[FROM_LAMBDA] = share_in_lambdas(self, call, mapping)))
        return false;
    /* No statement can be put back into a method reference, which stands for all of the helper. */
    const int fits_back = clues[FITS_BACK] =
        clues[FROM_LAMBDA] && !tally.kept
            ? clues[FROM_LAMBDA]
            : inlining_gain(&self->scorer->aligner, self->host->code.mapping, call, self->calls);
    clues[MISFITS] = whether(clues[ONE_STATEMENT] && !call->via && !fits_back && !call->leads_to_accepted);
    clues[ONLY_WORDS] = whether(holds_nothing && !fits_back);
    /* New code has some statement that is like one of almost any other. */
    const bool is_new_code = tally.strangers >= MANY_STRANGERS && mapping->pairs.count <= 1 && !tally.sure &&
                             !fits_back && !call->leads_to_accepted;
    return fits_back == 100 || clues[HOLDS_REPLACED] == 100 ||
           (!is_new_code && !is_api_under_test(self, call->helper));
}

/* Returns NULL where it rules the helper out before all clues are known. */
static Mapping *find_clues(int *clues, const HelperSearch *self, const HelperCall *call)
{
    const Term *replaced = replaced_by_call(self, call);
    const Gap gap = gap_at(self, call);
    clues[FACTORY] = factory_likeness(call, replaced);
    add_call_clues(clues, self, call);
    add_fragment_clues(clues, self, call->helper->body);
    add_gap_clues(clues, call, gap);
    suppose_best(clues, call, replaced, gap);
    if (is_hopeless(self, clues) || helper_call_is_misdirected(call, self->scorer->comparison))
        return NULL;
    Mapping *mapping = map_helper(self, call);
    clues[GAP_TAKEN] = share_taken(self, mapping, gap);
    if (!add_mapping_clues(clues, self, call, mapping, replaced) || is_hopeless(self, clues))
        return NULL;
    clues[HAS_TWIN] = twin_likeness(self, call->helper);
    return mapping;
}

static int weigh_helper(const HelperSearch *self, const HelperCall *call, const int *clues)
{
    if (self->doubts && abs(points_of(self->scorer->log, DECIDE_HELPER, clues) - CONVINCING) < DOUBT) {
        LIST_PUSH(self->scorer->arena, self->doubts, call->term->node);
        return 0;
    }
    Proposal proposal = {.side = self->side};
    proposal.of[self->side].unit = call->helper;
    proposal.of[self->source].unit = self->host->code.unit[self->source];
    return weigh(self->scorer->log, DECIDE_HELPER, proposal, clues);
}

/* Most mappings are made in vain, so each has an arena that is kept only if it convinces. */
HelperScore score_helper(const HelperSearch *self, const HelperCall *call)
{
    if (!may_be_helper(self, call))
        return (HelperScore){0};
    Arena trial = {0};
    Scorer scorer = *self->scorer;
    scorer.arena = scorer.aligner.arena = &trial;
    HelperSearch search = *self;
    search.scorer = &scorer;
    int clues[CLUE_COUNT] = {0};
    Mapping *mapping = find_clues(clues, &search, call);
    const int score = mapping ? weigh_helper(self, call, clues) : 0;
    if (score < CONVINCING) {
        arena_release(&trial);
        return (HelperScore){0};
    }
    meter_charge(self->scorer->arena->meter, trial.reserved);
    arena_adopt(self->scorer->arena, &trial);
    return (HelperScore){score, mapping};
}
