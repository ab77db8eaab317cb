#include "study/compare/rewrites.h"

#include "base/name.h"
#include "report/json/json.h"
#include "study/mappings/mappings.h"

#include <glib.h>

/* The book keeps a pointer to `ref`, which leads back here. */
typedef struct SightedCommit {
    CommitRef ref;
    Cause cause;
} SightedCommit;

void rewrites_add(RunRewrites *self, const CommitRef *ref, const json_t *commit)
{
    if (!commit_count(commit, METRIC_MAPPINGS, NULL) && !commit_count(commit, METRIC_TYPE_CHANGES, NULL))
        return;
    Arena *arena = self->book.arena = &self->arena;
    SightedCommit *kept = ARENA_NEW(arena, SightedCommit);
    kept->ref = (CommitRef){ref->run, text_copy(arena, ref->sha), ref->index};
    kept->cause = (Cause){.sha = kept->ref.sha,
                          .message = text_copy(arena, field_text(commit, "message", "")),
                          .url = text_copy(arena, field_text(commit, "url", ""))};
    rule_book_add(&self->book, &kept->ref, commit);
    for (size_t calls = 0; self->categories.count < self->book.sightings.count;) {
        const json_t *mapping = self->book.sightings.items[self->categories.count].is_call
                                    ? json_array_get(json_object_get(commit, "invocationMappings"), calls++)
                                    : NULL;
        LIST_PUSH(arena, &self->categories,
                  mapping ? mapping_category_named(field_text(mapping, "category", "")) : NULL);
    }
}

static bool counts_for(const RunRewrites *self, uint32_t index, const GateCondition *condition,
                       uint64_t min_count)
{
    const RuleSighting *sighting = &self->book.sightings.items[index];
    if (!sighting->instance->rule)
        return false;
    if (condition->metric == METRIC_MAPPINGS)
        return sighting->is_call &&
               (!condition->kind || g_strcmp0(condition->kind, self->categories.items[index]) == 0);
    if (condition->metric == METRIC_TYPE_CHANGES)
        return sighting->instance->type_change;
    return condition->metric == METRIC_RULES && sighting->instance->rule->support.count >= min_count;
}

typedef struct Share {
    Cause cause;
    uint64_t in_best_commit; /* of a rule */
} Share;

typedef struct Shares {
    Table index;
    LIST(Share *) all;
} Shares;

static Share *add_to_share(Shares *self, Arena *arena, uint64_t key, Cause cause)
{
    Share *share = table_first(&self->index, key);
    if (!share) {
        share = arena_copy(arena, &(Share){cause, 0}, sizeof(Share));
        table_add(&self->index, arena, key, share);
        LIST_PUSH(arena, &self->all, share);
    }
    share->cause.count++;
    return share;
}

void rewrites_blame(Blame *out, Arena *arena, const RunRewrites *self, const GateCondition *condition,
                    uint64_t min_count)
{
    Arena scratch = {0};
    Shares commits = {0}, rules = {0}, pairs = {0};
    for (uint32_t i = condition_needs_baseline(condition) ? self->first_new : 0;
         i < self->book.sightings.count; i++) {
        if (!counts_for(self, i, condition, min_count))
            continue;
        const RewriteRule *rule = self->book.sightings.items[i].instance->rule;
        const SightedCommit *commit = (const SightedCommit *)self->book.sightings.items[i].ref;
        add_to_share(&commits, &scratch, pointer_key(commit), commit->cause);
        Share *total = add_to_share(&rules, &scratch, pointer_key(rule), commit->cause);
        Share *here = add_to_share(&pairs, &scratch, hash_combine(pointer_key(rule), pointer_key(commit)),
                                   commit->cause);
        if (here->cause.count > total->in_best_commit)
            *total = (Share){{commit->cause.sha, commit->cause.message, commit->cause.url, rule->before,
                              rule->after, total->cause.count},
                             here->cause.count};
    }
    FOR_EACH (share, rules.all)
        cause_list_rank(&out->rewrites, arena, (*share)->cause);
    for (uint32_t i = 0; condition->metric == METRIC_RULES && i < commits.all.count; i++)
        cause_list_rank(&out->commits, arena, commits.all.items[i]->cause);
    arena_release(&scratch);
}

void rewrites_release(RunRewrites *self)
{
    arena_release(&self->arena);
    *self = (RunRewrites){0};
}
