#include "report/write/job.h"

#include "base/parallel.h"
#include "report/json/json.h"
#include "report/read/read.h"

typedef struct JobState {
    const ReportJob *job;
    RunPlan plan;
    RunRecord record;
    const char *address;
    Origin origin;
    json_t *header;
    ParallelLoop *heading; /* makes the header while a single change is mined */
    Repo *spare_repo;      /* for that */
    EarlierReport earlier; /* with `lines`, it has some of the plan's commits */
    PatchLog patches;
    ReportWriter writer;
} JobState;

/* A shard is a stretch of neighbouring commits. Its mark names the whole range, so that merge can tell
 * shards of different runs apart. */
static void select_shard(JobState *self)
{
    RunPlan *plan = &self->plan;
    uint64_t index = self->job->shard_index, count = self->job->shard_count;
    uint32_t total = plan->history.count;
    uint32_t first = (uint32_t)(total * (index - 1) / count);
    uint32_t end = (uint32_t)(total * index / count);
    plan->is_shard = true;
    plan->commits = (IdList){.items = total > 0 ? plan->history.items + first : NULL, .count = end - first};
    plan->counts_uses = plan->counts_uses && first < end && end == total;
    g_autofree char *digest = g_compute_checksum_for_data(
        G_CHECKSUM_SHA1, (const guchar *)plan->history.items, total * sizeof(ContentId));
    json_object_set_new(self->header, "shard",
                        json_pack("{si si si ss}", "index", (int)index, "count", (int)count, "commits",
                                  (int)plan->commits.count, "range", digest));
}

/* So that a run that is killed leaves something to resume. */
static bool append_in_place(JobState *self, uint64_t start, uint64_t end, Error *error)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    self->job->style.layout->header(heading, &self->job->style, self->header);
    return output_append(&self->writer.output, heading, start, end, error);
}

/* New commits that belong among the kept ones make it a new file, which replaces the old when complete. */
static bool open_resumed(JobState *self, const ReportJob *job, Error *error)
{
    RunPlan *plan = &self->plan;
    EarlierReport *earlier = &self->earlier;
    const ResumeRequest request = {job->path,     self->header, plan->repo,
                                   plan->commits, job->prunes,  plan->jobs};
    if (!earlier_report_open(earlier, &request, &self->record.totals, error))
        return false;
    if (earlier->dropped > 0) {
        g_autofree char *text =
            g_strdup_printf("stored commits that left the range, and are dropped: %u", earlier->dropped);
        job->watcher.warn(job->watcher.context, text);
    }
    if (!earlier->is_prefix)
        return output_replace(&self->writer.output, error) &&
               report_write_header(&self->writer, self->header, error);

    for (uint32_t i = 0; i < earlier->kept; i++)
        patch_log_add(&self->patches, plan->commits.items[i], earlier->lines[i].patch);
    if (earlier->kept > 0)
        plan->commits = (IdList){.items = plan->commits.items + earlier->kept,
                                 .count = plan->commits.count - earlier->kept};
    plan->resumed_count = earlier->kept;
    bool ok = append_in_place(self, earlier->start, earlier->end, error);
    earlier_report_close(earlier);
    return ok;
}

static json_t *header_for(const JobState *self, const RunPlan *plan)
{
    return self->job->style.as_peer ? json_object() : header_json(self->job->project, self->address, plan);
}

/* On a handle that the miner does not use. */
static void make_header(void *context, G_GNUC_UNUSED uint32_t task, G_GNUC_UNUSED unsigned worker)
{
    JobState *self = context;
    RunPlan plan = self->plan;
    plan.repo = self->spare_repo;
    self->header = header_for(self, &plan);
}

static bool begin_report(JobState *self, Error *error)
{
    const ReportJob *job = self->job;
    Output *output = &self->writer.output;
    if (job->plan.change && job->plan.jobs > 1 && header_names_root(self->address, &self->plan)) {
        self->spare_repo = repo_open_again(job->plan.repo, error);
        if (!self->spare_repo)
            return false;
        self->heading = parallel_start(job->plan.jobs, 0, 1, make_header, self);
        return output_open(output, job->path, error);
    }
    self->header = header_for(self, &self->plan);
    if (job->shard_count > 0)
        select_shard(self);
    if (job->resumes)
        return output_hold(output, job->path, error) && open_resumed(self, job, error);
    bool has_nothing_to_protect = job->path && !g_file_test(job->path, G_FILE_TEST_EXISTS);
    if (job->can_be_resumed && job->style.format == FORMAT_JSONL && has_nothing_to_protect)
        return output_hold(output, job->path, error) && append_in_place(self, 0, 0, error);
    return output_open(output, job->path, error) && report_write_header(&self->writer, self->header, error);
}

