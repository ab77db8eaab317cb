#include "study/rules/replay.h"

#include "base/name.h"
#include "study/rules/matching.h"

#include <string.h>

enum {
    MOST_COUNTEREXAMPLES = 5,
    CONDITION_FROM = 3,   /* instances; fewer agree by chance */
    MOST_CONDITIONED = 8, /* of the rules with one `before` */
};

/* The instances of one rule and one owner that a pattern matches. */
typedef struct MatchGroup {
    RewriteRule *rule;
    const char *owner;
    uint64_t count;
    RuleInstanceList instances;
} MatchGroup;

typedef enum RuleWidth {
    NARROWER,
    AS_WIDE, /* also any rule with one instance, which explains nothing */
    WIDER,
} RuleWidth;

/* The matches of one owner, counted by how their own rule compares with the pattern. */
typedef struct OwnerMatches {
    const char *owner;
    uint64_t count[WIDER + 1];
} OwnerMatches;

/* Shared by the rules with one pattern and condition, so that many such rules take no quadratic time. */
typedef struct PatternMatches {
    LIST(MatchGroup *) groups; /* the largest first */
    LIST(OwnerMatches *) owners;
    uint32_t conditions_sought;
} PatternMatches;

typedef struct Replay {
    Arena *arena, scratch;
    InstanceIndex index;
    Table matches; /* by pattern and condition */
} Replay;

static int best_first(const void *left, const void *right)
{
    const RewriteRule *a = *(RewriteRule *const *)left, *b = *(RewriteRule *const *)right;
    int order = ORDER(b->support.count, a->support.count);
    order = order ? order : ORDER(a->form, b->form);
    order = order ? order : strcmp(a->before, b->before);
    order = order ? order : strcmp(a->after, b->after);
    return order ? order : ORDER(a->condition.is_negated, b->condition.is_negated);
}

static void rank_rules(RewriteRuleList *rules)
{
    LIST_SORT(rules, best_first);
    while (rules->count && !rules->items[rules->count - 1]->support.count)
        rules->count--;
}

static void give_instance(Arena *arena, RewriteRule *rule, RuleInstance *instance)
{
    instance->rule = rule;
    LIST_PUSH(arena, &rule->instances, instance);
    rule->support.count += instance->count;
    if (instance->owner)
        tally_add(&rule->owners, arena, instance->owner, instance->count);
}

/* `f(x, x)` has a template of its own, and is still an instance of the rule for `f($A, $B)`. */
static void gather_instances(Replay *self, RewriteRuleList *rules, RuleInstanceList instances)
{
    LIST_SORT(rules, best_first);
    FOR_EACH (each, *rules) {
        RewriteRule *rule = *each;
        if (rule->form != RULE_COMPLETE)
            continue;
        PointerList near = maybe_given_by(&self->index, rule);
        FOR_EACH (candidate, near) {
            RuleInstance *instance = *candidate;
            if (best_first(each, &instance->rule) < 0 && rule_gives(rule, instance))
                instance->rule = rule;
        }
    }
    FOR_EACH (rule, *rules)
        (*rule)->support.count = 0;
    FOR_EACH (instance, instances)
        if ((*instance)->rule)
            give_instance(self->arena, (*instance)->rule, *instance);
    rank_rules(rules);
}

static int largest_group_first(const void *left, const void *right)
{
    const MatchGroup *a = *(MatchGroup *const *)left, *b = *(MatchGroup *const *)right;
    int order = ORDER(b->count, a->count);
    order = order ? order : best_first(&a->rule, &b->rule);
    return order ? order : g_strcmp0(a->owner, b->owner);
}

static uint32_t narrowness(const RewriteRule *rule)
{
    return 2 * pattern_spelling(rule->before) + (rule->condition.start != STARTS_ANYHOW);
}

static RuleWidth width_of(const RewriteRule *other, const RewriteRule *rule)
{
    return other->support.count > 1 ? AS_WIDE + ORDER(narrowness(rule), narrowness(other)) : AS_WIDE;
}

static void total_by_owner(PatternMatches *matches, Arena *arena, const RewriteRule *rule)
{
    Table owners = {0};
    FOR_EACH (each, matches->groups) {
        const MatchGroup *group = *each;
        OwnerMatches *total = table_first(&owners, texts_key(group->owner, NULL));
        if (!total) {
            total = arena_copy(arena, &(OwnerMatches){.owner = group->owner}, sizeof *total);
            table_add(&owners, arena, texts_key(group->owner, NULL), total);
            LIST_PUSH(arena, &matches->owners, total);
        }
        total->count[width_of(group->rule, rule)] += group->count;
    }
}

