#include "match/methods/likeness.h"

#include "match/helpers/helper_calls.h"
#include "match/methods/methods.h"
#include "match/methods/objects.h"
#include "match/pairs/ngrams.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "model/call.h"

#include <glib.h>
#include <string.h>

typedef enum MethodClue {
#include "match/clues/method.def"
    CLUE_COUNT
} MethodClue;

enum {
    TELLING_WEIGHT = 80,
    MOST_NAMESAKES = 64,
    FARTHEST_NEIGHBOUR = 128,
    TWIN_LIKENESS = 75,
    FORWARDED_LIKENESS = 75,
    MANY_PARAMETERS = 12,
};

/* Adds the statements of the unpaired methods that a statement calls. Returns whether there are any. */
static bool add_helper_code(Table *code, Scorer *self, const Unit *caller, const Statement *statement)
{
    bool calls_helper = false;
    FOR_EACH_TERM (term, statement->terms) {
        const PointerList named = term->kind == NODE_CALL
                                      ? members_named(self->comparison, caller->owner, term->label)
                                      : (PointerList){0};
        FOR_EACH (each, named) {
            Unit *helper = *each;
            if (helper == caller || helper->kind != MEMBER_METHOD || !unit_is_open(helper))
                continue;
            calls_helper = true;
            if (table_first(code, pointer_key(helper)))
                continue;
            table_add(code, self->arena, pointer_key(helper), helper);
            const Body *body = unit_body(helper);
            FOR_EACH (inner, body->statements)
                table_add(code, self->arena, statement_value(inner)->hash, inner);
        }
    }
    return calls_helper;
}

/* The weight, on both sides, that is unpaired only because `caller` keeps it in helpers. */
static uint32_t weight_in_helpers(Scorer *self, const Mapping *mapping, const Unit *caller)
{
    const Side side = caller->side;
    Table code = {0};
    uint32_t calls = 0;
    FOR_EACH (statement, mapping->body[side]->statements)
        if (!mapping->pair_of[side][statement->index] && add_helper_code(&code, self, caller, statement))
            calls += statement->terms->weight;
    uint32_t relocated = 0;
    FOR_EACH (statement, mapping->body[other_side(side)]->statements)
        if (!mapping->pair_of[other_side(side)][statement->index] &&
            table_first(&code, statement_value(statement)->hash))
            relocated += statement->terms->weight;
    return relocated ? relocated + MIN(calls, relocated) : 0;
}

/* The nearest member in that direction that stayed in the class, as its unit on the new side. */
static const Unit *paired_neighbour(const Unit *unit, int step)
{
    const UnitList units = unit->owner->units;
    const int64_t end = (int64_t)unit->position + (int64_t)step * FARTHEST_NEIGHBOUR;
    for (int64_t i = (int64_t)unit->position + step; i >= 0 && i < units.count && i != end; i += step) {
        const Unit *neighbour = units.items[i];
        if (neighbour->pairs.count && !neighbour->pairs.items[0]->moved)
            return neighbour->pairs.items[0]->code.unit[AFTER];
    }
    return NULL;
}

int shared_neighbours(const Unit *before, const Unit *after)
{
    return (paired_neighbour(before, -1) == paired_neighbour(after, -1)) +
           (paired_neighbour(before, 1) == paired_neighbour(after, 1));
}

bool keeps_name(const Unit *before, const Unit *after)
{
    return name_equal(before->name, after->name) || before->kind == MEMBER_CONSTRUCTOR;
}

bool changes_sight(Unit *before, Unit *after)
{
    return ((unit_syntax(before)->modifiers ^ unit_syntax(after)->modifiers) & MOD_ACCESS) ==
           (MOD_PUBLIC | MOD_PRIVATE);
}

bool unit_calls(Unit *caller, Unit *callee)
{
    const Node *body = unit_syntax(caller)->body;
    if (body)
        FOR_EACH_NODE (node, body)
            if (node->kind == NODE_CALL && name_equal(node->name, callee->name) &&
                call_fits(node, unit_syntax(callee)))
                return true;
    return false;
}

