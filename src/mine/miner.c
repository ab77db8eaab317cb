#include "mine/miner.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "mine/own_work.h"
#include "mine/reverts.h"
#include "source/git/merge.h"

#include <glib.h>
#include <pthread.h>

enum {
    ALL_CACHES_BYTES = 96 << 20,
    LEAST_CACHE_BYTES = 16 << 20,
    WIDE_CHANGE_FILES = 200,
    TRIMMED_BYTES = 128 << 20,
};

const char *commit_status_name(CommitStatus status)
{
    static const char *const names[] = {"complete", "partial", "skipped", "failed"};
    return names[status];
}

bool is_skipped_merge(const CommitResult *result)
{
    return result->status == COMMIT_SKIPPED &&
           g_str_equal(result->analysis.notes.items[0].reason, MERGE_NOTE);
}

Miner miner_new(const MineOptions *options, Repo *repo, unsigned threads)
{
    ReaderOptions reading = {
        .limits = options->analysis.limits,
        .encoding = options->encoding,
        .cache_bytes = MAX(ALL_CACHES_BYTES / threads, LEAST_CACHE_BYTES),
    };
    return (Miner){
        .options = options, .repo = repo, .reader = reader_new(options->filter.languages, &reading)};
}

void miner_release(Miner *self)
{
    if (self->reader)
        reader_free(self->reader);
    *self = (Miner){0};
}

static void keep_selected(FindingList *findings, const MineOptions *options)
{
    uint32_t kept = 0;
    FOR_EACH (finding, *findings)
        if ((!options->selects_types || options->types[finding->type]) &&
            finding->confidence / 100.0 >= options->min_confidence)
            findings->items[kept++] = *finding;
    findings->count = kept;
}

static pthread_mutex_t large_change_turn = PTHREAD_MUTEX_INITIALIZER;

/* Whoever waits here leaves its core to the change that has the turn. */
static void wait_for_turn(void)
{
    parallel_set_idle();
    pthread_mutex_lock(&large_change_turn);
    parallel_set_busy();
}

static bool is_wide(const Change *change)
{
    return change->source_files.count >= WIDE_CHANGE_FILES;
}

/* Wide changes take turns, so the memory of a run is that of its widest and not of several.
 *
 * The changes that are being mined share most of the memory limit. One that finds it used up is mined again,
 * on one thread and in its turn, with the limit to itself. Only that count can fail it, so threads and
 * neighbours do not decide. The margin covers the little that they add to a count or take off. */
bool miner_within_memory(const Miner *self, const Change *change, MeteredWork *work, void *context,
                         Error *error)
{
    const uint64_t limit = self->options->analysis.limits.memory;
    Meter meter = {.limit = limit / 8 * 7, .is_shared = true};
    if (is_wide(change))
        wait_for_turn();
    bool ok = work(context, &meter, self->match_threads, error);
    if (!is_wide(change) && !meter_is_passed(&meter))
        return ok;
    if (!is_wide(change))
        wait_for_turn();
    /* Otherwise its blocks stay in memory, in stretches too short for all that later changes need. Taking
     * them from the system again is slow, so those of a lesser change are kept. */
    if (meter.freed_bytes > TRIMMED_BYTES && !self->is_short_run)
        heap_trim();
    if (meter_is_passed(&meter)) {
        meter = (Meter){.limit = limit};
        ok = work(context, &meter, 1, error);
    }
    pthread_mutex_unlock(&large_change_turn);
    return ok;
}

typedef struct AnalysisTask {
    Analysis *out;
    Arena *arena;
    const Miner *miner;
    const Change *change;
} AnalysisTask;

static bool analyse(void *context, Meter *meter, unsigned threads, Error *error)
{
    const AnalysisTask *task = context;
    AnalysisOptions options = task->miner->options->analysis;
    options.meter = meter;
    options.threads = threads;
    options.is_backwards = task->miner->is_backwards;
    return analyse_change(task->out, task->arena, task->miner->reader, task->change, &options, error);
}

