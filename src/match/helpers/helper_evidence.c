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

/* The source's code that stood where the call does, and has no sure pair. Shares run from 0 to 100. */
typedef struct Gap {
    int taken;     /* the share of it that is mapped to the helper */
    int explained; /* of its names that the call does not spell, the share that the helper does */
    int named;     /* the share of the words in the helper's name that it has */
} Gap;

static Gap gap_at(const HelperSearch *self, const HelperCall *call, const Mapping *mapping)
{
    const Mapping *own = self->host->code.mapping;
    const HashList held = unit_labels(call->helper);
    uint32_t weight = 0;
    uint32_t taken = 0;
    uint32_t names = 0;
    uint32_t explained = 0;
    uint64_t words = 0;
    const StatementRun place = site_run(own, self->side, call->site);
    FOR_EACH (statement, own->body[self->source]->statements) {
        const StatementPair *pair = own->pair_of[self->source][statement->index];
        if ((pair && pair->likeness >= 80 && pair->statement[self->side] != call->site) ||
            !run_has(place, statement->index))
            continue;
        weight += statement->terms->weight;
        taken += mapping->pair_of[self->source][statement->index] ? statement->terms->weight : 0;
        FOR_EACH_TERM (term, statement->terms) {
            words |= term->words;
            if (!term->words || term_variable(term) || term_mentions(call->site->terms, term->label))
                continue;
            names++;
            explained += labels_have(held, term->label);
        }
    }
    const uint64_t name = words_of(call->helper->name);
    return (Gap){portion(taken, weight), portion(explained, names),
                 portion((uint64_t)__builtin_popcountll(name & words), (uint64_t)__builtin_popcountll(name))};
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
            const int likeness =
                term->hash == replaced->hash ? 100 : part_likeness(self, mapping, replaced, term);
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

bool may_be_helper(const HelperSearch *self, const HelperCall *call)
{
    const Body *body = call->helper->body;
    if (body->statements.count > FEW_STATEMENTS && !call->leads_to_accepted &&
        !fragments_recovered(self->removed, body).found[GRAIN_WORD])
        return false;
    /* Any code may hold a stub's value, so only its own class can have given it. */
    if (is_stub_body(body) && call->helper->owner != self->host->code.unit[self->side]->owner)
        return false;
    return unit_partner(call->helper) != self->host->code.unit[self->source] && !follows_helper(self, call) &&
           !ends_chain_of_overloads(self, call) &&
           !helper_call_is_misdirected(call, self->scorer->comparison);
}

int score_helper(const HelperSearch *self, const HelperCall *call, const Mapping *mapping)
{
    const Unit *member = self->host->code.unit[self->side];
    const Class *home = call->helper->owner;
    const KeptWeights tally = tally_of(self, mapping);
    const Term *replaced = replaced_by_call(self, call);
    const int factory = factory_likeness(call, replaced);
    const int holds_replaced = replaced_likeness(self, call, mapping, replaced);
    const Recovery recovery = fragments_recovered(self->removed, call->helper->body);
    if (!tally.kept && !factory && !holds_replaced && !recovery.found[GRAIN_WORD] && !call->leads_to_accepted)
        return 0;
    const int in_lambdas = call->term->kind == NODE_NEW ? share_in_lambdas(self, call, mapping) : 0;
    if (call->term->kind == NODE_NEW && !in_lambdas)
        return 0;
    const uint32_t statements = call->helper->body->statements.count;
    /* Where the caller moved, the helper may have stayed with the code. But an accessor there only gives the
     * caller a field that it can no longer reach. */
    const bool stayed = home->partner == self->host->code.unit[self->source]->owner &&
                        !(self->host->moved && is_accessor_body(call->helper->body));
    const bool foreign = home != member->owner && !stayed;
    /* No statement can be put back into a method reference, which stands for all of the helper. */
    const int fits_back =
        in_lambdas && !tally.kept
            ? in_lambdas
            : inlining_gain(&self->scorer->aligner, self->host->code.mapping, call, self->calls);
    /* New code has some statement that is like one of almost any other. */
    const bool is_new_code = tally.strangers >= MANY_STRANGERS && mapping->pairs.count <= 1 && !tally.sure &&
                             !fits_back && !call->leads_to_accepted;
    if (fits_back < 100 && holds_replaced < 100 && (is_new_code || is_api_under_test(self, call->helper)))
        return 0;
    const bool is_static = call->helper->syntax->modifiers & MOD_STATIC;
    const uint32_t source_weight = mapping->body[self->source]->weight;
    const Gap gap = gap_at(self, call, mapping);
    const int clues[CLUE_COUNT] = {
        [KEPT] = portion(tally.kept, tally.total),
        [SURE] = portion(tally.sure, 30),
        [PARTIAL] = portion(tally.partial, mapping->pairs.count),
        [STRANGERS] = portion(tally.strangers, 10),
        [GAP_TAKEN] = gap.taken,
        [GAP_EXPLAINED] = gap.explained,
        [GAP_NAMED] = gap.named,
        [LONG] = portion(call->helper->body->weight, 150),
        [ONE_STATEMENT] = whether(statements == 1),
        [DELEGATE] = whether(!call->via && member->body->statements.count == 1 &&
                             statement_value(call->site) == call->term),
        [FITS_BACK] = fits_back,
        [MISFITS] = whether(statements == 1 && !call->via && !fits_back && !call->leads_to_accepted),
        [ACCESSOR] =
            whether(is_accessor_body(call->helper->body) && call->caller->body->statements.count > 1),
        [LEADS_TO_HELPER] = whether(call->leads_to_accepted),
        [OWN_WORDS] = portion(recovery.found[GRAIN_WORD], recovery.total[GRAIN_WORD]),
        [MANY_WORDS] = portion(recovery.found[GRAIN_WORD], 24),
        [SOURCE_WORDS] = portion(recovery.found[GRAIN_WORD], self->removed->weight[GRAIN_WORD]),
        [OWN_PHRASES] = portion(recovery.found[GRAIN_TERM_AND_CHILD], recovery.total[GRAIN_TERM_AND_CHILD]),
        [MANY_PHRASES] = portion(recovery.found[GRAIN_TERM_AND_CHILD], 6),
        [KNOWN] = whether(call->helper->relocated || serves_host(self, call->helper)),
        [SAME_AS_KNOWN] = share_as_known(self, call, mapping),
        [ALREADY_PAIRED] = whether(call->helper->pairs.count > 0),
        [HAS_TWIN] = twin_likeness(self, call->helper),
        [FOREIGN] = whether(foreign),
        [INHERITED] = whether(foreign && class_inherits(self->scorer->comparison, member->owner, home)),
        [ENCLOSING] = whether(class_encloses(home, member->owner) || class_encloses(member->owner, home)),
        [NEW_OBJECT] = whether(foreign && !is_static && !home->partner),
        [RECEIVER_FITS] = whether(call->receiver_fits),
        [ARGUMENTS_FIT] = call->argument_fit,
        [INDIRECT] = whether(call->via != NULL),
        [BEHIND_WRAPPER] = whether(call->via && call->via->helper->body->statements.count == 1),
        [HOST_MOVED] = whether(self->host->moved && !stayed),
        [INLINED] = whether(self->side == BEFORE),
        [FACTORY] = factory,
        [FROM_LAMBDA] = in_lambdas,
        [HOLDS_REPLACED] = holds_replaced,
        [SHRANK] =
            portion(source_weight - MIN(source_weight, member->body->weight), call->helper->body->weight),
        [ONLY_WORDS] = whether(!tally.kept && !fits_back && !holds_replaced && !call->leads_to_accepted),
        [PRIVATE] = whether(call->helper->syntax->modifiers & MOD_PRIVATE),
    };
    if (self->doubts && abs(points_of(self->scorer->log, DECIDE_HELPER, clues) - CONVINCING) < DOUBT) {
        LIST_PUSH(self->scorer->arena, self->doubts, call->term->node);
        return 0;
    }
    Proposal proposal = {.side = self->side};
    proposal.of[self->side].unit = call->helper;
    proposal.of[self->source].unit = self->host->code.unit[self->source];
    return weigh(self->scorer->log, DECIDE_HELPER, proposal, clues);
}
