#include "match/variables/votes.h"

#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "match/variables/vetoes.h"

#include <glib.h>

enum {
    CERTAIN = 1000,
    /* Where a variable that was set twice became two, the one that kept its declaration is its heir. */
    DECLARATION_LEAD = 15,
    NAME_LEAD = 30,
    TELLING_USES = 3,
    TELLING_DUTIES = 3,
    TELLING_VALUE = 16,
    CLOSE_VALUE = 70,
};

/* The likeness with which the declaration is paired with that of some third variable, in any mapping. */
static int declared_apart(const District *district, const Votes *votes, Side side)
{
    const Statement *declaration = votes->of[side]->traits.declaration;
    if (!declaration || votes->declarations)
        return 0;
    const CodePair *code = district->code;
    const StatementPair *pair = code->mapping->pair_of[side][declaration->index];
    FOR_EACH (relocation, district->host->relocations)
        if (!pair && (*relocation)->code.unit[side] == code->unit[side])
            pair = (*relocation)->code.mapping->pair_of[side][declaration->index];
    const Statement *partner = pair ? pair->statement[other_side(side)] : NULL;
    return partner && partner != votes->of[other_side(side)]->traits.declaration &&
                   partner->node->kind == declaration->node->kind
               ? pair->likeness
               : 0;
}

static int agreement_of(const Votes *votes)
{
    return portion(2 * (uint64_t)votes->count, votes->of[BEFORE]->linked + votes->of[AFTER]->linked);
}

static void compare_uses(int clues[CLUE_COUNT], const District *district, const Votes *votes)
{
    const uint32_t uses = variable_on(votes, BEFORE)->uses.count + variable_on(votes, AFTER)->uses.count;
    clues[LINKED] = whether(votes->count > 0);
    clues[AGREEMENT] = agreement_of(votes);
    clues[COVERAGE] = portion(2 * (uint64_t)votes->count, uses + 2);
    clues[OFTEN] = portion(votes->uses.count, TELLING_USES);
    clues[BEST_USE] = votes->best_use;
    clues[EQUAL_USES] = portion(2 * (uint64_t)votes->equal_uses, uses + 1);
    clues[DEFINITIONS] = votes->definitions;
    clues[UNUSED] = whether(!uses);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const int apart = declared_apart(district, votes, side);
        clues[DECLARED_APART] = MAX(clues[DECLARED_APART], apart);
        if (!clues[SAME_NAME])
            clues[HAS_NAMESAKE] += portion(votes->of[side]->namesake, votes->of[side]->linked) / 2;
    }
}

/* A field and a local whose types are not written have the same if their first values are equal. */
static bool are_inferred_alike(const Variable *before, const Variable *after)
{
    return (before->kind == VARIABLE_FIELD) != (after->kind == VARIABLE_FIELD) && !before->type_node &&
           !after->type_node && before->initializer && after->initializer &&
           before->initializer->kind != NODE_NULL && before->initializer->hash == after->initializer->hash;
}

/* Where parameters have no types, their defaults stand for them. */
static int untyped_likeness(const Variable *old, const Variable *new)
{
    if (old->kind != VARIABLE_PARAMETER || new->kind != VARIABLE_PARAMETER)
        return are_inferred_alike(old, new) ? 100 : 50;
    if (!old->initializer || !new->initializer)
        return old->initializer == new->initializer ? 100 : 50;
    return old->initializer->hash == new->initializer->hash
               ? 100
               : whether(old->initializer->kind == new->initializer->kind) / 2;
}

