#include "study/compare/causes.h"

#include "base/name.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "source/address.h"

typedef struct RuleCount {
    uint64_t count;
    bool are_literal;
} RuleCount;

const GateCondition *caused_condition(const GateRule *rule)
{
    const GateCondition *found = NULL;
    FOR_EACH (condition, rule->conditions) {
        /* In "commits>10 and mappings>50", the mappings say more. */
        if (!condition->holds_below || condition->holds_above)
            if (condition->metric > METRIC_SOURCE_COMMITS && (!found || found->metric < METRIC_REFACTORINGS))
                found = condition;
    }
    return found;
}

static uint64_t blame_key(const GateRule *rule, const Run *run)
{
    return hash_combine(pointer_key(rule), pointer_key(run));
}

static Blame *blame_for(Causes *self, const GateRule *rule, const Run *run)
{
    Blame *blame = table_first(&self->blames, blame_key(rule, run));
    if (!blame) {
        blame = ARENA_NEW(self->arena, Blame);
        table_add(&self->blames, self->arena, blame_key(rule, run), blame);
    }
    return blame;
}

static bool add_commit(void *causes, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    (void)repeated;
    (void)error;
    Causes *self = causes;
    bool ends_baseline = table_first(&self->earlier_tips, texts_key(ref->sha, NULL));
    rewrites_add(&self->rewrites, ref, commit);
    if (ends_baseline)
        self->rewrites.first_new = self->rewrites.book.sightings.count;
    FOR_EACH (rule, self->rules) {
        const GateCondition *condition = caused_condition(rule);
        if (!condition)
            continue;
        CauseList *commits = &blame_for(self, rule, ref->run)->commits;
        const TextList languages =
            condition_needs_baseline(condition) ? self->earlier_languages : (TextList){0};
        if (ends_baseline && condition_needs_baseline(condition))
            commits->count = 0;
        else
            cause_list_rank(
                commits, self->arena,
                (Cause){.sha = ref->sha,
                        .message = field_text(commit, "message", ""),
                        .url = field_text(commit, "url", ""),
                        .count = commit_count_in(commit, condition->metric, condition->kind, languages)});
    }
    return true;
}

/* A finding across commits is put down to the one that completes it. */
static void add_across(Causes *self, const GateRule *rule, const Run *run, const json_t *fields)
{
    Arena arena = {0};
    Table by_sha = {0};
    LIST(Cause *) commits = {0};
    Origin origin = origin_new(&arena, address_public(&arena, field_text(fields, "repository", "")));
    FOR_EACH_FIELD_ITEM (finding, fields, "acrossCommits") {
        const char *sha = completing_commit(finding);
        if (!finding_is_of_kind(finding, METRIC_ACROSS, caused_condition(rule)->kind))
            continue;
        Cause *cause = table_first(&by_sha, texts_key(sha, NULL));
        if (!cause) {
            cause = ARENA_NEW(&arena, Cause);
            *cause = (Cause){.sha = sha,
                             .message = field_text(finding, "description", ""),
                             .url = origin_commit_url(&arena, &origin, sha)};
            table_add(&by_sha, &arena, texts_key(sha, NULL), cause);
            LIST_PUSH(&arena, &commits, cause);
        }
        cause->count++;
    }
    FOR_EACH (cause, commits)
        cause_list_rank(&blame_for(self, rule, run)->commits, self->arena, **cause);
    arena_release(&arena);
}

static bool end_run(void *causes, const Run *run, const json_t *fields, Error *error)
{
    (void)error;
    Causes *self = causes;
    RuleBook *book = &self->rewrites.book;
    book->arena = &self->rewrites.arena;
    rule_book_finish(book);
    const RuleCount count = {rule_book_list(book, UINT32_MAX, self->min_count).count,
                             book->without_template > 0};
    table_add(&self->rule_counts, self->arena, pointer_key(run),
              arena_copy(self->arena, &count, sizeof count));
    FOR_EACH (rule, self->rules) {
        const GateCondition *condition = caused_condition(rule);
        if (condition && condition->metric == METRIC_ACROSS)
            add_across(self, rule, run, fields);
        else if (condition)
            rewrites_blame(blame_for(self, rule, run), self->arena, &self->rewrites, condition,
                           self->min_count);
    }
    rewrites_release(&self->rewrites);
    if (self->chains_runs)
        causes_add_baseline(self, run);
    return true;
}

void causes_add_baseline(Causes *self, const Run *baseline)
{
    FOR_EACH (tip, baseline->window.tips)
        table_add(&self->earlier_tips, self->arena, texts_key(*tip, NULL), baseline);
    FOR_EACH (language, baseline->languages)
        if (!texts_hold(self->earlier_languages, *language))
            LIST_PUSH(self->arena, &self->earlier_languages, *language);
}

RunVisitor causes_visitor(Causes *self)
{
    return (RunVisitor){.context = self, .commit = add_commit, .end = end_run};
}

void causes_count_rules(const Causes *self, Run *run)
{
    const RuleCount *rules = table_first(&self->rule_counts, pointer_key(run));
    if (!rules)
        return;
    run->measures[METRIC_RULES] = (Measure){.is_unknown = run->refactorings_only, .total = rules->count};
    run->rules_min_count = self->min_count;
    run->rules_are_literal = rules->are_literal;
}

Blame causes_of(const Causes *self, const GateRule *rule, const Run *run)
{
    const Blame *blame = table_first(&self->blames, blame_key(rule, run));
    return blame ? *blame : (Blame){0};
}

void causes_release(Causes *self)
{
    rewrites_release(&self->rewrites);
}
