#include "mine/follow/route.h"

#include "mine/miners.h"
#include "mine/pipeline.h"
#include "source/code_scope.h"
#include "source/git/history.h"

#include <glib.h>

typedef struct RouteWork {
    Route *route;
    const RouteRequest *request;
    uint32_t backwards; /* so many of the first commits are undone */
    bool is_direct;
    Miner *miners;
} RouteWork;

/* What one commit adds to a route. */
typedef struct Leg {
    Arena arena;
    uint32_t index;
    bool is_merge;
    ElementStepList steps;
    const char *warning;
} Leg;

static bool add_change(Leg *leg, Miner *miner, Change *change, bool is_backwards, Error *error)
{
    uint32_t kept = 0;
    FOR_EACH (file, change->source_files)
        if (!path_is_test(file_change_path(file)))
            change->source_files.items[kept++] =
                is_backwards ? (FileChange){file->after, file->before} : *file;
    change->source_files.count = kept;
    if (!kept)
        return true;
    Change sides = *change;
    sides.before = is_backwards ? change->after : change->before;
    sides.after = is_backwards ? change->before : change->after;
    Comparison *comparison = comparison_new(
        miner->reader, &sides,
        &(CompareOptions){.work = miner->options->analysis.limits.work, .threads = miner->match_threads},
        error);
    if (!comparison)
        return false;
    const ElementStepList steps = element_steps(comparison->arena, comparison);
    FOR_EACH (step, steps)
        LIST_PUSH(&leg->arena, &leg->steps, *step);
    if (comparison->budget.exhausted)
        leg->warning = "matching stopped at the limit --max-work";
    comparison_free(comparison);
    return true;
}

/* A file that a merge takes whole from one parent has no steps but those of that parent's commits. The others
 * join the work of several, as when one branch moves a class and another renames a method in it. */
static void keep_joined_files(Arena *arena, Change *changes, uint32_t count)
{
    Table differences = {0};
    for (Change *change = changes; change < changes + count; change++)
        FOR_EACH (file, change->source_files)
            table_add(&differences, arena, name_of(file_change_path(file)).hash, change);
    for (Change *change = changes; change < changes + count; change++) {
        bool has_new_path = false;
        FOR_EACH (file, change->source_files)
            has_new_path |=
                !file->before.path && table_all(&differences, name_of(file->after.path).hash).count == count;
        FileChangeList kept = {0};
        FOR_EACH (file, change->source_files)
            if ((has_new_path && !file->after.path) ||
                table_all(&differences, name_of(file_change_path(file)).hash).count == count)
                LIST_PUSH(arena, &kept, *file);
        change->source_files = kept;
    }
}

static bool pass_commit(Leg *leg, Arena *scratch, const RouteWork *work, Miner *miner, Error *error)
{
    Commit commit;
    if (!commit_read(&commit, scratch, miner->repo, work->route->commits.items[leg->index], error))
        return false;
    if (commit.is_boundary)
        return error_set(error, BOUNDARY_NOTE);
    const bool is_backwards = leg->index < work->backwards;
    /* To undo a root is no removal: the two ends only have nothing in common. */
    const uint32_t count = MAX(commit.parents.count, !is_backwards);
    Change *changes = ARENA_ARRAY(scratch, Change, count);
    for (uint32_t i = 0; i < count; i++)
        if (!change_of_commit(&changes[i], scratch, miner->repo, &commit, i, &miner->options->filter, error))
            return false;
    leg->is_merge = count > 1;
    if (leg->is_merge)
        keep_joined_files(scratch, changes, count);
    for (uint32_t i = 0; i < count; i++)
        if (!add_change(leg, miner, &changes[i], is_backwards, error))
            return false;
    return true;
}

