#include "study/rules/generalise.h"

#include "base/name.h"
#include "base/table.h"

enum {
    ANY_VALUE_FROM = 5 /* a dropped hole that had so many texts can have any */
};

/* The instances of one template that agree on its new holes. */
typedef struct Variant {
    uint64_t count;
    uint32_t distinct[MOST_HOLES]; /* the texts that each dropped hole had */
} Variant;

typedef struct Proposer {
    Arena *arena, scratch;
    Table variants, seen_values, rules;
    RewriteRuleList proposed;
} Proposer;

static uint32_t holes_only_in(const char *pattern, const char *other)
{
    return pattern_holes(pattern) & ~pattern_holes(other);
}

/* With no holes, it is all the instances of the template. */
static Variant *variant_of(Proposer *self, const RuleInstance *instance, uint32_t holes)
{
    uint64_t key = texts_key(instance->language, instance->template_before, instance->template_after, NULL);
    for (uint32_t i = 0; i < instance->holes.count; i++)
        if (holes >> i & 1)
            key = hash_combine(key, name_of(instance->holes.items[i].text).hash);
    Variant *variant = table_first(&self->variants, key);
    if (!variant) {
        variant = ARENA_NEW(&self->scratch, Variant);
        table_add(&self->variants, &self->scratch, key, variant);
    }
    return variant;
}

static void count_values(Proposer *self, const RuleInstance *instance)
{
    uint32_t added = holes_only_in(instance->template_after, instance->template_before);
    uint32_t dropped = holes_only_in(instance->template_before, instance->template_after);
    Variant *variant = variant_of(self, instance, added);
    variant->count += instance->count;
    if (added)
        variant_of(self, instance, 0)->count += instance->count;
    for (uint32_t i = 0; i < instance->holes.count; i++) {
        uint64_t key =
            hash_combine(pointer_key(&variant->distinct[i]), name_of(instance->holes.items[i].text).hash);
        if (dropped >> i & 1 && !table_first(&self->seen_values, key)) {
            table_add(&self->seen_values, &self->scratch, key, variant);
            variant->distinct[i]++;
        }
    }
}

/* A new constant is spelled if another edit agrees, or none disagrees. A dropped one is spelled unless its
 * texts vary freely: `assertEquals(0, $A.size())` becomes `isEmpty()` only for the 0. */
static void choose_constants(const char *texts[MOST_HOLES], Proposer *self, const RuleInstance *instance)
{
    uint32_t added = holes_only_in(instance->template_after, instance->template_before);
    uint32_t dropped = holes_only_in(instance->template_before, instance->template_after);
    const Variant *variant = variant_of(self, instance, added);
    bool is_agreed = variant->count > 1 || variant_of(self, instance, 0)->count == 1;
    for (uint32_t i = 0; i < instance->holes.count; i++)
        is_agreed &= !(added >> i & 1) || instance->holes.items[i].is_constant;
    for (uint32_t i = 0; is_agreed && i < instance->holes.count; i++) {
        uint64_t distinct = variant->distinct[i];
        bool varies = distinct >= ANY_VALUE_FROM || (distinct > 1 && 2 * distinct > variant->count);
        if (instance->holes.items[i].is_constant && (added >> i & 1 || (dropped >> i & 1 && !varies)))
            texts[i] = instance->holes.items[i].text;
    }
}

/* f($A) to f($B), or to f($A). */
static bool differs_only_in_values(const RuleInstance *instance)
{
    const char *before = instance->template_before, *after = instance->template_after;
    uint32_t kept = pattern_holes(before) & pattern_holes(after);
    while (*before && *after) {
        int old = pattern_hole_at(before), new = pattern_hole_at(after);
        bool is_replaced = old >= 0 && new >= 0 && !(kept >> old & 1 && kept >> new & 1);
        if (!is_replaced && *before != *after)
            return false;
        before += 1 + is_replaced;
        after += 1 + is_replaced;
    }
    return *before == *after;
}

/* Numbers are data: however often 60 became 10, it says nothing about another call with 60. */
static bool changes_only_numbers(const RuleInstance *instance)
{
    uint32_t changed = pattern_holes(instance->template_before) ^ pattern_holes(instance->template_after);
    for (uint32_t i = 0; i < instance->holes.count; i++)
        if (changed >> i & 1 && text_start(instance->holes.items[i].text) != STARTS_WITH_NUMBER)
            return false;
    return true;
}

static RewriteRule *rule_for(Proposer *self, RewriteRule proposal)
{
    uint64_t key =
        hash_combine(texts_key(proposal.language, proposal.before, proposal.after, NULL), proposal.form);
    RewriteRule *rule = table_first(&self->rules, key);
    if (!rule) {
        proposal.before = text_copy(self->arena, proposal.before);
        proposal.after = text_copy(self->arena, proposal.after);
        rule = arena_copy(self->arena, &proposal, sizeof proposal);
        table_add(&self->rules, &self->scratch, key, rule);
        LIST_PUSH(self->arena, &self->proposed, rule);
    }
    return rule;
}

static RewriteRule *propose(Proposer *self, const RuleInstance *instance, Arena *scratch)
{
    RewriteRule rule = {instance->before.text, instance->after, RULE_LITERAL, .language = instance->language,
                        .typed_hole = -1};
    if (!instance->template_before)
        return rule_for(self, rule);
    const char *texts[MOST_HOLES] = {0};
    choose_constants(texts, self, instance);
    char letter = 'A';
    for (int i = 0; i < (int)instance->holes.count; i++) {
        if (texts[i])
            continue;
        if (i == instance->typed_hole)
            rule.typed_hole = letter - 'A';
        texts[i] = arena_format(scratch, "$%c", letter++);
    }
    rule.before = pattern_fill(scratch, instance->template_before, texts);
    rule.after = pattern_fill(scratch, instance->template_after, texts);
    rule.form = holes_only_in(rule.after, rule.before) ? RULE_OPEN : RULE_COMPLETE;
    uint32_t added = holes_only_in(instance->template_after, instance->template_before);
    bool is_habit = rule.form == RULE_COMPLETE && added && variant_of(self, instance, added)->count > 1 &&
                    !changes_only_numbers(instance);
    bool drops_class = instance->before.text != instance->written_before &&
                       g_str_equal(instance->template_before, instance->template_after);
    if (g_str_equal(rule.before, "$A") && !(pattern_holes(rule.after) & 1))
        return NULL;
    rule.changes_values = !drops_class && differs_only_in_values(instance);
    return is_habit || !rule.changes_values ? rule_for(self, rule) : NULL;
}

RewriteRuleList propose_rules(Arena *arena, RuleInstanceList instances)
{
    Proposer self = {.arena = arena};
    FOR_EACH (instance, instances)
        if ((*instance)->template_before)
            count_values(&self, *instance);
    FOR_EACH (each, instances) {
        Arena scratch = {0};
        RuleInstance *instance = *each;
        instance->rule = propose(&self, instance, &scratch);
        if (instance->rule)
            instance->rule->support.count += instance->count;
        arena_release(&scratch);
    }
    arena_release(&self.scratch);
    return self.proposed;
}
