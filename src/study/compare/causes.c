#include "study/compare/causes.h"

#include "base/name.h"
#include "report/formats/formats.h"
#include "report/json/json.h"
#include "source/address.h"

#include <glib.h>

enum {
    MOST_CAUSES = 20
};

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

static uint64_t list_key(const GateRule *rule, const Run *run)
{
    return hash_combine(pointer_key(rule), pointer_key(run));
}

static CauseList *list_of(Causes *self, const GateRule *rule, const Run *run)
{
    CauseList *list = table_first(&self->lists, list_key(rule, run));
    if (!list) {
        list = ARENA_NEW(self->arena, CauseList);
        table_add(&self->lists, self->arena, list_key(rule, run), list);
    }
    return list;
}

static void rank(CauseList *list, Arena *arena, Cause cause)
{
    if (cause.count == 0 || (list->count == MOST_CAUSES && cause.count <= list->items[list->count - 1].count))
        return;
    cause = (Cause){text_copy(arena, cause.sha), text_copy(arena, cause.message), text_copy(arena, cause.url),
                    cause.count};
    list->count -= list->count == MOST_CAUSES;
    LIST_PUSH(arena, list, cause);
    for (uint32_t i = list->count - 1; i > 0 && list->items[i - 1].count < cause.count; i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = cause;
    }
}

static bool add_commit(void *causes, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    (void)repeated;
    (void)error;
    Causes *self = causes;
    FOR_EACH (rule, self->rules) {
        const GateCondition *condition = caused_condition(rule);
        if (!condition)
            continue;
        CauseList *list = list_of(self, rule, ref->run);
        if (condition_needs_baseline(condition) &&
            table_first(&self->earlier_tips, texts_key(ref->sha, NULL)))
            list->count = 0;
        else
            rank(list, self->arena,
                 (Cause){ref->sha, field_text(commit, "message", ""), field_text(commit, "url", ""),
                         commit_count(commit, condition->metric, condition->kind)});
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
            *cause = (Cause){sha, field_text(finding, "description", ""),
                             origin_commit_url(&arena, &origin, sha), 0};
            table_add(&by_sha, &arena, texts_key(sha, NULL), cause);
            LIST_PUSH(&arena, &commits, cause);
        }
        cause->count++;
    }
    FOR_EACH (cause, commits)
        rank(list_of(self, rule, run), self->arena, **cause);
    arena_release(&arena);
}

static bool end_run(void *causes, const Run *run, const json_t *fields, Error *error)
{
    (void)error;
    Causes *self = causes;
    FOR_EACH (rule, self->rules)
        if (caused_condition(rule) && caused_condition(rule)->metric == METRIC_ACROSS)
            add_across(self, rule, run, fields);
    if (self->chains_runs)
        causes_add_baseline(self, run);
    return true;
}

void causes_add_baseline(Causes *self, const Run *baseline)
{
    FOR_EACH (tip, baseline->window.tips)
        table_add(&self->earlier_tips, self->arena, texts_key(*tip, NULL), baseline);
}

RunVisitor causes_visitor(Causes *self)
{
    return (RunVisitor){.context = self, .commit = add_commit, .end = end_run};
}

CauseList causes_of(const Causes *self, const GateRule *rule, const Run *run)
{
    const CauseList *list = table_first(&self->lists, list_key(rule, run));
    return list ? *list : (CauseList){0};
}
