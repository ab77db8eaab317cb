#include "cli/mining.h"

#include "cli/closing.h"
#include "cli/progress.h"
#include "mine/pipeline.h"
#include "report/json/commit_json.h"
#include "view/render_prose.h"

#include <inttypes.h>

enum {
    MOST_NAMED_COMMITS = 10
};

/* One commit, on its way from a worker to the output. */
typedef struct Parcel {
    GString *text;
    char *warning; /* why the commit is not complete; or NULL */
    char *fatal;   /* why the run cannot go on; or NULL */
    CommitTime time;
    uint64_t render_microseconds;
    Arena ledger_arena;
    LedgerCommitList ledger;
} Parcel;

typedef struct Crew {
    MiningRun *run;
    Origin origin;
    Miner *miners; /* one a thread */
    Progress progress;
    uint32_t warnings;
} Crew;

bool mining_start(MiningRun *self, const Arguments *arguments, Error *error)
{
    *self = (MiningRun){.arguments = arguments, .stats.start_microseconds = g_get_monotonic_time()};
    run_totals_start(&self->totals);
    Style *style = &self->writer.style;
    if (!read_mine_options(&self->options, arguments, error) ||
        !choose_format(&style->format, arguments, &report_format_option, error))
        return false;
    style->colour = choose_colour(arguments);
    self->options.analysis.refactorings_only = style->format != FORMAT_JSON && style->format != FORMAT_JSONL;
    return true;
}

void mining_make_header(MiningRun *self, const char *project)
{
    const char *given = option_text(self->arguments, &project_option);
    self->header = header_json(given ? given : project, &self->options);
}

void mining_release(MiningRun *self)
{
    output_abandon(&self->writer.output);
    earlier_report_close(&self->earlier);
    run_totals_release(&self->totals);
    ledger_release(&self->ledger);
    joiner_free(self->joiner);
    json_decref(self->header);
    repo_free(self->repo);
}

static bool is_skipped_merge(const CommitResult *result)
{
    return result->status == COMMIT_SKIPPED &&
           g_str_equal(result->analysis.notes.items[0].reason, MERGE_NOTE);
}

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

/* That format has no status, so a commit that was not mined must not appear as one without refactorings. */
static void render_as_peer(Parcel *parcel, Crew *crew, const CommitResult *result)
{
    json_auto_t *commit = peer_commit_json(result, &crew->origin);
    if (result->status <= COMMIT_PARTIAL)
        render_commit(parcel->text, &crew->run->writer.style, commit);
    json_object_set_new(commit, "status", json_string(commit_status_name(result->status)));
    run_totals_add(&crew->run->totals, commit);
}

static void render_result(Parcel *parcel, Crew *crew, const CommitResult *result)
{
    gint64 start = g_get_monotonic_time();
    if (crew->run->as_peer) {
        render_as_peer(parcel, crew, result);
    } else {
        json_auto_t *commit =
            render_mined_commit(parcel->text, &crew->run->writer.style, result, &crew->origin);
        run_totals_add(&crew->run->totals, commit);
    }
    parcel->warning = warning_for(result);
    parcel->render_microseconds = microseconds_since(start);
}

static void copy_kept_commit(Parcel *parcel, const MiningRun *run, uint32_t index)
{
    json_auto_t *commit = earlier_report_commit(&run->earlier, index);
    if (commit)
        render_commit(parcel->text, &run->writer.style, commit);
    else
        parcel->fatal = g_strdup("the report changed while it was being resumed");
}

static void *make_parcel(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    Crew *crew = context;
    const MiningRun *run = crew->run;
    Parcel *parcel = g_new0(Parcel, 1);
    parcel->text = g_string_new(NULL);
    Arena arena = {0};
    CommitResult result = run->identity;
    Error error;
    if (run->options.across) {
        ContentId id = (run->commits.items - run->resumed_count)[index];
        parcel->ledger = ledger_read_commit(&parcel->ledger_arena, &crew->miners[thread], id,
                                            id_equal(id, run->history.items[0]));
    }
    *bytes = sizeof *parcel + parcel->ledger_arena.reserved;
    if (index < run->resumed_count)
        return parcel;
    index -= run->resumed_count;
    if (run->change) {
        if (mine_change(&result, &arena, &crew->miners[thread], run->change, &error))
            render_result(parcel, crew, &result);
        else
            parcel->fatal = g_strdup(error.message);
    } else if (run->earlier.lines && run->earlier.lines[index].length > 0) {
        copy_kept_commit(parcel, run, index);
    } else {
        gint64 start = g_get_monotonic_time();
        mine_commit(&result, &arena, &crew->miners[thread], run->commits.items[index]);
        render_result(parcel, crew, &result);
        parcel->time = (CommitTime){run->commits.items[index], microseconds_since(start)};
    }
    arena_release(&arena);
    *bytes += parcel->text->allocated_len;
    return parcel;
}