static PatternMatches *matches_of(Replay *self, const RewriteRule *rule)
{
    uint64_t key = hash_combine(
        hash_combine(texts_key(rule->language, rule->before, NULL), rule->form == RULE_LITERAL),
        hash_combine(2 * (uint64_t)rule->condition.hole + rule->condition.is_negated, rule->condition.start));
    PatternMatches *matches = table_first(&self->matches, key);
    if (matches)
        return matches;
    matches = ARENA_NEW(&self->scratch, PatternMatches);
    table_add(&self->matches, &self->scratch, key, matches);
    Arena scratch = {0};
    Table groups = {0};
    PointerList near = maybe_matched_by(&self->index, rule);
    FOR_EACH (candidate, near) {
        RuleInstance *instance = *candidate;
        Filling filling;
        if (!rule_matches(&filling, rule, instance))
            continue;
        uint64_t group_key = hash_combine(pointer_key(instance->rule), texts_key(instance->owner, NULL));
        MatchGroup *group = table_first(&groups, group_key);
        if (!group) {
            group = ARENA_NEW(&self->scratch, MatchGroup);
            *group = (MatchGroup){.rule = instance->rule, .owner = instance->owner};
            table_add(&groups, &scratch, group_key, group);
            LIST_PUSH(&self->scratch, &matches->groups, group);
        }
        group->count += instance->count;

        LIST_PUSH(&self->scratch, &group->instances, instance);
    }
    arena_release(&scratch);
    LIST_SORT(&matches->groups, largest_group_first);
    total_by_owner(matches, &self->scratch, rule);
    return matches;
}

/* A method of the same name in another class says nothing against a rule, nor does what was done to a value
 * of another type against a lone hole. */
static bool shares_owner(const RewriteRule *rule, const char *owner)
{
    if (owner && tally_find(&rule->owners, owner))
        return true;
    return !is_lone_hole(rule) && (!owner || !rule->owners.count);
}

static bool speaks_against(const MatchGroup *group, const RewriteRule *rule)
{
    return group->rule != rule && shares_owner(rule, group->owner);
}

static void count_starts(StartCounts *counts, const RewriteRule *rule, RuleInstanceList instances)
{
    FOR_EACH (instance, instances) {
        Filling filling;
        pattern_match(&filling, rule->before, &(*instance)->before);
        start_counts_add(counts, &filling, (*instance)->count);
    }
}

/* A report tells them by their outermost call alone, so a rule that spells more has none. Another constant is
 * often right for just some calls, so a rule that gives one answers for all the calls of its method. */
static void count_left_alone(StartCounts *counts, const RewriteRule *rule)
{
    int first = rule->form == RULE_LITERAL ? -1 : pattern_first_argument(rule->before);
    Arena scratch = {0};
    Table seen = {0};
    FOR_EACH (instance, rule->instances) {
        FOR_EACH (left, (*instance)->left_alone) {
            uint64_t key = hash_combine(pointer_key(left->ref), texts_key((*instance)->owner, NULL));
            key += (*instance)->before.text == (*instance)->written_before; /* each spelling has its own */
            if ((first < 0 && !rule->changes_values) || table_first(&seen, key))
                continue;
            table_add(&seen, &scratch, key, left);
            FOR_EACH (calls, left->calls)
                start_counts_add_letters(counts, MAX(first, 0), first < 0 ? "" : calls->name, calls->count);
        }
    }
    arena_release(&scratch);
}

/* The instances that fail the rule's new condition make a rule with the opposite one, which may have none. */
static RewriteRule *split_by_condition(Arena *arena, RewriteRule *rule)
{
    RuleInstanceList instances = rule->instances;
    *rule = (RewriteRule){rule->before,
                          rule->after,
                          rule->form,
                          rule->changes_values,
                          rule->condition,
                          .typed_hole = rule->typed_hole,
                          .language = rule->language};
    RewriteRule *rest = arena_copy(arena, rule, sizeof *rule);
    rest->condition.is_negated = !rule->condition.is_negated;
    FOR_EACH (instance, instances)
        give_instance(arena, rule_gives(rule, *instance) ? rule : rest, *instance);
    return rest;
}