static uint32_t shared_parameter_names(const Declaration *before, const Declaration *after)
{
    uint32_t shared = 0;
    FOR_EACH (old, before->parameters)
        FOR_EACH (new, after->parameters)
            shared += name_equal((*old)->name, (*new)->name);
    return shared;
}

/* Methods that every class may have, and that are alike wherever they are. */
static bool is_boilerplate(Unit *unit)
{
    return (unit_syntax(unit)->traits & TRAIT_BOILERPLATE) || is_accessor_body(unit_body(unit));
}

static bool overrides(Unit *unit)
{
    return unit_syntax(unit)->traits & TRAIT_OVERRIDE;
}

/* Its one statement calls an overload of itself. */
static bool is_wrapper(const Unit *unit)
{
    if (unit->body->statements.count != 1)
        return false;
    const Term *value = statement_value(unit->body->statements.items);
    return value->kind == NODE_CALL && !term_child(value, ROLE_RECEIVER) &&
           (name_equal(value->node->name, unit->name) || name_is(value->node->name, "this"));
}

static bool is_test(Unit *unit)
{
    return unit_syntax(unit)->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST);
}

/* What tells an entry to a class from its helpers. */
static unsigned role_of(Unit *unit)
{
    return is_test(unit) ? 0 : (unit_syntax(unit)->modifiers & MOD_ACCESS) + 1;
}

/* The unpaired method of its class that its one statement calls. Its `helper` is NULL if there is none. */
static HelperCall forwarded_call(const Comparison *self, Unit *unit)
{
    HelperCall call = {.caller = unit};
    call.term = unit->body->statements.count == 1 ? statement_value(unit->body->statements.items) : NULL;
    if (!call.term || call.term->kind != NODE_CALL || term_child(call.term, ROLE_RECEIVER))
        return call;
    const PointerList named = members_named(self, unit->owner, call.term->label);
    for (uint32_t i = 0; i < MIN(named.count, MOST_NAMESAKES) && !call.helper; i++) {
        Unit *helper = named.items[i];
        if (helper != unit && helper->kind == MEMBER_METHOD && unit_is_open(helper) &&
            call_fits(call.term->node, unit_syntax(helper)))
            call.helper = helper;
    }
    return call;
}

/* Where two have one role, and just one forwards its work to a helper, maps the other to that helper. Else
 * NULL. */
static const Mapping *map_forwarded(Scorer *self, Unit *before, Unit *after)
{
    const HelperCall calls[2] = {forwarded_call(self->comparison, before),
                                 forwarded_call(self->comparison, after)};
    if (!calls[BEFORE].helper == !calls[AFTER].helper)
        return NULL;
    const Side side = calls[BEFORE].helper ? BEFORE : AFTER;
    if (role_of(before) != role_of(after) || role_of(before) == role_of(calls[side].helper))
        return NULL;
    const Body *bodies[2] = {before->body, after->body};
    bodies[side] = unit_body(calls[side].helper);
    Mapping *mapping = mapping_new(self->arena, bodies[BEFORE], bodies[AFTER]);
    helper_call_bind_parameters(&calls[side], self->arena, &mapping->bindings.of[side]);
    mapping_fill(mapping, &self->aligner);
    return mapping;
}

static void add_text_clues(int *clues, Scorer *self, Unit *before, Unit *after)
{
    const uint32_t weights[2] = {unit_body(before)->weight, unit_body(after)->weight};
    const Ngrams *old = unit_ngrams(before);
    const Ngrams *new = unit_ngrams(after);
    clues[SIZE] = portion(MIN(weights[BEFORE], weights[AFTER]), TELLING_WEIGHT);
    clues[BOTH_BODILESS] = whether(!weights[BEFORE] && !weights[AFTER]);
    clues[ONE_BODILESS] = whether(!weights[BEFORE] != !weights[AFTER]);
    clues[BOTH_ACCESSORS] = whether(is_accessor_body(before->body) && is_accessor_body(after->body));
    clues[OTHER_FIELDS] = 50 * sides_with_own_fields(self, before, after);
    clues[LABELS] = labels_likeness(unit_labels(before), unit_labels(after));
    clues[NGRAMS] = labels_likeness(old->code, new->code);
    clues[IN_HELPERS] =
        MAX(0, labels_likeness(ngrams_with_helpers(self, before), ngrams_with_helpers(self, after)) -
                   clues[NGRAMS]);
    clues[NGRAMS_HELD] = labels_containment(old->code, new->code);
    clues[COMMENTS] = labels_likeness(old->comments, new->comments);
    clues[BARE_COMMENTS] = clues[BOTH_BODILESS] ? clues[COMMENTS] : 0;
    clues[OTHER_COMMENTS] = old->comments.count && new->comments.count ? 100 - clues[COMMENTS] : 0;
    clues[ANNOTATIONS] = old->annotation.count > 1 ? labels_likeness(old->annotation, new->annotation) : 0;
}

