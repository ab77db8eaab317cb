#include "cli/mining.h"
#include "cli/options/operands.h"

static bool prepare(MiningRun *run, Sides *sides, const Arguments *arguments, Error *error)
{
    if (!mining_start(run, arguments, error))
        return false;
    bool opened = open_sides(sides, arguments, &run->options.filter, error);
    run->repo = sides->repo;
    if (!opened)
        return false;
    run->writer.style.every_commit = true;
    run->change = &sides->change;
    run->identity = (CommitResult){.commit = sides->commit, .parent = sides->parent};
    mining_make_header(run, sides->project);
    return output_open(&run->writer.output, option_text(arguments, &output_option), error);
}

static ExitStatus run_diff(const Arguments *arguments, Error *error)
{
    MiningRun run;
    Sides sides;
    ExitStatus status =
        prepare(&run, &sides, arguments, error) ? mining_finish(&run, error) : STATUS_UNUSABLE;
    mining_release(&run);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = SIDES_OPERANDS,
    .most_operands = 2,
    .summary = "Show the refactorings between two versions",
    .description =
        "OLD and NEW are two folders or two files; with --repo, they are revisions. The report has the "
        "form of one commit's.",
    .examples = EXAMPLES({"refminer diff shop-1.0 shop-1.1", "Two folders."},
                         {"refminer diff --repo . main feature", "Two revisions."},
                         {"refminer diff --repo . HEAD", "What is not committed yet."},
                         {"refminer diff --repo . main --patch fix.patch", "A patch, without applying it."}),
    .groups = OPTION_GROUPS(&sides_group, &selection_group, &report_group, &limits_group),
    .run = run_diff,
};
