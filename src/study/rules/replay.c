#include "study/rules/replay.h"

#include "base/name.h"
#include "base/table.h"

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

typedef struct PatternMatches {
    LIST(MatchGroup *) groups;
    uint32_t conditions_sought;
} PatternMatches;

typedef struct Replay {
    Arena *arena, scratch;
    PointerList all;
    Table by_word[2]; /* the instances that have a word in their old text, and in their new one */
    Table matches;    /* by pattern and condition */
} Replay;

/* Finds the next run of letters and digits that is no hole's name. */
static bool next_word(uint64_t *key, const char **at)
{
    while (**at && !g_ascii_isalnum(**at))
        *at += pattern_hole_at(*at) >= 0 ? 2 : 1;
    const char *start = *at;
    while (g_ascii_isalnum(**at))
        ++*at;
    *key = hash_bytes(start, (size_t)(*at - start));
    return *at > start;
}

static void index_words(Replay *self, int side, const RuleInstance *instance)
{
    uint64_t key;
    for (const char *at = side ? instance->replayed : instance->before.text; next_word(&key, &at);) {
        PointerList known = table_all(&self->by_word[side], key);
        if (!known.count || known.items[known.count - 1] != instance)
            table_add(&self->by_word[side], &self->scratch, key, instance);
    }
}

/* Those with the pattern's rarest word, if they are fewer. */
static PointerList narrow_by_words(const Replay *self, PointerList fewest, int side, const char *pattern)
{
    uint64_t key;
    for (const char *at = pattern; next_word(&key, &at);) {
        PointerList having = table_all(&self->by_word[side], key);
        fewest = having.count < fewest.count ? having : fewest;
    }
    return fewest;
}

static bool rule_matches(Filling *filling, const RewriteRule *rule, const RuleInstance *instance)
{
    if (rule->form == RULE_LITERAL)
        return g_str_equal(rule->before, instance->before.text);
    return instance->template_before && pattern_match(filling, rule->before, &instance->before) &&
           condition_holds(rule->condition, filling);
}

static bool rule_gives(const RewriteRule *rule, const RuleInstance *instance)
{
    Filling filling;
    if (!rule_matches(&filling, rule, instance))
        return false;
    return rule->form == RULE_LITERAL ? g_str_equal(rule->after, instance->after)
                                      : pattern_gives(rule->after, &filling, instance->replayed);
}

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
    else
        rule->unknown_owners += instance->count;
}