static void render(void *context, TextPieces *out, const CommitResult *result)
{
    const JobState *self = context;
    render_result(out, &self->job->style, result, &self->origin);
}

static bool is_stored(void *context, uint32_t index)
{
    const JobState *self = context;
    return self->earlier.lines && self->earlier.lines[index].length > 0;
}

static bool render_stored(void *context, GString *out, uint32_t index, Error *error)
{
    return earlier_report_line(out, &((const JobState *)context)->earlier, index, error);
}

/* A mark depends on the commits before, which a worker has not seen and a shard leaves to `merge`. Few
 * commits get one, so those are parsed and written again. */
static void add_marks(JobState *self, uint32_t index, TextPieces *pieces, PatchId patch)
{
    GString *rendered = pieces->pdata[0];
    if (self->plan.change || self->plan.is_shard || self->plan.options.analysis.refactorings_only ||
        rendered->len == 0)
        return;
    PatchMarks marks = patch_log_add(&self->patches, self->plan.commits.items[index],
                                     is_stored(self, index) ? self->earlier.lines[index].patch : patch);
    if (!marks.repeat_of && !marks.revert_of)
        return;
    for (guint i = 1; i < pieces->len; i++) {
        GString *piece = pieces->pdata[i];
        g_string_append_len(rendered, piece->str, (gssize)piece->len);
        g_string_truncate(piece, 0);
    }
    json_auto_t *commit = json_loadb(rendered->str, rendered->len, 0, NULL);
    commit_add_marks(commit, marks);
    self->job->style.layout->commit(g_string_truncate(rendered, 0), &self->job->style, commit);
}

static bool write_commit(void *context, uint32_t index, TextPieces *pieces, PatchId patch, Error *error)
{
    JobState *self = context;
    add_marks(self, index, pieces, patch);
    const GString *rendered = pieces->pdata[0];
    if (rendered->len > 0 && self->writer.output.stream == stdout)
        self->job->watcher.hide_progress(self->job->watcher.context);
    if (self->heading) {
        parallel_finish(g_steal_pointer(&self->heading));
        if (!report_write_header(&self->writer, self->header, error))
            return false;
    }
    bool ok = report_write_commit(&self->writer, rendered, error);
    for (guint i = 1; ok && i < pieces->len; i++)
        ok = report_write_more(&self->writer, pieces->pdata[i], error);
    return ok;
}

static bool finish(void *context, const Conclusion *conclusion, Error *error)
{
    return report_write_closing(&((JobState *)context)->writer, conclusion, error);
}

bool report_mine(CommitCounts *counts, RunStats *stats, const ReportJob *job, Error *error)
{
    Arena arena = {0};
    const char *address = job->plan.repo ? repo_origin(job->plan.repo, &arena) : "";
    JobState self = {
        .job = job,
        .plan = job->plan,
        .origin = origin_new(&arena, address),
        .address = address,
        .writer.style = &job->style,
    };
    run_record_start(&self.record);
    self.plan.options.analysis.refactorings_only =
        job->style.as_peer || !(style_is_json(&job->style) || job->style.format == FORMAT_HTML);
    RunOutput output = {&self, render, is_stored, render_stored, write_commit, finish};
    bool ok = begin_report(&self, error) &&
              run_plan(&self.record, stats, &self.plan, &output, &job->watcher, error);
    parallel_finish(self.heading);
    repo_free(self.spare_repo);
    *counts = self.record.totals.counts;
    output_abandon(&self.writer.output);
    earlier_report_close(&self.earlier);
    run_record_release(&self.record);
    json_decref(self.header);
    arena_release(&self.patches.arena);
    arena_release(&arena);
    return ok;
}
