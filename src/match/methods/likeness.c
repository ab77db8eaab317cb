#include "match/methods/likeness.h"

#include "match/methods/code_clues.h"
#include "match/methods/methods.h"
#include "match/methods/objects.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "model/call.h"

#include <glib.h>

enum {
    MOST_NAMESAKES = 64,
    FARTHEST_NEIGHBOUR = 128,
    TWIN_LIKENESS = 75,
    FEW_LABELS = 10,
    MANY_PARAMETERS = 12,
    MOST_PARAMETERS = 256, /* that are compared by name */
};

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

bool is_test(Unit *unit)
{
    return unit_syntax(unit)->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST);
}

bool keeps_name(const Unit *before, const Unit *after)
{
    return name_equal(before->name, after->name) ||
           (before->kind == MEMBER_CONSTRUCTOR && after->kind == MEMBER_CONSTRUCTOR);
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
    for (uint32_t i = 0; i < MIN(before->parameters.count, MOST_PARAMETERS); i++)
        for (uint32_t j = 0; j < MIN(after->parameters.count, MOST_PARAMETERS); j++)
            shared += name_equal(before->parameters.items[i]->name, after->parameters.items[j]->name);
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
    int in_kin;      /* the same, in a supertype or a subtype */
    uint32_t beside; /* unpaired ones in `other`'s class, itself aside */
    bool inherited;  /* its class inherits an unpaired one there, with as many parameters */
} Namesakes;

/* Those in other classes than `home`. */
static Namesakes namesakes_elsewhere(Scorer *self, Unit *unit, PointerList named, const Class *home)
{
    Namesakes found = {0};
    const Class *last = NULL; /* namesakes come class by class */
    bool above = false, below = false;
    FOR_EACH (each, named) {
        Unit *namesake = *each;
        if (namesake->owner == home || namesake->kind != MEMBER_METHOD || !unit_is_open(namesake) ||
            unit_syntax(namesake)->parameters.count != unit->syntax->parameters.count ||
            have_nearer_twins(self->comparison, unit->owner, namesake->owner))
            continue;
        const int likeness = labels_likeness(unit_labels(unit), unit_labels(namesake));
        if (namesake->owner != last) {
            last = namesake->owner;
            above = class_inherits(self->comparison, unit->owner->partner, last);
            below = !above && class_inherits(self->comparison, last, unit->owner->partner);
        }
        found.elsewhere = MAX(found.elsewhere, likeness);
        found.inherited |= above;
        if (above || below)
            found.in_kin = MAX(found.in_kin, likeness);
    }
    return found;
}

static Namesakes find_namesakes(Scorer *self, Unit *unit, Unit *other)
{
    const Name name = unit->kind == MEMBER_CONSTRUCTOR ? other->name : unit->name;
    const PointerList named =
        units_around(self->comparison, table_all(&self->comparison->units_by_name[other->side], name.hash),
                     unit, MOST_NAMESAKES);
    const PointerList beside = units_of_class(named, other->owner);
    Namesakes found = {0};
    if (unit->kind == MEMBER_METHOD && named.count > beside.count) {
        const uint64_t key = rename_key(pointer_key(unit), pointer_key(other->owner));
        const Namesakes *known = table_first(&self->task_memo, key);
        found = known ? *known : namesakes_elsewhere(self, unit, named, other->owner);
        if (!known)
            table_add(&self->task_memo, self->arena, key, arena_copy(self->arena, &found, sizeof found));
    }
    FOR_EACH (each, beside)
        found.beside += *each != other && ((const Unit *)*each)->kind == unit->kind && unit_is_open(*each);
    return found;
}

static void add_rival_clues(int *clues, Scorer *self, Unit *before, Unit *after)
{
    const Namesakes old = find_namesakes(self, before, after);
    const Namesakes new = find_namesakes(self, after, before);
    clues[TWIN_ELSEWHERE] = whether(MAX(old.elsewhere, new.elsewhere) >= TWIN_LIKENESS);
    clues[NAMESAKE_ABOVE] = whether(old.inherited || new.inherited);
    clues[KIN_HAS_MORE] =
        whether(MAX(old.in_kin, new.in_kin) > clues[LABELS] && before->owner->partner == after->owner);
    clues[NAMESAKE_BESIDE] = whether(old.beside || new.beside);
}

static void add_move_clues(int *clues, Scorer *self, const Unit *before, const Unit *after)
{
    const Class *from = before->owner;
    const Class *to = after->owner;
    const Kinship kinship = move_kinship(self->comparison, from, to);
    const bool kin = kinship != KIN_NONE;
    clues[RELATED] = kin ? 100 : 50 * classes_related(self, from, to);
    clues[FROM_REMOVED] = whether(!from->partner);
    clues[BOTH_LONE] = whether(!from->partner && !to->partner && !from->grouped);
    clues[HOLLOWED] = whether(before->pairs.count || after->pairs.count);
    clues[INHERITED] = whether(kin && name_equal(before->name, after->name) &&
                               parameter_types_agree(self->comparison, before->syntax, after->syntax));
    const bool names_class = !to->partner && name_likeness(to->type->name, before->name) == 100;
    clues[NAMES_CLASS] = names_class ? portion((uint64_t)clues[NGRAMS_HELD], 50) : 0;
    clues[CODE_LEFT_BEHIND] = whether(clues[SIZE] && clues[LABELS] < FEW_LABELS && !clues[IN_HELPERS]);
    clues[OVERRIDE] *= !kin;
    /* A body may be left out on the way up, but one that turns up below is new. */
    clues[ONE_BODILESS] *= kinship == KIN_NONE || (kinship == KIN_DOWN && !before->syntax->body);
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
    /* But `test_sum` may become `_test_sum`, which hides it from the test runner. */
    if (helper->name.text[0] == '_' &&
        g_str_equal(helper->name.text + 1, (is_test(before) ? before : after)->name.text))
        return false;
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
    const CodeOutlook outlook = code_outlook(self, before, after);
    /* The clues about rivals ask the resolver, and can only speak against the two. */
    if (serve_other_fields(clues, before, after) || !may_convince(self, clues, decision, &outlook))
        return (MethodScore){0};
    add_rival_clues(clues, self, before, after);
    if (!may_convince(self, clues, decision, &outlook) || is_entry_and_helper(clues, self, before, after) ||
        (!same_name && clues[NAME] <= 50 && access_strangers(self->comparison, before, after)))
        return (MethodScore){0};
    Mapping *mapping = add_code_clues(clues, self, &outlook, before, after);
    const int score = weigh(self->log, decision, propose_units(before, after), clues);
    return (MethodScore){score, clues[CODE], same_name, mapping};
}