/* `f(x, x)` has a template of its own, and is still an instance of the rule for `f($A, $B)`. */
static void gather_instances(Replay *self, RewriteRuleList *rules, RuleInstanceList instances)
{
    LIST_SORT(rules, best_first);
    FOR_EACH (each, *rules) {
        RewriteRule *rule = *each;
        if (rule->form != RULE_COMPLETE)
            continue;
        PointerList near =
            narrow_by_words(self, narrow_by_words(self, self->all, 0, rule->before), 1, rule->after);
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

static PatternMatches *matches_of(Replay *self, const RewriteRule *rule)
{
    uint64_t key = hash_combine(
        hash_combine(name_of(rule->before).hash, rule->form == RULE_LITERAL),
        hash_combine(2 * (uint64_t)rule->condition.hole + rule->condition.is_negated, rule->condition.start));
    PatternMatches *matches = table_first(&self->matches, key);
    if (matches)
        return matches;
    matches = ARENA_NEW(&self->scratch, PatternMatches);
    table_add(&self->matches, &self->scratch, key, matches);
    Arena scratch = {0};
    Table groups = {0};
    PointerList near = narrow_by_words(self, self->all, 0, rule->before);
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
    return matches;
}

/* A method of the same name in another class says nothing against a rule. A lone hole matches all code, so
 * there only what was done to a value of the same type does. */
static bool speaks_against(const MatchGroup *group, const RewriteRule *rule)
{
    bool same_owner = group->owner && tally_find(&rule->owners, group->owner);
    if (g_str_equal(rule->before, "$A"))
        return group->rule != rule && same_owner && g_str_equal(group->rule->before, "$A");
    return group->rule != rule && (same_owner || !group->owner || !rule->owners.count);
}

static void count_starts(StartCounts *counts, const RewriteRule *rule, RuleInstanceList instances)
{
    FOR_EACH (instance, instances) {
        Filling filling;
        pattern_match(&filling, rule->before, &(*instance)->before);
        start_counts_add(counts, &filling, (*instance)->count);
    }
}

/* A report tells them by their outermost call alone, so a rule that spells more has none. */
static void count_left_alone(StartCounts *counts, const RewriteRule *rule)
{
    int first = rule->form == RULE_LITERAL ? -1 : pattern_first_argument(rule->before);
    Arena scratch = {0};
    Table seen = {0};
    FOR_EACH (instance, rule->instances) {
        FOR_EACH (left, (*instance)->left_alone) {
            uint64_t key = hash_combine(pointer_key(left->ref), texts_key((*instance)->owner, NULL));
            if (first < 0 || table_first(&seen, key))
                continue;
            table_add(&seen, &scratch, key, left);
            FOR_EACH (calls, left->calls)
                start_counts_add_letters(counts, first, calls->name, calls->count);
        }
    }
    arena_release(&scratch);
}

/* The instances that fail the rule's new condition make a rule with the opposite one, which may have none. */
static RewriteRule *split_by_condition(Arena *arena, RewriteRule *rule)
{
    RuleInstanceList instances = rule->instances;
    *rule =
        (RewriteRule){rule->before, rule->after, rule->form, rule->condition, .typed_hole = rule->typed_hole};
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
        rest->left_alone = count_meeting(&alone, rest->condition);
        LIST_PUSH(&self->scratch, split_off, rest);
    }
    rule->left_alone = count_meeting(&alone, rule->condition);
}

static uint32_t narrowness(const RewriteRule *rule)
{
    return 2 * pattern_spelling(rule->before) + (rule->condition.start != STARTS_ANYHOW);
}

static void keep_counterexample(Replay *self, RuleInstanceList *list, RuleInstance *instance)
{
    if (list->count < MOST_COUNTEREXAMPLES)
        LIST_PUSH(self->arena, list, instance);
}

static void count_contradictions(Replay *self, RewriteRule *rule)
{
    const PatternMatches *matches = matches_of(self, rule);
    uint32_t own_narrowness = narrowness(rule);
    RuleInstanceList excepted = {0};
    FOR_EACH (each, matches->groups) {
        const MatchGroup *group = *each;
        if (!speaks_against(group, rule) || rule_gives(rule, group->instances.items[0]))
            continue;
        int width = group->rule->support.count > 1 ? ORDER(own_narrowness, narrowness(group->rule)) : 0;
        rule->contradictions += group->count;
        rule->exceptions += width < 0 ? group->count : 0;
        rule->by_wider += width > 0 ? group->count : 0;
        keep_counterexample(self, width < 0 ? &excepted : &rule->counterexamples, group->instances.items[0]);
        if (width < 0 && rule->form == RULE_COMPLETE && rule->support.count > 1)
            LIST_PUSH(self->arena, &rule->narrower, group->rule);
    }
    FOR_EACH (instance, excepted)
        keep_counterexample(self, &rule->counterexamples, *instance);
}

void replay_rules(RewriteRuleList *rules, Arena *arena, RuleInstanceList instances)
{
    Replay self = {.arena = arena};
    FOR_EACH (instance, instances) {
        if (!(*instance)->rule)
            continue;
        LIST_PUSH(&self.scratch, &self.all, *instance);
        index_words(&self, 0, *instance);
        index_words(&self, 1, *instance);
    }
    gather_instances(&self, rules, instances);
    RewriteRuleList split_off = {0};
    FOR_EACH (rule, *rules)
        seek_condition(&self, &split_off, *rule);
    FOR_EACH (rule, split_off)
        LIST_PUSH(arena, rules, *rule);
    rank_rules(rules);
    self.matches = (Table){0}; /* they group instances by rules that were since split */
    FOR_EACH (rule, *rules)
        count_contradictions(&self, *rule);
    arena_release(&self.scratch);
}