bool mine_change(CommitResult *out, Arena *arena, Miner *self, const Change *change, Error *error)
{
    gint64 start = g_get_monotonic_time();
    bool ok = miner_within_memory(self, change, analyse, &(AnalysisTask){&out->analysis, arena, self, change},
                                  error);
    self->times.analysis_microseconds += (uint64_t)(g_get_monotonic_time() - start);
    if (!ok)
        return false;
    keep_selected(&out->analysis.refactorings, self->options);
    if (out->commit && out->commit->parents.count == 1 && !self->options->analysis.refactorings_only)
        out->revert_of = reverted_commit(self->repo, out->commit, change);
    out->status = out->analysis.notes.count > 0 ? COMMIT_PARTIAL : COMMIT_COMPLETE;
    return true;
}

static bool give_up(CommitResult *out, Arena *arena, CommitStatus status, const char *reason)
{
    out->status = status;
    out->analysis = (Analysis){0};
    LIST_PUSH(arena, &out->analysis.notes, (Note){.reason = text_copy(arena, reason)});
    return true;
}

static bool mine_against(CommitResult *out, Arena *arena, Miner *self, Snapshot *before, Error *error)
{
    Change change;
    Snapshot *after = snapshot_of_tree(arena, self->repo, out->commit->tree);
    if (!change_between(&change, arena, before, after, &self->options->filter, error))
        return false;
    if (before || self->options->analysis.viewer.view)
        return mine_change(out, arena, self, &change, error);
    out->analysis.files = count_changed_files(&change);
    return true;
}

static bool mine_own_work(CommitResult *out, Arena *arena, Miner *self, Error *error)
{
    if (out->commit->parents.count > 2)
        return give_up(out, arena, COMMIT_SKIPPED,
                       "a merge of more than two parents cannot be made again; use --merges first-parent");
    Remerge merged;
    bool ok = remerge(&merged, arena, self->repo, out->commit, error);
    CommitResult rival = *out;
    ok = ok && (!merged.theirs || mine_against(&rival, arena, self, merged.theirs, error)) &&
         mine_against(out, arena, self, merged.ours, error);
    if (ok && merged.theirs) {
        keep_own_work(&out->analysis, &rival.analysis);
        if (out->status == COMMIT_COMPLETE) {
            out->status = rival.status;
            out->analysis.notes = rival.analysis.notes;
        }
    }
    remerge_release(&merged);
    return ok;
}

static bool mine_read_commit(CommitResult *out, Arena *arena, Miner *self, Error *error)
{
    const Commit *commit = out->commit;
    if (commit->parents.count == 0)
        return mine_against(out, arena, self, NULL, error);
    self->is_backwards = id_equal(commit->id, self->last_parent);
    self->last_parent = commit->parents.items[0];
    bool is_merge = commit->parents.count > 1;
    out->parent = &commit->parents.items[MIN(self->options->parent_index, commit->parents.count - 1)];
    if (commit->is_boundary)
        return give_up(out, arena, COMMIT_SKIPPED, BOUNDARY_NOTE);
    if (is_merge && self->options->merges == MERGES_SKIP)
        return give_up(out, arena, COMMIT_SKIPPED, MERGE_NOTE);
    if (is_merge && self->options->merges == MERGES_OWN)
        return mine_own_work(out, arena, self, error);
    Snapshot *before = snapshot_of_commit(arena, self->repo, *out->parent, error);
    return before && mine_against(out, arena, self, before, error);
}

bool commit_is_wide(Miner *self, ContentId id)
{
    Arena arena = {0};
    Commit commit;
    Change change;
    Error ignored; /* mining it will tell */
    bool wide = commit_read(&commit, &arena, self->repo, id, &ignored) && commit.parents.count > 0 &&
                (commit.parents.count == 1 || self->options->merges == MERGES_FIRST_PARENT) &&
                change_of_commit(&change, &arena, self->repo, &commit, 0, &self->options->filter, &ignored) &&
                is_wide(&change);
    arena_release(&arena);
    return wide;
}

void mine_commit(CommitResult *out, Arena *arena, Miner *self, ContentId id)
{
    gint64 start = g_get_monotonic_time();
    uint64_t analysed = self->times.analysis_microseconds;
    Commit *commit = ARENA_NEW(arena, Commit);
    *out = (CommitResult){.commit = commit};
    Error error;
    if (!commit_read(commit, arena, self->repo, id, &error) || !mine_read_commit(out, arena, self, &error))
        give_up(out, arena, COMMIT_FAILED, error.message);
    self->times.diff_microseconds +=
        (uint64_t)(g_get_monotonic_time() - start) - (self->times.analysis_microseconds - analysed);
}
