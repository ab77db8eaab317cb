#include "cli/across.h"
#include "source/history.h"

static const Option all_option = {
    .name = "all",
    .help = "Mine the history of every branch and tag.",
};
static const Option since_option = {
    .name = "since",
    .kind = OPTION_TEXT,
    .value = "DATE",
    .help = "Only commits made at or after this time, as in 2024-05-01 or '2 weeks ago'.",
};
static const Option until_option = {
    .name = "until",
    .kind = OPTION_TEXT,
    .value = "DATE",
    .help = "Only commits made up to this time. A date without a zone is in UTC.",
};
static const Option first_parent_option = {
    .name = "first-parent",
    .help = "Follow only the first parent of each merge.",
};
static const Option max_count_option = {
    .name = "max-count",
    .letter = 'n',
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Only the last N commits.",
    .least = 1,
};
static const Option resume_option = {
    .name = "resume",
    .help = "Continue the JSON Lines report that -o names: mine only the commits that it lacks.",
};
static const Option shard_option = {
    .name = "shard",
    .kind = OPTION_TEXT,
    .value = "I/N",
    .help = "Mine only the Ith of N parts, counting from 1. 'refminer merge' joins them.",
};

static const OptionGroup range_group = {
    "Commits",
    OPTIONS(&all_option, &since_option, &until_option, &first_parent_option, &max_count_option,
            &merges_option),
};
static const OptionGroup long_run_group = {"Long runs", OPTIONS(&resume_option, &shard_option)};

static bool list_history(MiningRun *run, Error *error)
{
    const Arguments *arguments = run->arguments;
    const char *since = option_text(arguments, &since_option);
    const char *until = option_text(arguments, &until_option);
    Range range = {
        .revisions = {.items = arguments->operands.items + 1, .count = arguments->operands.count - 1},
        .all = option_given(arguments, &all_option),
        .first_parent = option_given(arguments, &first_parent_option),
        .has_since = since != NULL,
        .has_until = until != NULL,
        .max_count = option_number(arguments, &max_count_option, 0),
    };
    gint64 start = g_get_monotonic_time();
    bool ok = (!since || parse_time(&range.since, since, false, error)) &&
              (!until || parse_time(&range.until, until, true, error)) &&
              history_list(&run->history, arguments->arena, run->repo, &range, error);
    run->stats.walk_microseconds = microseconds_since(start);
    run->commits = run->history;
    run->options.first_parent = range.first_parent;
    return ok;
}

static bool is_json(const MiningRun *run)
{
    return run->writer.style.format == FORMAT_JSON || run->writer.style.format == FORMAT_JSONL;
}

/* A shard is a stretch of neighbouring commits. Its mark names the whole range, so that merge can tell
 * shards of different runs apart. */
static bool select_shard(MiningRun *run, Error *error)
{
    const char *shard = option_text(run->arguments, &shard_option);
    run->is_shard = shard;
    run->counts_uses = run->history.count > 0;
    if (!shard)
        return true;
    g_auto(GStrv) parts = g_strsplit(shard, "/", -1);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT32, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return error_set(error, "--shard takes I/N with I from 1 to N, as in 2/8, not '%s'", shard);
    if (!is_json(run))
        return error_set(error, "--shard needs --format json or jsonl; merge can then write any format");

    uint32_t total = run->history.count;
    uint32_t first = (uint32_t)(total * (index - 1) / count);
    uint32_t end = (uint32_t)(total * index / count);
    run->commits = (IdList){.items = total > 0 ? run->history.items + first : NULL, .count = end - first};
    run->counts_uses = first < end && end == total;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)run->history.items,
                                                          total * sizeof(ContentId));
    json_object_set_new(run->header, "shard",
                        json_pack("{si si si ss}", "index", (int)index, "count", (int)count, "commits",
                                  (int)run->commits.count, "range", digest));
    return true;
}

/* New commits that belong among the kept ones make it a new file, which replaces the old when complete. */
static bool open_resumed(MiningRun *run, const char *path, Error *error)
{
    if (!path || run->writer.style.format != FORMAT_JSONL)
        return error_set(error, "--resume needs a JSON Lines file, as in -o report.jsonl");
    EarlierReport *earlier = &run->earlier;
    if (!earlier_report_open(earlier, path, run->header, run->repo, run->commits, &run->totals, error))
        return false;
    if (!earlier->is_prefix)
        return output_open(&run->writer.output, path, error);

    uint64_t kept_bytes = earlier->prefix_bytes;
    if (kept_bytes > 0)
        json_decref(g_steal_pointer(&run->header));
    if (earlier->prefix_commits > 0)
        run->commits = (IdList){.items = run->commits.items + earlier->prefix_commits,
                                .count = run->commits.count - earlier->prefix_commits};
    run->resumed_count = run->options.across ? earlier->prefix_commits : 0;
    earlier_report_close(earlier);
    return output_open_in_place(&run->writer.output, path, kept_bytes, error);
}

static bool open_output(MiningRun *run, Error *error)
{
    const char *path = option_text(run->arguments, &output_option);
    if (g_strcmp0(path, "-") == 0)
        path = NULL;
    if (option_given(run->arguments, &resume_option))
        return open_resumed(run, path, error);
    /* With no old file to protect, a run that is killed leaves something to resume. */
    if (path && run->writer.style.format == FORMAT_JSONL && !g_file_test(path, G_FILE_TEST_EXISTS))
        return output_open_in_place(&run->writer.output, path, 0, error);
    return output_open(&run->writer.output, path, error);
}

static bool prepare(MiningRun *run, const Arguments *arguments, Error *error)
{
    if (!mining_start(run, arguments, error) || !across_start(run, error))
        return false;
    run->repo = repo_open(arguments->operands.items[0], error);
    if (!run->repo)
        return false;
    mining_make_header(run, repo_name(run->repo, arguments->arena));
    return list_history(run, error) && select_shard(run, error) && open_output(run, error);
}

static ExitStatus run_mine(const Arguments *arguments, Error *error)
{
    MiningRun run;
    ExitStatus status = prepare(&run, arguments, error) ? mining_finish(&run, error) : STATUS_UNUSABLE;
    mining_release(&run);
    return status;
}

const Command mine_command = {
    .name = "mine",
    .operands = "REPO [REVISION...]",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Find the refactorings in a history",
    .description =
        "Revisions are named as git log names them: a branch, a tag, A..B, A...B or ^A. The default is "
        "HEAD. Parents come before their children. The repository is only read.",
    .examples =
        EXAMPLES({"refminer mine . -o report.json", "Mine the history of HEAD."},
                 {"refminer mine . v1.0..v2.0 --type 'Extract Method'", "One type, between two tags."},
                 {"refminer mine . --all --exclude '**/test/**' -o all.csv",
                  "Every branch without its tests, as a table."},
                 {"refminer mine . --resume -o report.jsonl", "Finish a report, or bring it up to date."}),
    .groups = OPTION_GROUPS(&range_group, &selection_group, &across_group, &report_group, &long_run_group,
                            &limits_group),
    .run = run_mine,
};