static void compare_declarations(int clues[CLUE_COUNT], const Comparison *comparison, const Votes *votes)
{
    const Variable *old = variable_on(votes, BEFORE);
    const Variable *new = variable_on(votes, AFTER);
    const bool same_type = types_agree(comparison, old->type, new->type);
    const bool inferred = old->is_inferred || new->is_inferred;
    clues[SAME_TYPE] = inferred ? untyped_likeness(old, new) : whether(same_type);
    clues[LIKE_TYPE] = inferred || same_type ? clues[SAME_TYPE] : name_likeness(old->type, new->type);
    clues[SAME_NAME] = whether(name_equal(old->name, new->name));
    clues[LIKE_NAME] =
        inferred ? spelling_likeness(old->name, new->name) : name_likeness(old->name, new->name);
    clues[HABIT] = 50 * (table_all(&comparison->evidence.variable_substitutions,
                                   rename_key(old->name.hash, new->name.hash))
                             .count > 1) +
                   50 * (substitution_count(comparison, old->type, new->type) > 1);
    clues[OTHER_KIND] = whether(old->kind != new->kind);
    clues[BOTH_BOUND] = whether(old->kind == VARIABLE_BOUND && new->kind == VARIABLE_BOUND);
    clues[WAS_PARAMETER] = whether(old->kind == VARIABLE_PARAMETER && new->kind != VARIABLE_PARAMETER);
}

static bool value_names(const Term *value, Name name)
{
    return value && term_mentions_as(value, NODE_NAME, name.hash);
}

PointerList variables_named(const District *district, Side side, Name name)
{
    const Declaration *syntax = district->code->unit[side]->syntax;
    const VariableList lists[] = {syntax->parameters, syntax->variables};
    Table *index = &district->by_name[side];
    const bool is_filled = index->used;
    for (size_t i = 0; i < COUNT_OF(lists) && !is_filled; i++)
        FOR_EACH (variable, lists[i])
            table_add(index, district->scorer->arena, (*variable)->name.hash, *variable);
    return table_all(index, name.hash);
}

/* `Shape shape = load()` became `Holder holder = load(); Shape shape = holder.get()`. */
static bool feeds_namesake(const District *district, const Votes *votes, Side side)
{
    const Body *body = district->code->mapping->body[side];
    const PointerList namesakes = variables_named(district, side, variable_on(votes, other_side(side))->name);
    FOR_EACH (variable, namesakes)
        if (value_names(traits_of(district->scorer->arena, body, *variable).value,
                        variable_on(votes, side)->name))
            return true;
    return false;
}

static bool runs_over_parameter(const VariableCandidate *local)
{
    const Variable *source = term_variable(local->traits.value);
    return local->binding.variable->kind == VARIABLE_BOUND && source && source->kind == VARIABLE_PARAMETER;
}

/* Whether the variable on `side` is that of a for-each loop, and the other is what a plain loop begins by
 * fetching, as in `Item item = items.get(i)`. */
static bool is_fetched_by_other_loop(const Votes *votes, Side side)
{
    const Statement *loop = votes->of[side]->traits.declaration;
    const Statement *fetch = votes->of[other_side(side)]->traits.declaration;
    return votes->uses.count && loop && loop->node->kind == NODE_FOR_EACH && fetch &&
           statement_is_loop(fetch->parent) && fetch == fetch->parent + 1 &&
           fetch->parent->node->kind != NODE_FOR_EACH;
}

