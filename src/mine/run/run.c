#include "mine/run/run.h"

#include "base/clock.h"
#include "base/parallel.h"
#include "base/people.h"
#include "mine/miners.h"
#include "mine/pipeline.h"
#include "mine/run/last_words.h"

enum {
    SHORT_RUN_COMMITS = 100
};

/* One commit, on its way from a worker to the output. */
typedef struct Parcel {
    TextPieces *text;
    uint32_t index; /* among the plan's commits, if it has any text */
    PatchId patch;
    char *warning; /* why the commit is not complete; or NULL */
    char *fatal;   /* why the run cannot go on; or NULL */
    CommitTime time;
    uint64_t render_microseconds;
    Arena ledger_arena;
    LedgerCommitList ledger;
} Parcel;

typedef struct Crew {
    const RunPlan *plan;
    const RunOutput *output;
    const RunWatcher *watcher;
    RunRecord *record;
    RunStats *stats;
    Miner *miners;      /* one a thread */
    uint32_t revisited; /* the first items are resumed commits, which only the ledger reads */
    uint32_t count;
    atomic_uint unmined;    /* items that may still read the repository or add to the totals */
    ParallelLoop *counting; /* of the uses at the tip, which begins when none is left */
} Crew;

static char *warning_for(const CommitResult *result)
{
    if (result->status == COMMIT_COMPLETE || is_skipped_merge(result))
        return NULL;
    GString *text = g_string_new(result->commit ? "commit " : "the comparison");
    if (result->commit)
        g_string_append(text, id_text(result->commit->id).text);
    g_string_append_printf(text, "%s %s: ", result->status == COMMIT_FAILED ? "" : " is",
                           commit_status_name(result->status));
    const NoteList *notes = &result->analysis.notes;
    if (notes->items[0].path)
        g_string_append_printf(text, "%s: ", notes->items[0].path);
    g_string_append(text, notes->items[0].reason);
    if (notes->count > 1)
        g_string_append_printf(text, " (and %u more)", notes->count - 1);
    return g_string_free(text, FALSE);
}

static void pack_result(Parcel *parcel, const Crew *crew, const CommitResult *result)
{
    gint64 start = g_get_monotonic_time();
    crew->output->render(crew->output->context, parcel->text, result);
    parcel->patch = result->analysis.footprint.patch;
    parcel->warning = warning_for(result);
    parcel->render_microseconds = microseconds_since(start);
}

static const char *text_without_people(Arena *arena, const char *message)
{
    g_autofree char *text = message_without_people(message);
    return text_copy(arena, text);
}

static const Commit *without_people(Arena *arena, const Commit *commit)
{
    Commit *copy = arena_copy(arena, commit, sizeof *commit);
    copy->author = NULL;
    copy->subject = text_without_people(arena, commit->subject);
    copy->message = text_without_people(arena, commit->message);
    return copy;
}

static void count_uses(void *context, G_GNUC_UNUSED uint32_t task, G_GNUC_UNUSED unsigned worker)
{
    const Crew *crew = context;
    const RunPlan *plan = crew->plan;
    run_record_count_uses(crew->record, crew->miners, plan->history.items[plan->history.count - 1],
                          plan->is_shard, plan->jobs);
}

/* Idle threads count while the last commits are rendered and written. */
static void start_counting(Crew *crew)
{
    const RunPlan *plan = crew->plan;
    if (plan->counts_uses && !plan->options.analysis.refactorings_only)
        crew->counting = parallel_start(plan->jobs, limits_stack_bytes(&plan->options.analysis.limits), 1,
                                        count_uses, crew);
}

static void note_mined(Crew *crew)
{
    if (--crew->unmined == 0)
        start_counting(crew);
}

static bool fill_parcel(Parcel *parcel, Crew *crew, Miner *miner, uint32_t index, Error *error)
{
    const RunPlan *plan = crew->plan;
    const RunOutput *output = crew->output;
    parcel->index = index;
    if (output->is_stored(output->context, index)) {
        note_mined(crew);
        return output->render_stored(output->context, parcel->text->pdata[0], index, error);
    }
    gint64 start = g_get_monotonic_time();
    Arena arena = {0};
    CommitResult result = plan->identity;
    bool ok = !plan->change || mine_change(&result, &arena, miner, plan->change, error);
    if (!plan->change)
        mine_commit(&result, &arena, miner, plan->commits.items[index]);
    if (plan->options.no_authors && result.commit)
        result.commit = without_people(&arena, result.commit);
    if (ok) {
        run_totals_add_result(&crew->record->totals, &result);
        note_mined(crew);
        pack_result(parcel, crew, &result);
    }
    if (!plan->change)
        parcel->time = (CommitTime){plan->commits.items[index], microseconds_since(start)};
    arena_release(&arena);
    return ok;
}