/* Raises the clues to what one way of reading the two bodies shows. */
static void raise_code_clues(int *clues, int likeness, int best_share, uint64_t exact, uint64_t weight)
{
    clues[CODE] = MAX(clues[CODE], MIN(100, likeness));
    clues[BEST_SHARE] = MAX(clues[BEST_SHARE], best_share);
    clues[EXACT] = MAX(clues[EXACT], portion(2 * exact, weight));
    clues[EXACT_SIZE] = MAX(clues[EXACT_SIZE], portion(exact, TELLING_WEIGHT));
    clues[MUCH_CODE] = clues[CODE] * clues[SIZE] / 100;
}

static void add_mapping_clues(int *clues, const Mapping *mapping, uint64_t in_helpers)
{
    const Coverage coverage = mapping_coverage(mapping);
    const uint64_t weight = (uint64_t)mapping->body[BEFORE]->weight + mapping->body[AFTER]->weight;
    raise_code_clues(clues, coverage.likeness + (int)(70 * in_helpers / weight),
                     MAX(coverage.share[BEFORE], coverage.share[AFTER]), coverage.exact_weight, weight);
}

/* Whether the two would convince if their statements were as alike as their hashes allow. */
static bool may_convince(const int *clues, Decision decision, const Body *before, const Body *after)
{
    Arena scratch = {0};
    Table hashes = {0};
    FOR_EACH (statement, after->statements)
        table_add(&hashes, &scratch, statement->terms->hash, statement);
    uint64_t equal = 0;
    FOR_EACH (statement, before->statements)
        equal += table_first(&hashes, statement->terms->hash) ? statement->terms->weight : 0;
    arena_release(&scratch);
    int best[CLUE_COUNT];
    memcpy(best, clues, sizeof best);
    raise_code_clues(best, 100, 100, equal, (uint64_t)before->weight + after->weight);
    return points_of(decision, best) >= CONVINCING;
}

/* The dearest clues, which come last: they are left out where they could not make the two convince. */
static Mapping *add_code_clues(int *clues, Scorer *self, Decision decision, Unit *before, Unit *after)
{
    if (before->member->hash == after->member->hash) {
        raise_code_clues(clues, 100, 100, before->body->weight, 2 * (uint64_t)before->body->weight);
        return NULL;
    }
    const Mapping *forwarded =
        before->owner->partner == after->owner ? map_forwarded(self, before, after) : NULL;
    const uint32_t kept = weight_kept_by_receiver(self, before, after);
    if (!forwarded && !kept && !self->log->keeps_all &&
        !may_convince(clues, decision, before->body, after->body))
        return NULL;
    Mapping *mapping = map_units(self, before, after);
    add_mapping_clues(clues, mapping,
                      (uint64_t)weight_in_helpers(self, mapping, before) +
                          weight_in_helpers(self, mapping, after));
    if (forwarded && mapping_coverage(forwarded).likeness >= MAX(FORWARDED_LIKENESS, clues[CODE])) {
        clues[FORWARDS] = 100;
        add_mapping_clues(clues, forwarded, 0);
    }
    const int share = clues[RECEIVER_MOVED] = portion(kept, before->body->weight);
    raise_code_clues(clues, MIN(share, portion(kept, after->body->weight)), share, kept,
                     (uint64_t)before->body->weight + after->body->weight);
    return mapping;
}

