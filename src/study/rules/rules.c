#include "study/rules/rules.h"

#include "base/name.h"
#include "report/json/json.h"
#include "study/rules/any_length.h"
#include "study/rules/generalise.h"
#include "study/rules/replay.h"
#include "study/rules/spelling.h"

#include <string.h>

enum {
    INSTANCES_PER_RIVAL = 3
};

/* 0 if the report does not say. */
static uint64_t place_key(const json_t *finding)
{
    const json_t *location = json_object_get(finding, "leftSideLocation");
    uint64_t key = texts_key(field_text(location, "filePath", ""), field_text(finding, "before", ""),
                             field_text(finding, "after", ""), NULL);
    key = hash_combine(key, field_count(location, "startLine", 0));
    return location ? hash_combine(key, field_count(location, "startColumn", 0)) : 0;
}

typedef struct CommitEdits {
    RuleBook *book;
    const CommitRef *ref;
    Arena scratch;
    Table by_place;
} CommitEdits;

static RuleInstance *add_finding(CommitEdits *edits, const json_t *finding, bool is_call, size_t index)
{
    RuleBook *book = edits->book;
    uint64_t place = place_key(finding), key = instance_key(finding);
    RuleInstance *known = table_first(&book->index, key);
    RuleInstance *same_edit = place && !is_call ? table_first(&edits->by_place, place) : NULL;
    RuleInstance *instance = same_edit ? same_edit : known;
    if (!instance) {
        instance = instance_read(book->arena, finding, edits->ref);
        LIST_PUSH(book->arena, &book->instances, instance);
    }
    if (!known)
        table_add(&book->index, book->arena, key, instance);
    if (same_edit)
        return instance;
    table_add(&edits->by_place, &edits->scratch, place, instance);
    instance->count++;
    instance->is_call |= is_call;
    instance_add_left_alone(instance, book->arena, finding, edits->ref);
    book->without_template += !json_object_get(finding, "template");
    LIST_PUSH(book->arena, &book->sightings,
              (RuleSighting){instance, edits->ref, scope_of_finding(finding), is_call, (uint32_t)index});
    return instance;
}

/* These adaptations are of declarations, and rewrite no expression. */
static bool is_rewrite(const json_t *adaptation)
{
    const char *category = field_text(adaptation, "category", "");
    return !g_str_has_prefix(category, "Cascading Type Change") && !g_str_equal(category, "Rename Variable");
}

void rule_book_add(RuleBook *self, const CommitRef *ref, const json_t *commit)
{
    CommitEdits edits = {.book = self, .ref = ref};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings")
        add_finding(&edits, mapping, true, mapping_index);
    FOR_EACH_FIELD_ITEM (change, commit, "typeChanges") {
        FOR_EACH_FIELD_ITEM (adaptation, change, "mappings") {
            if (is_rewrite(adaptation))
                instance_follow_type_change(add_finding(&edits, adaptation, false, change_index), self->arena,
                                            adaptation, change);
        }
    }
    arena_release(&edits.scratch);
}

static bool visit_commit(void *book, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    (void)error;
    if (!repeated)
        rule_book_add(book, ref, commit);
    return true;
}

RunVisitor rule_book_visitor(RuleBook *self)
{
    return (RunVisitor){.context = self, .commit = visit_commit};
}

static void tally_if_known(Tally *tally, Arena *arena, const char *name, uint64_t count)
{
    if (name)
        tally_add(tally, arena, name, count);
}

static void describe_rule(RewriteRule *rule, Arena *arena)
{
    FOR_EACH (each, rule->instances) {
        const RuleInstance *instance = *each;
        for (int side = 0; side < 2; side++)
            FOR_EACH (import, instance->imports[side])
                tally_add(&rule->imports[side], arena, *import, instance->count);
        tally_if_known(&rule->causes, arena, instance->cause, instance->count);
        tally_if_known(&rule->type_changes, arena, instance->type_change, instance->count);
        tally_if_known(&rule->hole_types, arena, instance->hole_type, instance->count);
        tally_if_known(&rule->getters, arena, instance->getter, instance->count);
    }
    Tally *tallies[] = {&rule->imports[0],   &rule->imports[1], &rule->owners, &rule->causes,
                        &rule->type_changes, &rule->hole_types, &rule->getters};
    for (size_t i = 0; i < COUNT_OF(tallies); i++)
        tally_sort(tallies[i]);
    spell_rule(rule, arena);
    rule->support = (Support){0};
}

