#include "cli/mining.h"

static const OptionGroup merge_group = {"Merges", OPTIONS(&merges_option)};

static bool prepare(MiningRun *run, const Arguments *arguments, Error *error)
{
    if (!mining_start(run, arguments, error))
        return false;
    run->writer.style.every_commit = true;
    run->repo = repo_open(arguments->operands.items[0], error);
    const char *revision = arguments->operands.count > 1 ? arguments->operands.items[1] : "HEAD";
    ContentId id;
    Commit commit;
    if (!run->repo || !revision_resolve(&id, run->repo, revision, error) ||
        !commit_read(&commit, arguments->arena, run->repo, id, error))
        return false;
    if (commit.parents.count > 1 && !option_given(arguments, &merges_option))
        run->options.merges = MERGES_FIRST_PARENT;
    LIST_PUSH(arguments->arena, &run->history, id);
    run->commits = run->history;
    mining_make_header(run, repo_name(run->repo, arguments->arena));
    return output_open(&run->writer.output, option_text(arguments, &output_option), error);
}

static ExitStatus run_show(const Arguments *arguments, Error *error)
{
    MiningRun run;
    ExitStatus status = prepare(&run, arguments, error) ? mining_finish(&run, error) : STATUS_UNUSABLE;
    mining_release(&run);
    return status;
}

const Command show_command = {
    .name = "show",
    .operands = "REPO [COMMIT]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Show the refactorings of one commit",
    .description =
        "It gives the commit's file counts, then its refactorings by type, with their lines before and "
        "after. The default commit is HEAD.",
    .examples = EXAMPLES({"refminer show . HEAD~2", "What that commit refactored."},
                         {"refminer show . v2.0 --format markdown", "The same, to paste into a review."}),
    .groups = OPTION_GROUPS(&merge_group, &selection_group, &report_group, &limits_group),
    .run = run_show,
};
