#include "cli/mining/mining.h"
#include "report/write/write.h"

static const OptionGroup output_group = {
    "Output",
    OPTIONS(&output_option, &report_format_option, &strict_option, &quiet_option),
};

static const OptionGroup across_merge_group = {"Shards mined with --across",
                                               OPTIONS(&device_option, &jobs_option, &memory_option)};

static ExitStatus run_merge(const Arguments *arguments, Error *error)
{
    MergeJob job = {
        .shards = arguments->operands,
        .path = option_text(arguments, &output_option),
        .joiner = across_joiner_new(arguments),
        .jobs = choose_jobs(arguments),
        .memory = choose_memory(arguments),
    };
    CommitCounts counts;
    bool ok = choose_style(&job.style, arguments, error) && report_merge(&counts, &job, error);
    across_joiner_free(job.joiner);
    return ok ? tell_outcome(&counts, arguments, true) : STATUS_UNUSABLE;
}

const Command merge_command = {
    .name = "merge",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Join the shards of one run",
    .description =
        "The shards may come in any order, as JSON or JSON Lines. The result has the bytes that a single "
        "run would have written.",
    .examples = EXAMPLES(
        {"refminer merge part-*.jsonl -o report.json", "Join what 'refminer mine --shard I/N' wrote."}),
    .groups = OPTION_GROUPS(&output_group, &across_merge_group),
    .run = run_merge,
};