static bool is_slow(void *context, unsigned thread, uint32_t index)
{
    Crew *crew = context;
    const MiningRun *run = crew->run;
    return index >= run->resumed_count &&
           commit_is_wide(&crew->miners[thread], run->commits.items[index - run->resumed_count]);
}

static bool deliver_parcel(void *context, void *result, Error *error)
{
    Crew *crew = context;
    MiningRun *run = crew->run;
    const Parcel *parcel = result;
    if (parcel->fatal)
        return error_set(error, "%s", parcel->fatal);
    FOR_EACH (commit, parcel->ledger)
        ledger_add(&run->ledger, commit);
    /* RefactoringMiner's format has no notes, so there each such commit is named. */
    if (parcel->warning && (run->as_peer || crew->warnings++ < MOST_NAMED_COMMITS)) {
        progress_clear(&crew->progress);
        tell_user("%s", parcel->warning);
    }
    if (parcel->text->len > 0 && run->writer.output.stream == stdout)
        progress_clear(&crew->progress);
    gint64 start = g_get_monotonic_time();
    bool ok = report_write_commit(&run->writer, parcel->text, error);
    run->stats.write_microseconds += microseconds_since(start);
    run->stats.render_microseconds += parcel->render_microseconds;
    run->stats.bytes_written += parcel->text->len;
    stats_add_commit(&run->stats, parcel->time);
    return ok;
}

static void free_parcel(void *result)
{
    Parcel *parcel = result;
    g_string_free(parcel->text, TRUE);
    g_free(parcel->warning);
    g_free(parcel->fatal);
    arena_release(&parcel->ledger_arena);
    g_free(parcel);
}

static void show_progress(void *context, uint32_t done)
{
    progress_show(&((Crew *)context)->progress, done);
}

static bool write_commits(MiningRun *self, Error *error)
{
    Arena *arena = self->arguments->arena;
    uint32_t count = self->change ? 1 : self->resumed_count + self->commits.count;
    unsigned threads = pipeline_threads(choose_jobs(self->arguments), count);
    Crew crew = {
        .run = self,
        .origin = origin_new(arena, self->repo ? repo_origin(self->repo, arena) : ""),
        .miners = ARENA_ARRAY(arena, Miner, threads),
        .progress = progress_new(!option_given(self->arguments, &quiet_option), count),
    };
    unsigned ready = 0;
    for (; ready < threads; ready++) {
        /* This thread has no use for its own handle meanwhile. */
        Repo *repo = ready == 0 ? self->repo : repo_open_again(self->repo, error);
        if (!repo && ready > 0)
            break;
        crew.miners[ready] = miner_new(&self->options, repo, threads);
    }
    Pipeline pipeline = {
        .count = count,
        .threads = threads,
        .stack_bytes = miner_stack_bytes(&self->options),
        .context = &crew,
        .work = make_parcel,
        .is_slow = is_slow,
        .deliver = deliver_parcel,
        .release = free_parcel,
        .progress = show_progress,
    };
    progress_show(&crew.progress, 0);
    bool ok = ready == threads && pipeline_run(&pipeline, error);
    progress_clear(&crew.progress);
    for (unsigned i = 0; i < ready; i++) {
        Repo *repo = crew.miners[i].repo;
        stats_add_miner(&self->stats, &crew.miners[i]);
        miner_release(&crew.miners[i]);
        if (i > 0)
            repo_free(repo);
    }
    return ok;
}

ExitStatus tell_outcome(const RunTotals *totals, const Arguments *arguments, bool with_summary)
{
    uint64_t failed = totals->by_status[COMMIT_FAILED];
    uint64_t partial = totals->by_status[COMMIT_PARTIAL];
    uint64_t skipped = totals->by_status[COMMIT_SKIPPED] - totals->skipped_merges;
    if (failed + partial + skipped > 0)
        tell_user("warning: not every commit was mined in full: %" PRIu64 " partial, %" PRIu64
                  " skipped, %" PRIu64 " failed",
                  partial, skipped, failed);
    if (with_summary && !option_given(arguments, &quiet_option)) {
        json_auto_t *summary = run_totals_json(totals);
        g_autoptr(GString) text = g_string_new(NULL);
        append_summary(text, summary);
        tell_user("%s", text->str);
    }
    bool strict = option_given(arguments, &strict_option);
    return failed > 0 || (strict && partial + skipped > 0) ? STATUS_INCOMPLETE : STATUS_DONE;
}

ExitStatus mining_finish(MiningRun *self, Error *error)
{
    if ((self->header && !report_write_header(&self->writer, self->header, error)) ||
        !write_commits(self, error))
        return STATUS_UNUSABLE;
    gint64 start = g_get_monotonic_time();
    json_auto_t *closing = closing_of_run(self, error);
    self->stats.closing_microseconds = microseconds_since(start);
    if (!closing || !report_write_closing(&self->writer, closing, error))
        return STATUS_UNUSABLE;
    if (option_given(self->arguments, &stats_option))
        stats_print(&self->stats);
    return tell_outcome(&self->totals, self->arguments, !self->writer.style.every_commit);
}