static bool pass_directly(Leg *leg, Arena *scratch, const RouteWork *work, Miner *miner, Error *error)
{
    Change change;
    Snapshot *before = snapshot_of_commit(scratch, miner->repo, work->request->ends[BEFORE], error);
    Snapshot *after =
        before ? snapshot_of_commit(scratch, miner->repo, work->request->ends[AFTER], error) : NULL;
    return after && change_between(&change, scratch, before, after, &miner->options->filter, error) &&
           add_change(leg, miner, &change, false, error);
}

static void *make_leg(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    const RouteWork *work = context;
    Leg *leg = g_new0(Leg, 1);
    leg->index = index;
    Arena scratch = {0};
    Error error;
    if (!(work->is_direct ? pass_directly : pass_commit)(leg, &scratch, work, &work->miners[thread], &error))
        leg->warning = text_copy(&leg->arena, error.message);
    arena_release(&scratch);
    *bytes = leg->arena.reserved;
    return leg;
}

static bool add_leg(void *context, void *result, Error *error)
{
    (void)error;
    Route *route = ((const RouteWork *)context)->route;
    const Leg *leg = result;
    FOR_EACH (step, leg->steps) {
        const RouteStep *kept =
            arena_copy(route->arena, &(RouteStep){*step, leg->index, leg->is_merge}, sizeof(RouteStep));
        for (Side side = BEFORE; side <= AFTER; side++)
            if (step->footing[side].place)
                table_add(&route->steps[side], route->arena, step->footing[side].place, kept);
    }
    if (leg->warning)
        LIST_PUSH(route->arena, &route->warnings,
                  arena_format(route->arena, "commit %.10s was not followed in full: %s",
                               id_text(route->commits.items[leg->index]).text, leg->warning));
    return true;
}

static void free_leg(void *result)
{
    arena_release(&((Leg *)result)->arena);
    g_free(result);
}

static void show_progress(void *context, uint32_t done)
{
    const RouteWork *work = context;
    work->request->show_progress(work->request->context, done, work->route->commits.count);
}

static bool travel(RouteWork *work, Error *error)
{
    const RouteRequest *request = work->request;
    Pipeline pipeline = {
        .count = work->route->commits.count,
        .threads = pipeline_threads(request->jobs, work->route->commits.count),
        .stack_bytes = limits_stack_bytes(&request->options->analysis.limits),
        .context = work,
        .work = make_leg,
        .deliver = add_leg,
        .release = free_leg,
        .progress = work->is_direct ? NULL : show_progress,
    };
    work->miners = miners_new(request->options, request->repo, pipeline.threads, request->jobs, error);
    const bool ok = work->miners && pipeline_run(&pipeline, error);
    miners_free(work->miners, pipeline.threads);
    return ok;
}

/* The commits that the end on `side` has, and the other lacks. */
static bool own_commits(IdList *out, Arena *arena, const RouteRequest *request, Side side, Error *error)
{
    const char *range = arena_format(arena, "%s..%s", id_text(request->ends[other_side(side)]).text,
                                     id_text(request->ends[side]).text);
    return history_list(out, arena, request->repo, &(Range){.revisions = {&range, 1, 1}}, error);
}

bool route_find(Route *out, Arena *arena, const RouteRequest *request, Error *error)
{
    *out = (Route){.arena = arena};
    IdList undone;
    IdList done;
    if (!own_commits(&undone, arena, request, BEFORE, error) ||
        !own_commits(&done, arena, request, AFTER, error))
        return false;
    for (uint32_t i = undone.count; i-- > 0;)
        LIST_PUSH(arena, &out->commits, undone.items[i]);
    FOR_EACH (id, done)
        LIST_PUSH(arena, &out->commits, *id);
    return travel(&(RouteWork){out, request, .backwards = undone.count}, error);
}

bool route_find_direct(Route *out, Arena *arena, const RouteRequest *request, Error *error)
{
    *out = (Route){.arena = arena};
    LIST_PUSH(arena, &out->commits, request->ends[AFTER]);
    return travel(&(RouteWork){out, request, .is_direct = true}, error);
}
