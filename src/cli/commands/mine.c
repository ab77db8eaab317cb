#include "cli/mining/mining.h"
#include "source/git/history.h"
#include "study/compare/scoreboard.h"

static const Option all_option = {
    .name = "all",
    .help = "Mine the history of every branch and tag.",
};
static const Option stdin_option = {
    .name = "stdin",
    .help = "Read more revisions from standard input, one on each line. Add --no-walk for a list of commits.",
    .reads_stdin = true,
};
static const Option no_walk_option = {
    .name = "no-walk",
    .help = "Mine only the commits that are named, and not their ancestors.",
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
static const Option landed_since_option = {
    .name = "landed-since",
    .kind = OPTION_TEXT,
    .value = "DATE",
    .help = "Only commits that the main line took in at or after this time, however old they are.",
};
static const Option landed_until_option = {
    .name = "landed-until",
    .kind = OPTION_TEXT,
    .value = "DATE",
    .help = "Only commits that the main line had taken in by this time.",
};
static const Option after_option = {
    .name = "after",
    .kind = OPTION_PATH,
    .value = "FILE",
    .help = "Only what is new since this report, or this JSON of 'refminer compare', was mined.",
    .repeats = true,
};
static const Option first_parent_option = {
    .name = "first-parent",
    .help = "Follow only the first parent of each merge, and compare the merge with it.",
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
static const Option prune_option = {
    .name = "prune",
    .help = "With --resume, drop the report's commits that have left the range, as after a rebase.",
};
static const Option shard_option = {
    .name = "shard",
    .kind = OPTION_TEXT,
    .value = "I/N",
    .help = "Mine only the Ith of N parts, counting from 1. 'refminer merge' joins them.",
};
static const Option across_option = {
    .name = "across",
    .help = "Also find methods and classes that were copied, moved or revived across several commits.",
};

static const OptionGroup across_group = {"Across commits", OPTIONS(&across_option, &device_option)};
static const OptionGroup range_group = {
    "Commits",
    OPTIONS(&all_option, &stdin_option, &no_walk_option, &since_option, &until_option, &landed_since_option,
            &landed_until_option, &after_option, &first_parent_option, &max_count_option, &merges_option),
};
static const OptionGroup long_run_group = {"Long runs",
                                           OPTIONS(&resume_option, &prune_option, &shard_option)};

static bool read_period(TimeRange *out, const char *since, const char *until, Error *error)
{
    *out = (TimeRange){.has_since = since != NULL, .has_until = until != NULL};
    return (!since || parse_time(&out->since, since, false, error)) &&
           (!until || parse_time(&out->until, until, true, error)) &&
           (!since || !until || out->since <= out->until ||
            error_set(error, "the window ends at %s, before it starts at %s", until, since));
}

static bool list_history(RunPlan *plan, const char *project, const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    CommitSelection *selection = ARENA_NEW(arena, CommitSelection);
    Range *range = &selection->range;
    *range = (Range){
        .revisions = {.items = arguments->operands.items + 1, .count = arguments->operands.count - 1},
        .all = option_given(arguments, &all_option),
        .no_head = option_given(arguments, &stdin_option),
        .no_walk = option_given(arguments, &no_walk_option),
        .first_parent = option_given(arguments, &first_parent_option),
        .max_count = option_number(arguments, &max_count_option, 0),
    };
    if (range->no_walk && plan->options.across)
        return error_set(error, "--across follows code through a history, so it cannot take --no-walk");
    if (range->no_head && !read_list_file(&range->revisions, arena, "-", error))
        return error_set(error, "standard input: %s", error->message);
    const char *given = option_text(arguments, &project_option);
    Identity identity = {.name = given ? given : project,
                         .origin = origin_key(arena, repo_origin(plan->repo, arena))};
    bool ok = read_period(&range->made, option_text(arguments, &since_option),
                          option_text(arguments, &until_option), error) &&
              read_period(&range->landed, option_text(arguments, &landed_since_option),
                          option_text(arguments, &landed_until_option), error) &&
              baseline_tips(&range->after, arena, option_texts(arguments, &after_option), &identity, error) &&
              history_select(&plan->history, selection, arena, plan->repo, error);
    plan->selection = selection;
    if (range->first_parent && !option_given(arguments, &merges_option))
        plan->options.merges = MERGES_FIRST_PARENT;
    plan->commits = plan->history;
    plan->counts_uses = plan->history.count > 0;
    plan->options.first_parent = range->first_parent;
    return ok;
}

static bool read_shard(ReportJob *job, const char *shard, Error *error)
{
    g_auto(GStrv) parts = g_strsplit(shard, "/", -1);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT32, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return error_set(error, "--shard takes I/N with I from 1 to N, as in 2/8, not '%s'", shard);
    if (!style_is_json(&job->style))
        return error_set(error, "--shard needs --format json or jsonl; merge can then write any format");
    job->shard_index = (uint32_t)index;
    job->shard_count = (uint32_t)count;
    return true;
}

static bool read_long_run(ReportJob *job, const Arguments *arguments, Error *error)
{
    const char *shard = option_text(arguments, &shard_option);
    job->can_be_resumed = true;
    job->resumes = option_given(arguments, &resume_option);
    if (job->resumes && (!job->path || job->style.format != FORMAT_JSONL))
        return error_set(error, "--resume needs a JSON Lines file, as in -o report.jsonl");
    job->prunes = option_given(arguments, &prune_option);
    if (job->prunes && !job->resumes)
        return error_set(error, "--prune needs --resume");
    return !shard || read_shard(job, shard, error);
}

static bool prepare(ReportJob *job, const Arguments *arguments, Error *error)
{
    RunPlan *plan = &job->plan;
    plan->options.across = option_given(arguments, &across_option);
    plan->joiner = across_joiner_new(arguments);
    /* A missing GPU must not come to light only after hours of mining. */
    if (!joiner_check(plan->joiner, error))
        return false;
    plan->repo = open_repository(arguments, NULL, error);
    if (!plan->repo)
        return false;
    job->project = repo_name(plan->repo, arguments->arena);
    return list_history(plan, job->project, arguments, error) && read_long_run(job, arguments, error);
}

static ExitStatus run_mine(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, prepare, error);
}

const Command mine_command = {
    .name = "mine",
    .operands = "REPO [REVISION...]",
    .names_no_files = true,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Find the refactorings in a history",
    .description =
        "Revisions are named as git log names them: a branch, a tag, A..B, A...B or ^A. The default is "
        "HEAD. Parents come before their children. REPO is a folder, which is only read, or an address that "
        "git can clone.",
    .examples =
        EXAMPLES({"refminer mine . -o report.json", "Mine the history of HEAD."},
                 {"refminer mine . v1.0..v2.0 --type 'Extract Method'", "One type, between two tags."},
                 {"refminer mine . --all --exclude '**/test/**' -o all.csv",
                  "Every branch without its tests, as a table."},
                 {"refminer mine . --after last-week.jsonl -o week.jsonl", "What has landed since."},
                 {"refminer mine . --stdin --no-walk < shas.txt", "A list of commits."},
                 {"refminer mine . --resume -o report.jsonl", "Finish a report, or bring it up to date."}),
    .groups = OPTION_GROUPS(&range_group, &selection_group, &across_group, &report_group, &long_run_group,
                            &limits_group),
    .run = run_mine,
};