void rule_book_finish(RuleBook *self)
{
    drop_optional_classes(self->arena, self->instances);
    self->rules = propose_rules(self->arena, self->instances);
    replay_rules(&self->rules, self->arena, self->instances);
    find_lists_of_any_length(self->arena, self->rules);
    FOR_EACH (rule, self->rules)
        describe_rule(*rule, self->arena);
    FOR_EACH (sighting, self->sightings)
        if (sighting->instance->rule)
            support_count(&sighting->instance->rule->support, self->arena, sighting->ref, sighting->scope);
}

RewriteRuleList rule_book_list(const RuleBook *self, uint64_t top, uint64_t min_count)
{
    RewriteRuleList rules = self->rules;
    rules.count = (uint32_t)MIN(rules.count, top);
    while (rules.count && rules.items[rules.count - 1]->support.count < min_count)
        rules.count--;
    return rules;
}

/* ast-grep reads `a() == B.C`, which has no semicolon after it, as two nodes. */
static bool ends_in_field_after_operator(const char *pattern)
{
    const char *last = strrchr(pattern, ' ');
    return last && strchr(last, '.') && !g_str_has_suffix(last, ")");
}

/* A mapping's text shows a body as {...}, and its template may have a hole for an array's braces. */
static bool is_whole_code(const RewriteRule *self)
{
    if (strstr(self->before, "{...}") || strstr(self->after, "{...}") || strstr(self->before, "]$") ||
        ends_in_field_after_operator(self->before))
        return false;
    return self->form != RULE_LITERAL ||
           (self->instances.items[0]->is_call && !strchr(self->before, '$') && !strchr(self->after, '$') &&
            g_str_has_suffix(self->before, ")") && g_str_has_suffix(self->after, ")"));
}

static bool names_a_call(const char *pattern)
{
    for (const char *at = strchr(pattern, '('); at; at = strchr(at + 1, '('))
        if (at > pattern && !strchr("() !", at[-1]))
            return true;
    return false;
}

/* As `total($A)` does, and `$A.total()` and `new Total($A)` do not. */
static bool starts_with_bare_call(const char *pattern)
{
    const size_t name = strspn(pattern, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    return name && pattern[name] == '(';
}

static bool needs_own_method(const RewriteRule *self)
{
    return g_str_equal(self->language, "java") && !starts_with_bare_call(self->before) &&
           starts_with_bare_call(self->after) && !self->imports[1].count;
}

/* A string that becomes a set, or an int that becomes a long, says nothing of the others. */
static bool follows_everyday_type(const RewriteRule *self)
{
    uint64_t following = 0;
    FOR_EACH (change, self->type_changes)
        if (g_regex_match_simple("^(java\\.lang\\.(String|Object)|[a-z]+) to ", change->name, 0, 0))
            following += change->count;
    return following >= self->support.count || g_str_equal(self->before, "new Object()");
}

/* As from `$A.put($B, $C)` to `$A.put($B, wrap($C))`, which is about what one map holds. */
static bool wraps_argument_of_collection(const RewriteRule *self)
{
    const size_t head = strcspn(self->before, "(") + 1;
    return self->owners.count && g_str_has_prefix(self->owners.items[0].name, "java.util.") &&
           self->typed_hole == 0 && strncmp(self->before, self->after, head) == 0 &&
           !strchr(self->before + head, '(') && strchr(self->before + head, '$') &&
           strchr(self->after + head, '(');
}

const char *rule_doubt(const RewriteRule *self)
{
    uint64_t rivals = self->contradictions - self->exceptions - self->by_wider;
    if (self->form == RULE_OPEN)
        return "the new code needs a value that the old does not give";
    if (!is_whole_code(self))
        return "it cannot be written as a pattern";
    if (g_str_has_prefix(self->before, "this(") || g_str_has_prefix(self->before, "super("))
        return "what it calls differs from class to class";
    if (!names_a_call(self->before))
        return "it names no call, and so would match unrelated code";
    if (!self->hole_types.count && pattern_first_argument(pattern_unnegated(self->before)) == 1)
        return "the class of its receiver is unknown";
    if (needs_own_method(self))
        return "the new code calls a method of the class that it stands in";
    if (follows_everyday_type(self) || wraps_argument_of_collection(self))
        return "it holds only for the variables that were changed with it";
    if (self->typed_hole >= 0 && self->hole_types.count && !g_str_equal(self->language, "java"))
        return "only in Java can a pattern test the class of a value";
    if (self->support.count <= self->by_wider || self->support.count < INSTANCES_PER_RIVAL * rivals)
        return "too many edits contradict it";
    if (self->support.count < INSTANCES_PER_RIVAL * (rivals + self->left_alone))
        return "too many such calls were left as they were";
    return NULL;
}