static void add_header_clues(int *clues, Scorer *self, Unit *before, Unit *after)
{
    const Declaration *old = before->syntax;
    const Declaration *new = after->syntax;
    const bool takes = old->parameters.count || new->parameters.count;
    const bool gives = old->type.text && !(old->traits & TRAIT_NO_RESULT);
    clues[PARAMETERS] = parameters_likeness(self->comparison, old, new);
    const uint32_t shared = shared_parameter_names(old, new);
    const uint32_t more = MAX(old->parameters.count, new->parameters.count);
    clues[NESTED_PARAMETERS] = whether(shared == MIN(old->parameters.count, new->parameters.count));
    clues[SAME_PARAMETER_NAMES] = whether(takes && shared == more);
    clues[OTHER_PARAMETERS] = portion(more - MIN(shared, more), MANY_PARAMETERS);
    clues[DELEGATES] = whether(unit_calls(before, before) != unit_calls(after, after));
    clues[WRAPPER] = whether(is_wrapper(before) != is_wrapper(after));
    clues[SAME_PARAMETER_TYPES] = whether(takes && parameter_types_agree(self->comparison, old, new));
    clues[SAME_RESULT] = whether(types_agree(self->comparison, old->type, new->type) || !old->type.text);
    clues[SAME_VALUE] = gives ? MAX(clues[SAME_RESULT], name_likeness(old->type, new->type)) : 0;
    clues[BARE_SIGNATURE] = whether(clues[BOTH_BODILESS] && clues[SAME_PARAMETER_TYPES] &&
                                    clues[SAME_PARAMETER_NAMES] && clues[SAME_RESULT]);
    clues[CONSTRUCTOR] = whether(before->kind == MEMBER_CONSTRUCTOR);
    clues[BOILERPLATE] = whether(is_boilerplate(before));
    clues[OVERRIDE] = whether(overrides(before) || overrides(after));
}

static void add_name_clues(int *clues, const Comparison *self, Name old, Name new)
{
    const uint64_t words[2] = {words_of(old), words_of(new)};
    const uint64_t shared = words[BEFORE] & words[AFTER];
    clues[NAME] = name_likeness(old, new);
    clues[NAME_HELD] = whether(shared == words[BEFORE] || shared == words[AFTER]);
    clues[RECASED] = whether(g_ascii_strcasecmp(old.text, new.text) == 0);
    clues[SUBSTITUTED] = whether(substitution_count(self, old, new) > 0);
    clues[REWORDED] = whether(table_first(&self->evidence.rewordings, rewording_key(old, new)));
}

static void add_caller_clues(int *clues, Scorer *self, const CallIndex *calls, Unit *before, Unit *after)
{
    const Callers callers = compare_callers(calls, self->aligner.budget, before, after);
    clues[CALLERS] = portion(2 * (uint64_t)callers.shared, (uint64_t)callers.of[BEFORE] + callers.of[AFTER]);
    clues[CALLERS_CAME] = whether(!callers.shared && callers.of[AFTER]);
    clues[HELPS_OTHER] = callers.held;
}

/* What else on the other side has a method's name. */
typedef struct Namesakes {
    int elsewhere;   /* the best likeness of an unpaired one in another class than `other`'s */
    uint32_t beside; /* unpaired ones in `other`'s class, itself aside */
} Namesakes;

static Namesakes find_namesakes(Scorer *self, Unit *unit, Unit *other)
{
    Namesakes found = {0};
    const Name name = unit->kind == MEMBER_CONSTRUCTOR ? other->name : unit->name;
    const PointerList named =
        units_around(self->comparison, table_all(&self->comparison->units_by_name[other->side], name.hash),
                     unit, MOST_NAMESAKES);
    FOR_EACH (each, named) {
        Unit *namesake = *each;
        if (namesake == other || namesake->kind != unit->kind || !unit_is_open(namesake))
            continue;
        if (namesake->owner == other->owner) {
            found.beside++;
        } else if (unit->kind == MEMBER_METHOD) {
            if (unit_syntax(namesake)->parameters.count == unit->syntax->parameters.count)
                found.elsewhere =
                    MAX(found.elsewhere, labels_likeness(unit_labels(unit), unit_labels(namesake)));
        }
    }
    return found;
}

