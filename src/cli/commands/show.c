#include "cli/mining/mining.h"

static const OptionGroup merge_group = {"Merges", OPTIONS(&merges_option)};

static bool prepare(ReportJob *job, const Arguments *arguments, Error *error)
{
    RunPlan *plan = &job->plan;
    const char *revision = arguments->operands.count > 1 ? arguments->operands.items[1] : "HEAD";
    plan->repo = open_repository(arguments, revision, error);
    ContentId id;
    Commit commit;
    if (!plan->repo || !revision_resolve(&id, plan->repo, revision, error) ||
        !commit_read(&commit, arguments->arena, plan->repo, id, error))
        return false;
    if (commit.parents.count > 1 && !option_given(arguments, &merges_option))
        plan->options.merges = MERGES_FIRST_PARENT;
    LIST_PUSH(arguments->arena, &plan->history, id);
    plan->commits = plan->history;
    job->project = repo_name(plan->repo, arguments->arena);
    job->style.every_commit = true;
    return true;
}

static ExitStatus run_show(const Arguments *arguments, Error *error)
{
    return run_one_change(arguments, prepare, error);
}

const Command show_command = {
    .name = "show",
    .operands = "REPO [COMMIT]",
    .names_no_files = true,
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Show the refactorings of one commit, or its code",
    .description =
        "It gives the commit's file counts, then its refactorings by type, with their lines before and "
        "after. The default commit is HEAD. REPO is a folder, or an address that git can clone.",
    .examples =
        EXAMPLES({"refminer show . HEAD~2", "What that commit refactored."},
                 {"refminer show . HEAD --code", "The commit's diff, with what is refactored dimmed."},
                 {"refminer show . v2.0 --format markdown", "The same, to paste into a review."}),
    .groups = OPTION_GROUPS(&merge_group, &code_group, &selection_group, &change_report_group, &limits_group),
    .run = run_show,
};
