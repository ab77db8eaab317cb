#include "study/rules/any_length.h"

#include "base/table.h"

#include <string.h>

enum {
    AGREEING_LENGTHS = 2, /* besides the rule's own: two overloads often change alike */
    MOST_ADDED = 8,
};

/* Whether the hole occurs once, as the last argument of a call. */
static bool ends_arguments(const char *pattern, int hole)
{
    const char name[] = {'$', (char)('A' + hole), '\0'};
    const char *at = strstr(pattern, name);
    return at && at[2] == ')' && !strstr(at + 2, name) && at - pattern > 1 &&
           (at[-1] == '(' ? is_name_byte(at[-2]) || at[-2] == '>' : at[-2] == ',');
}

const char *with_more_arguments(Arena *arena, const char *pattern, int hole, const char *more)
{
    const char *texts[MOST_HOLES] = {0};
    texts[hole] = arena_format(arena, "$%c, %s", 'A' + hole, more);
    return pattern_fill(arena, pattern, texts);
}

/* The holes after the new one move up by a letter. */
static const char *one_longer(Arena *arena, const char *pattern, int hole)
{
    const char *texts[MOST_HOLES] = {0};
    for (int later = hole + 1; later + 1 < MOST_HOLES; later++)
        texts[later] = arena_format(arena, "$%c", 'A' + later + 1);
    return with_more_arguments(arena, pattern_fill(arena, pattern, texts), hole,
                               arena_format(arena, "$%c", 'A' + hole + 1));
}

/* Empty if any rule for a longer list has another result. */
static RewriteRuleList agreeing_rules(Arena *arena, const Table *by_before, const RewriteRule *rule, int hole)
{
    RewriteRuleList agreeing = {0};
    const char *before = rule->before, *after = rule->after;
    for (int added = 0; added < MOST_ADDED && !(pattern_holes(before) >> (MOST_HOLES - 1)); added++) {
        before = one_longer(arena, before, hole + added);
        after = one_longer(arena, after, hole + added);
        const PointerList longer = table_all(by_before, texts_key(before, NULL));
        FOR_EACH (each, longer) {
            RewriteRule *other = *each;
            if (other->condition.start || !g_str_equal(other->after, after))
                return (RewriteRuleList){0};
            LIST_PUSH(arena, &agreeing, other);
        }
    }
    return agreeing;
}

void find_lists_of_any_length(Arena *arena, RewriteRuleList rules)
{
    Arena index = {0};
    Table by_before = {0};
    FOR_EACH (rule, rules)
        table_add(&by_before, &index, texts_key((*rule)->before, NULL), *rule);
    FOR_EACH (each, rules) {
        RewriteRule *rule = *each;
        rule->list_end = -1;
        if (rule->form != RULE_COMPLETE || rule->condition.start || rule->support.count == 1)
            continue;
        Arena scratch = {0};
        for (int hole = 0; hole < MOST_HOLES && rule->list_end < 0; hole++) {
            if (!ends_arguments(rule->before, hole) || !ends_arguments(rule->after, hole))
                continue;
            const RewriteRuleList agreeing = agreeing_rules(&scratch, &by_before, rule, hole);
            if (agreeing.count < AGREEING_LENGTHS)
                continue;
            rule->list_end = hole;
            FOR_EACH (longer, agreeing)
                LIST_PUSH(arena, &rule->narrower, *longer);
        }
        arena_release(&scratch);
    }
    arena_release(&index);
}