static void add_rival_clues(int *clues, Scorer *self, Unit *before, Unit *after)
{
    const Namesakes old = find_namesakes(self, before, after);
    const Namesakes new = find_namesakes(self, after, before);
    clues[TWIN_ELSEWHERE] = whether(MAX(old.elsewhere, new.elsewhere) >= TWIN_LIKENESS);
    clues[NAMESAKE_BESIDE] = whether(old.beside || new.beside);
}

static void add_move_clues(int *clues, Scorer *self, const Unit *before, const Unit *after)
{
    const Class *from = before->owner;
    const Class *to = after->owner;
    const bool kin = move_kinship(self->comparison, from, to) != KIN_NONE;
    clues[RELATED] = kin ? 100 : 50 * classes_related(self, from, to);
    clues[NAMES_CLASS] = to->partner ? 0 : name_likeness(before->name, to->type->name);
    clues[FROM_REMOVED] = whether(!from->partner);
    clues[BOTH_LONE] = whether(!from->partner && !to->partner && !from->grouped);
    clues[HOLLOWED] = whether(before->pairs.count || after->pairs.count);
    clues[INHERITED] = whether(kin && name_equal(before->name, after->name) &&
                               parameter_types_agree(self->comparison, before->syntax, after->syntax));
    clues[OVERRIDE] *= !kin;
    clues[ONE_BODILESS] *= !kin;
}

/* Two one-liners are two methods, however alike they are, if one works on fields that stay where they are,
 * and the other on others. */
static bool serve_other_fields(const int *clues, Unit *before, const Unit *after)
{
    if (before->owner->partner == after->owner)
        return clues[OTHER_FIELDS] > clues[SUBSTITUTED] / 2 && clues[BOTH_ACCESSORS] &&
               !keeps_name(before, after);
    const bool brief = MAX(before->body->statements.count, after->body->statements.count) == 1;
    return clues[OTHER_FIELDS] && ((clues[OTHER_FIELDS] == 100 && clues[BOTH_ACCESSORS]) ||
                                   (brief && !clues[RELATED] && !is_test(before)));
}

/* A test does not become a method that other members call, nor a public method a private one that holds its
 * caller's code; and the reverse. */
static bool is_entry_and_helper(const int *clues, Scorer *self, Unit *before, Unit *after)
{
    if (is_test(before) == is_test(after))
        return changes_sight(before, after) && clues[HELPS_OTHER] >= 50;
    Unit *helper = is_test(before) ? after : before;
    FOR_EACH (unit, helper->owner->units)
        if (*unit != helper && budget_spend(self->aligner.budget, 8) &&
            member_may_mention((*unit)->member, helper->name) && unit_calls(*unit, helper))
            return true;
    return false;
}

MethodScore score_methods(Scorer *self, const CallIndex *calls, Unit *before, Unit *after, uint32_t choices)
{
    const bool moved = before->owner->partner != after->owner;
    const bool same_name = keeps_name(before, after);
    int clues[CLUE_COUNT] = {0};
    add_text_clues(clues, self, before, after);
    add_header_clues(clues, self, before, after);
    add_caller_clues(clues, self, calls, before, after);
    add_rival_clues(clues, self, before, after);
    if (!same_name)
        add_name_clues(clues, self->comparison, before->name, after->name);
    if (moved) {
        add_move_clues(clues, self, before, after);
    } else {
        clues[NEIGHBOURS] = 50 * shared_neighbours(before, after);
        clues[FEW_CHOICES] = portion(1, choices);
    }
    const Decision decision = moved ? (same_name ? DECIDE_MOVED_METHOD : DECIDE_MOVED_AND_RENAMED_METHOD)
                                    : (same_name ? DECIDE_RESIGNED_METHOD : DECIDE_RENAMED_METHOD);
    if (serve_other_fields(clues, before, after) || is_entry_and_helper(clues, self, before, after))
        return (MethodScore){0};
    const bool have_code = before->body->weight && after->body->weight;
    Mapping *mapping = have_code ? add_code_clues(clues, self, decision, before, after) : NULL;
    const int score = weigh(self->log, decision, propose_units(before, after), clues);
    return (MethodScore){score, clues[CODE], same_name, mapping};
}