static void *make_parcel(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    Crew *crew = context;
    const RunPlan *plan = crew->plan;
    Miner *miner = &crew->miners[thread];
    Parcel *parcel = g_new0(Parcel, 1);
    parcel->text = g_ptr_array_new();
    g_ptr_array_add(parcel->text, g_string_new(NULL));
    const ContentId *id = plan->change ? NULL : plan->commits.items - crew->revisited + index;
    name_commit_on_abort(id);
    Error error;
    if ((id && plan->options.across &&
         !ledger_read_commit(&parcel->ledger, &parcel->ledger_arena, miner, *id,
                             id_equal(*id, plan->history.items[0]), &error)) ||
        (index >= crew->revisited && !fill_parcel(parcel, crew, miner, index - crew->revisited, &error)))
        parcel->fatal = g_strdup(error.message);
    if (index < crew->revisited)
        note_mined(crew);
    name_commit_on_abort(NULL);
    *bytes = sizeof *parcel + parcel->ledger_arena.reserved;
    for (guint i = 0; i < parcel->text->len; i++)
        *bytes += ((const GString *)parcel->text->pdata[i])->allocated_len;
    return parcel;
}

static bool is_slow(void *context, unsigned thread, uint32_t index)
{
    const Crew *crew = context;
    return index >= crew->revisited &&
           commit_is_wide(&crew->miners[thread], crew->plan->commits.items[index - crew->revisited]);
}

static bool deliver_parcel(void *context, void *result, Error *error)
{
    const Crew *crew = context;
    const Parcel *parcel = result;
    if (parcel->fatal)
        return error_set(error, "%s", parcel->fatal);
    FOR_EACH (commit, parcel->ledger)
        ledger_add(&crew->record->ledger, commit);
    if (parcel->warning)
        crew->watcher->warn(crew->watcher->context, parcel->warning);
    gint64 start = g_get_monotonic_time();
    bool ok = crew->output->write(crew->output->context, parcel->index, parcel->text, parcel->patch, error);
    crew->stats->write_microseconds += microseconds_since(start);
    crew->stats->render_microseconds += parcel->render_microseconds;
    for (guint i = 0; i < parcel->text->len; i++)
        crew->stats->bytes_written += ((const GString *)parcel->text->pdata[i])->len;
    stats_add_commit(crew->stats, parcel->time);
    return ok && ledger_check(&crew->record->ledger, crew->plan->options.analysis.limits.memory, error);
}

static void free_parcel(void *result)
{
    Parcel *parcel = result;
    for (guint i = 0; i < parcel->text->len; i++)
        g_string_free(parcel->text->pdata[i], TRUE);
    g_ptr_array_unref(parcel->text);
    g_free(parcel->warning);
    g_free(parcel->fatal);
    arena_release(&parcel->ledger_arena);
    g_free(parcel);
}

static void show_progress(void *context, uint32_t done)
{
    const Crew *crew = context;
    crew->watcher->show_progress(crew->watcher->context, done, crew->count);
}

static bool mine_commits(Crew *crew, Error *error)
{
    const RunPlan *plan = crew->plan;
    unsigned threads = pipeline_threads(plan->jobs, crew->count);
    Miner *miners = crew->miners = miners_new(&plan->options, plan->repo, threads, plan->jobs, error);
    if (!miners)
        return false;
    Pipeline pipeline = {
        .count = crew->count,
        .threads = threads,
        .stack_bytes = limits_stack_bytes(&plan->options.analysis.limits),
        .context = crew,
        .work = make_parcel,
        .is_slow = is_slow,
        .deliver = deliver_parcel,
        .release = free_parcel,
        .progress = show_progress,
    };
    for (unsigned i = 0; i < threads; i++)
        miners[i].is_short_run = crew->count <= SHORT_RUN_COMMITS;
    if (plan->change)
        reader_leave_to_exit(miners->reader);
    crew->unmined = crew->count;
    if (crew->count == 0)
        start_counting(crew);
    show_progress(crew, 0);
    bool ok = pipeline_run(&pipeline, error);
    crew->watcher->hide_progress(crew->watcher->context);
    const gint64 start = g_get_monotonic_time();
    parallel_finish(crew->counting);
    crew->stats->closing_microseconds = microseconds_since(start);
    for (unsigned i = 0; i < threads; i++) {
        stats_add_miner(crew->stats, &miners[i]);
        if (!plan->change && !plan->options.across)
            reader_leave_to_exit(miners[i].reader);
    }
    miners_free(miners, threads);
    return ok;
}

static bool conclude(Conclusion *out, Arena *arena, RunRecord *record, const RunPlan *plan, Error *error)
{
    if (!plan->is_shard)
        return conclude_history(out, arena, record, &plan->options, plan->joiner, plan->jobs, error);
    *out = conclude_shard(arena, record, &plan->options);
    return true;
}

bool run_plan(RunRecord *record, RunStats *stats, const RunPlan *plan, const RunOutput *output,
              const RunWatcher *watcher, Error *error)
{
    Crew crew = {plan,   output, watcher,
                 record, stats,  .revisited = plan->options.across ? plan->resumed_count : 0};
    crew.count = plan->change ? 1 : crew.revisited + plan->commits.count;
    if (!mine_commits(&crew, error))
        return false;
    gint64 start = g_get_monotonic_time();
    Arena arena = {0};
    Conclusion conclusion;
    bool ok = conclude(&conclusion, &arena, record, plan, error);
    stats->closing_microseconds += microseconds_since(start);
    ok = ok && output->finish(output->context, &conclusion, error);
    arena_release(&arena);
    return ok;
}
