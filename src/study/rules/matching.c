#include "study/rules/matching.h"

#include "base/name.h"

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

static void index_words(InstanceIndex *self, int side, const RuleInstance *instance)
{
    uint64_t key;
    for (const char *at = side ? instance->replayed : instance->before.text; next_word(&key, &at);) {
        PointerList known = table_all(&self->by_word[side], key);
        if (!known.count || known.items[known.count - 1] != instance)
            table_add(&self->by_word[side], self->arena, key, instance);
    }
}

/* Those with the pattern's rarest word, if they are fewer. */
static PointerList narrow_by_words(const InstanceIndex *self, PointerList fewest, int side,
                                   const char *pattern)
{
    uint64_t key;
    for (const char *at = pattern; next_word(&key, &at);) {
        PointerList having = table_all(&self->by_word[side], key);
        fewest = having.count < fewest.count ? having : fewest;
    }
    return fewest;
}

void instance_index_add(InstanceIndex *self, RuleInstance *instance)
{
    LIST_PUSH(self->arena, &self->all, instance);
    index_words(self, 0, instance);
    index_words(self, 1, instance);
}

PointerList maybe_matched_by(const InstanceIndex *self, const RewriteRule *rule)
{
    return narrow_by_words(self, self->all, 0, rule->before);
}

PointerList maybe_given_by(const InstanceIndex *self, const RewriteRule *rule)
{
    return narrow_by_words(self, maybe_matched_by(self, rule), 1, rule->after);
}

bool is_lone_hole(const RewriteRule *rule)
{
    return g_str_equal(rule->before, "$A");
}

/* A lone hole would match all code, so it is compared only with other edits of a whole value. */
bool rule_matches(Filling *filling, const RewriteRule *rule, const RuleInstance *instance)
{
    if (!g_str_equal(rule->language, instance->language) ||
        (is_lone_hole(rule) && !is_lone_hole(instance->rule)))
        return false;
    if (rule->form == RULE_LITERAL)
        return g_str_equal(rule->before, instance->before.text);
    return instance->template_before && pattern_match(filling, rule->before, &instance->before) &&
           condition_holds(rule->condition, filling);
}

bool rule_gives(const RewriteRule *rule, const RuleInstance *instance)
{
    Filling filling;
    if (!rule_matches(&filling, rule, instance))
        return false;
    if (rule->form == RULE_OPEN) /* it spells no constant, and so is its template */
        return g_str_equal(rule->before, instance->template_before) &&
               g_str_equal(rule->after, instance->template_after);
    return rule->form == RULE_LITERAL ? g_str_equal(rule->after, instance->after)
                                      : pattern_gives(rule->after, &filling, instance->replayed);
}