static void compare_traits(int clues[CLUE_COUNT], const District *district, const Votes *votes)
{
    const Traits *old = &votes->of[BEFORE]->traits;
    const Traits *new = &votes->of[AFTER]->traits;
    /* One duty in common may be chance. */
    const uint32_t duties = MIN(old->duties.count, new->duties.count);
    clues[SAME_DUTIES] =
        labels_likeness(old->duties, new->duties) * portion(duties + 1, TELLING_DUTIES + 1) / 100;
    if (old->value && new->value && (old->value->labels & new->value->labels))
        clues[LIKE_VALUE] = align_likeness(&district->scorer->aligner, &district->code->mapping->bindings,
                                           old->value, new->value);
    if (old->value && new->value && old->value->hash == new->value->hash)
        clues[SAME_VALUE] = portion(old->value->weight, TELLING_VALUE);
    if (is_fetched_by_other_loop(votes, BEFORE) || is_fetched_by_other_loop(votes, AFTER)) {
        clues[OTHER_KIND] = 0;
        clues[BOTH_BOUND] = 100;
    } else if (old->value && new->value) {
        clues[OTHER_VALUE] = portion((uint64_t)MAX(0, CLOSE_VALUE - clues[LIKE_VALUE]), CLOSE_VALUE);
    }
    const Side lacking = old->value ? AFTER : BEFORE;
    if (!old->value != !new->value && variable_on(votes, lacking)->kind == VARIABLE_PARAMETER) {
        const VariableCandidate *local = votes->of[other_side(lacking)];
        clues[PASSED_VALUE] =
            passed_likeness(district, lacking, variable_on(votes, lacking), local->traits.value);
        clues[ELEMENT] = whether(!district->relocation && runs_over_parameter(local));
    }
    const bool like_parameters = votes->seating.known && clues[LIKE_NAME] >= HEIRS_NAME;
    if (!clues[SAME_NAME] && (votes->declarations || votes->definitions || like_parameters) &&
        (feeds_namesake(district, votes, BEFORE) || feeds_namesake(district, votes, AFTER))) {
        clues[FEEDS_NAMESAKE] = 100;
        clues[HAS_NAMESAKE] = 0;
    }
    /* Where their values are alike, the name in one of them is that of a third variable. */
    clues[MADE_FROM_OTHER] = whether(clues[LIKE_VALUE] < CLOSE_VALUE &&
                                     (value_names(old->value, variable_on(votes, AFTER)->name) ||
                                      value_names(new->value, variable_on(votes, BEFORE)->name)));
}

/* Whether the two statements lie between the same paired ones. */
static bool in_same_gap(const Mapping *mapping, const Statement *before, const Statement *after)
{
    StatementPair *const *pair_of = mapping->pair_of[BEFORE];
    uint32_t above = before->index;
    while (above > 0 && !pair_of[above - 1])
        above--;
    uint32_t below = before->index + 1;
    while (below < mapping->body[BEFORE]->statements.count && !pair_of[below])
        below++;
    return (!above || pair_of[above - 1]->statement[AFTER]->index < after->index) &&
           (below == mapping->body[BEFORE]->statements.count ||
            after->index < pair_of[below]->statement[AFTER]->index);
}

static int code_likeness(const District *district)
{
    if (*district->likeness < 0) {
        const Coverage coverage = mapping_coverage(district->code->mapping);
        *district->likeness = MAX(coverage.share[BEFORE], coverage.share[AFTER]);
    }
    return *district->likeness;
}

static void compare_places(int clues[CLUE_COUNT], const District *district, const Votes *votes)
{
    const CodePair *code = district->code;
    const Statement *old = votes->of[BEFORE]->traits.declaration;
    const Statement *new = votes->of[AFTER]->traits.declaration;
    clues[SAME_PLACE] =
        whether(old && new ? in_same_gap(code->mapping, old, new) : votes->seating.same_place);
    clues[SAME_PLACE_FROM_END] = whether(votes->seating.same_place_from_end);
    clues[SAME_SEAT] = whether(votes->seating.same_place && votes->seating.same_count);
    clues[SAME_RANK] = whether(votes->of[BEFORE]->rank && votes->of[BEFORE]->rank == votes->of[AFTER]->rank);
    clues[ONLY_CHOICE] = whether(votes->only_choice);
    clues[ONLY_OF_TYPE] = whether(votes->seating.only_of_type);
    clues[LIKE_CODE] = code_likeness(district);
    /* A parameter's name is free for a local that is made from its heir. */
    if (votes->seating.known && clues[FEEDS_NAMESAKE])
        return;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Variable *variable = variable_on(votes, side);
        const bool partner_is_field = is_class_field(votes->of[other_side(side)]->binding);
        if ((partner_is_field || !clues[SAME_NAME]) && !is_class_field(votes->of[side]->binding) &&
            variables_named(district, other_side(side), variable->name).count)
            clues[SURVIVES] = 100;
    }
}

static bool is_only_passed(const Variable *variable, const Relocation *relocation)
{
    FOR_EACH (use, variable->uses)
        if ((*use)->parent != relocation->calls.items[0])
            return false;
    return true;
}

