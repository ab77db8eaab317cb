#include "cli/mining/mining.h"
#include "cli/options/options.h"

static bool prepare(ReportJob *job, const Arguments *arguments, Error *error)
{
    Sides *sides = ARENA_NEW(arguments->arena, Sides);
    bool opened = open_sides(sides, arguments, &job->plan.options.filter, error);
    job->plan.repo = sides->repo;
    job->plan.change = &sides->change;
    job->plan.identity = (CommitResult){.commit = sides->commit, .parent = sides->parent};
    job->project = sides->project;
    job->style.every_commit = true;
    const Commit *commit = sides->commit;
    job->style.is_range =
        commit && !(commit->parents.count && id_equal(commit->parents.items[0], *sides->parent));
    FOR_EACH (unread, sides->change.unread)
        if (!job->style.viewed_commit) /* which lists them */
            tell_user("%s changed too, but %s", file_change_path(&unread->file), unread->reason);
    if (sides->staged)
        tell_user("the work tree is compared, and what is staged differs from it");
    return opened;
}

static ExitStatus run_diff(const Arguments *arguments, Error *error)
{
    if (is_unmerged_path(arguments)) {
        tell_user("%s is unmerged, so it has no two sides to compare", arguments->operands.items[0]);
        return STATUS_DONE;
    }
    return run_one_change(arguments, prepare, error);
}

const Command diff_command = {
    .name = "diff",
    .operands = SIDES_OPERANDS,
    .most_operands = MOST_GIT_OPERANDS,
    .summary = "Show the refactorings between two versions",
    .description = "OLD and NEW are two folders or two files; with --repo, they are revisions, and A...B is "
                   "what B did since it left A. The report has the "
                   "form of one commit's.",
    .examples =
        EXAMPLES({"refminer diff shop-1.0 shop-1.1", "Two folders."},
                 {"refminer diff --repo . v1.0 v1.1", "Two revisions."},
                 {"refminer diff --repo . main...feature", "What a branch did since it left main."},
                 {"refminer diff --repo . main...feature --code -o review.html", "Its code, as a page."},
                 {"git difftool -y -x 'refminer diff --code'", "As git's diff tool, file by file."},
                 {"refminer diff --repo . HEAD", "What is not committed yet."},
                 {"refminer diff --repo . main --patch fix.patch", "A patch, without applying it."}),
    .groups = OPTION_GROUPS(&sides_group, &code_group, &selection_group, &change_report_group, &limits_group),
    .run = run_diff,
};