/* Its rivals are the other rules for the same pattern, and the calls that were left alone. */
static void seek_condition(Replay *self, RewriteRuleList *split_off, RewriteRule *rule)
{
    PatternMatches *matches = matches_of(self, rule);
    StartCounts own = {0}, alone = {0};
    count_left_alone(&alone, rule);
    if (rule->form == RULE_COMPLETE && rule->support.count >= CONDITION_FROM &&
        matches->conditions_sought++ < MOST_CONDITIONED) {
        StartCounts rivals = alone;
        count_starts(&own, rule, rule->instances);
        FOR_EACH (group, matches->groups)
            if (speaks_against(*group, rule) && g_str_equal((*group)->rule->before, rule->before))
                count_starts(&rivals, rule, (*group)->instances);
        rule->condition = best_condition(&own, &rivals);
    }
    if (rule->condition.start) {
        RewriteRule *rest = split_by_condition(self->arena, rule);
        if (rule->condition.is_negated)
            rule->precautions = free_conditions(self->arena, &own, &alone, rule->condition);
        rest->left_alone = count_meeting(&alone, rest->condition);
        LIST_PUSH(&self->scratch, split_off, rest);
    }
    rule->left_alone = count_meeting(&alone, rule->condition);
}

static void count_against(RewriteRule *rule, RuleWidth width, int64_t count)
{
    rule->contradictions += (uint64_t)count;
    rule->exceptions += width == NARROWER ? (uint64_t)count : 0;
    rule->by_wider += width == WIDER ? (uint64_t)count : 0;
}

/* All that the pattern matches, less what the rule gets right. */
static void count_contradictions(Replay *self, RewriteRule *rule, const PatternMatches *matches)
{
    FOR_EACH (each, matches->owners)
        for (RuleWidth width = NARROWER; width <= WIDER && shares_owner(rule, (*each)->owner); width++)
            count_against(rule, width, (int64_t)(*each)->count[width]);
    PointerList near = maybe_given_by(&self->index, rule);
    FOR_EACH (candidate, near) {
        const RuleInstance *instance = *candidate;
        if (instance->rule != rule && shares_owner(rule, instance->owner) && rule_gives(rule, instance))
            count_against(rule, width_of(instance->rule, rule), -(int64_t)instance->count);
    }
    FOR_EACH (own, rule->instances) {
        Filling filling;
        if (shares_owner(rule, (*own)->owner) && rule_matches(&filling, rule, *own))
            count_against(rule, AS_WIDE, -(int64_t)(*own)->count);
    }
}

static bool contradicts(const MatchGroup *group, const RewriteRule *rule)
{
    return speaks_against(group, rule) && !rule_gives(rule, group->instances.items[0]);
}

static void find_counterexamples(Arena *arena, RewriteRule *rule, const PatternMatches *matches)
{
    for (int excepted = 0; excepted < 2; excepted++) {
        uint64_t left = excepted ? rule->exceptions : rule->contradictions - rule->exceptions;
        FOR_EACH (group, matches->groups) {
            if (!left || rule->counterexamples.count == MOST_COUNTEREXAMPLES)
                break;
            if ((width_of((*group)->rule, rule) == NARROWER) == excepted && contradicts(*group, rule)) {
                LIST_PUSH(arena, &rule->counterexamples, (*group)->instances.items[0]);
                left -= MIN(left, (*group)->count);
            }
        }
    }
}

/* Only a rule that outnumbers its rivals is ever applied, and so must know them. */
static void find_narrower_rules(Arena *arena, RewriteRule *rule, const PatternMatches *matches)
{
    if (rule->form != RULE_COMPLETE || !rule->exceptions ||
        rule->support.count <= rule->contradictions - rule->exceptions - rule->by_wider)
        return;
    FOR_EACH (group, matches->groups)
        if (width_of((*group)->rule, rule) == NARROWER && contradicts(*group, rule))
            LIST_PUSH(arena, &rule->narrower, (*group)->rule);
}

void replay_rules(RewriteRuleList *rules, Arena *arena, RuleInstanceList instances)
{
    Replay self = {.arena = arena};
    self.index.arena = &self.scratch;
    FOR_EACH (instance, instances)
        if ((*instance)->rule)
            instance_index_add(&self.index, *instance);
    gather_instances(&self, rules, instances);
    RewriteRuleList split_off = {0};
    FOR_EACH (rule, *rules)
        seek_condition(&self, &split_off, *rule);
    FOR_EACH (rule, split_off)
        LIST_PUSH(arena, rules, *rule);
    rank_rules(rules);
    self.matches = (Table){0}; /* they group instances by rules that were since split */
    FOR_EACH (rule, *rules) {
        const PatternMatches *matches = matches_of(&self, *rule);
        count_contradictions(&self, *rule, matches);
        find_counterexamples(arena, *rule, matches);
        find_narrower_rules(arena, *rule, matches);
    }
    arena_release(&self.scratch);
}