/* Whether the host's variable is a parameter, or a local that it hands to another class. */
static bool stays_with_host(const Relocation *relocation, const Votes *votes)
{
    const Side side = relocation->side;
    const VariableKind kind = variable_on(votes, other_side(side))->kind;
    return kind == VARIABLE_PARAMETER ||
           (kind == VARIABLE_LOCAL &&
            relocation->code.unit[side]->owner != relocation->host->code.unit[side]->owner);
}

static void compare_with_host(int clues[CLUE_COUNT], const Relocation *relocation, const Votes *votes)
{
    const Side side = relocation->side;
    const Variable *source = variable_on(votes, other_side(side));
    const VariablePair *kept = variable_pair_of(&relocation->host->code, other_side(side), source);
    const Term *argument =
        table_first(&relocation->code.mapping->bindings.of[side], pointer_key(variable_on(votes, side)));
    clues[IN_HELPER] = 100;
    clues[INLINED] = whether(side == BEFORE);
    clues[KEPT_BY_HOST] =
        whether(kept && (!clues[SAME_NAME] || name_equal(kept->binding[side].variable->name, source->name)));
    clues[ONLY_PASSED] = whether(kept && is_only_passed(kept->binding[side].variable, relocation));
    clues[IS_ARGUMENT] =
        whether(argument && argument->kind == NODE_NAME && argument->label == source->name.hash);
}

static bool mentions(const Declaration *syntax, Name name)
{
    if (syntax->body)
        FOR_EACH_NODE (node, syntax->body)
            if (name_equal(node->name, name) &&
                (node->kind == NODE_FIELD_ACCESS || (node->kind == NODE_NAME && !node->variable)))
                return true;
    return false;
}

static void examine_field(int clues[CLUE_COUNT], const CodePair *code, const Votes *votes, Side side)
{
    const Binding field = votes->of[side]->binding;
    clues[FIELD_ALONE] = whether(!field.unit->pairs.count || field.unit->pairs.items[0]->moved);
    clues[FIELD_STATIC] = whether(field.variable->modifiers & MOD_STATIC);
    clues[FIELD_IS_NEWER] = whether(side == AFTER);
    clues[FIELD_STILL_USED] = whether(mentions(code->unit[other_side(side)]->syntax, field.variable->name));
    clues[IN_CONSTRUCTOR] = whether(code->unit[AFTER]->kind == MEMBER_CONSTRUCTOR);
}

/* Namesakes whose declarations are not paired are one, but give way to any convincing rename. */
static int score_namesakes(const int clues[CLUE_COUNT], const Votes *votes)
{
    const bool supported = votes->count || (clues[SAME_TYPE] == 100 && !clues[IN_HELPER]);
    return supported && !clues[KEPT_BY_HOST] ? CONVINCING + clues[AGREEMENT] / 25 : 0;
}

bool keeps_declaration(const Votes *votes)
{
    const Variable *old = variable_on(votes, BEFORE);
    const Variable *new = variable_on(votes, AFTER);
    return votes->declarations && name_equal(old->name, new->name) &&
           (old->kind == VARIABLE_FIELD) == (new->kind == VARIABLE_FIELD);
}

/* Which arguments a parameter gathers, as `*rest` and `**named` do. */
static Passing collects(const Variable *parameter)
{
    return parameter->passing == PASS_NAMED ? PASS_PLAIN : parameter->passing;
}

static bool end_alike(Name a, Name b)
{
    return words_of(a) && words_of(b) && word_hash(a, word_count(a) - 1) == word_hash(b, word_count(b) - 1);
}

/* Parameters in one place, whose names and whose types end in the same words, are one unless a third fits
 * better. */
static bool keep_seat_and_noun(const Votes *votes)
{
    const Variable *old = variable_on(votes, BEFORE), *new = variable_on(votes, AFTER);
    return (votes->seating.same_place || votes->seating.same_place_from_end) &&
           end_alike(old->name, new->name) && end_alike(old->type, new->type);
}

/* So are the only two of a type, where no type came or went. */
static bool changed_seats(const Seating *seating)
{
    return seating->only_of_type && seating->same_types;
}

int score_votes(const District *district, const Votes *votes)
{
    if (have_other_roles(district, votes))
        return 0;
    if (keeps_declaration(votes))
        return CERTAIN + 2 * votes->declarations + agreement_of(votes);
    if (are_element_and_collection(votes))
        return 0;
    const Relocation *relocation = district->relocation;
    const VariableKind before = variable_on(votes, BEFORE)->kind;
    const VariableKind after = variable_on(votes, AFTER)->kind;
    const bool passed = before == VARIABLE_PARAMETER || after == VARIABLE_PARAMETER;
    /* A lambda's parameter is the parameter of the method that it replaced. */
    const bool same_storage =
        (before == VARIABLE_FIELD) == (after == VARIABLE_FIELD) &&
        (!passed || before == after || before == VARIABLE_LAMBDA || after == VARIABLE_LAMBDA);
    int clues[CLUE_COUNT] = {0};
    compare_declarations(clues, district->scorer->comparison, votes);
    compare_uses(clues, district, votes);
    if (relocation)
        compare_with_host(clues, relocation, votes);
    if (clues[SAME_NAME] && same_storage)
        return score_namesakes(clues, votes);
    const bool is_dynamic = member_language(district->code->unit[AFTER]->member)->is_dynamic;
    if (is_dynamic && before == VARIABLE_PARAMETER && after == before &&
        collects(variable_on(votes, BEFORE)) != collects(variable_on(votes, AFTER)))
        return 0;
    /* Where the name stays, nothing but a parameter was added or removed. */
    const bool with_field = (before == VARIABLE_FIELD) != (after == VARIABLE_FIELD);
    if ((clues[SAME_NAME] && (clues[KEPT_BY_HOST] || clues[IS_ARGUMENT] || (with_field && passed))) ||
        !budget_spend(district->scorer->aligner.budget, 16 + district->code->mapping->pairs.count))
        return 0;
    compare_traits(clues, district, votes);
    if (with_field)
        examine_field(clues, district->code, votes, before == VARIABLE_FIELD ? BEFORE : AFTER);
    if (are_told_apart(district, votes, clues))
        return 0;
    compare_places(clues, district, votes);
    Decision decision = passed ? DECIDE_PARAMETER_AND_LOCAL : DECIDE_LOCALS;
    if (with_field) {
        decision = passed ? DECIDE_FIELD_AND_PARAMETER : DECIDE_FIELD_AND_LOCAL;
    } else if (votes->seating.known) {
        decision = DECIDE_PARAMETERS;
    } else if (relocation && variable_on(votes, relocation->side)->kind == VARIABLE_PARAMETER) {
        /* An inlined method's parameter lives on in the local that takes its name. */
        if (clues[INLINED] && clues[SAME_NAME] && clues[SAME_TYPE])
            return CONVINCING;
        /* A variable that the host goes on using was passed, not renamed. */
        if (clues[KEPT_BY_HOST] && (!clues[ONLY_PASSED] || stays_with_host(relocation, votes)))
            return 0;
        /* One that collects arguments is none of them. */
        if (variable_on(votes, relocation->side)->passing == PASS_REST && !clues[SAME_TYPE])
            return 0;
        decision = DECIDE_HELPER_PARAMETER;
    }
    Proposal proposal = {0};
    for (Side side = BEFORE; side <= AFTER; side++)
        proposal.of[side] =
            (Nominee){.unit = district->code->unit[side], .variable = variable_on(votes, side)};
    const int score = weigh(district->scorer->log, decision, proposal, clues);
    if (score < CONVINCING && (keep_seat_and_noun(votes) || changed_seats(&votes->seating)))
        return CONVINCING;
    /* Where nothing is declared, a parameter and a local of one name are one. A loop's variable is rather an
     * element of the renamed parameter. */
    const bool keeps_name = is_dynamic && decision == DECIDE_PARAMETER_AND_LOCAL && clues[SAME_NAME] &&
                            before != VARIABLE_BOUND && after != VARIABLE_BOUND;
    return score < CONVINCING ? score
                              : score + (votes->declarations ? DECLARATION_LEAD : 0) + keeps_name * NAME_LEAD;
}
