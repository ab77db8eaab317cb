/* RefactoringMiner's command lines, so that a script that calls it works with one word changed. */
#include "cli/mining/mining.h"
#include "view/prose/prose.h"

static const Option json_option = {
    .name = "json",
    .kind = OPTION_PATH,
    .is_output = true,
    .value = "FILE",
    .help = "Write to this file instead of standard output. Also written -json.",
};
static const Option parent_index_option = {
    .name = "parent-index",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Compare a merge with this parent, counting from 0.",
};

static const OptionGroup output_group = {
    "Output", OPTIONS(&json_option, &strict_option, &stats_option, &quiet_option, &jobs_option)};
static const OptionGroup parent_group = {"Merges", OPTIONS(&parent_index_option)};

/* Takes `repo`, which is NULL if it could not be opened. */
static bool begin_as_peer(ReportJob *job, const Arguments *arguments, Repo *repo)
{
    job->path = option_text(arguments, &json_option);
    job->style = report_style(FORMAT_JSON, false);
    job->style.as_peer = true;
    job->plan.repo = repo;
    return repo != NULL;
}

static bool open_as_peer(ReportJob *job, const Arguments *arguments, Error *error)
{
    return begin_as_peer(job, arguments, open_repository(arguments, NULL, error));
}

/* The operands are the address, what `remote` already has, and the timeout. */
static bool fetch_as_peer(ReportJob *job, const Arguments *arguments, Remote remote, Error *error)
{
    guint64 seconds = 0;
    if (!g_ascii_string_to_unsigned(arguments->operands.items[2], 10, 0, G_MAXINT32, &seconds, NULL))
        return error_set(error, "the timeout, which comes last, must be a whole number of seconds");
    remote.address = arguments->operands.items[0];
    remote.silent_seconds = seconds;
    return begin_as_peer(job, arguments, fetch_repository(&remote, arguments, error));
}

static bool choose_commit(ReportJob *job, const Arguments *arguments, Error *error)
{
    job->style.every_commit = true;
    return plan_peer_commit(&job->plan, arguments->arena, arguments->operands.items[1],
                            option_number(arguments, &parent_index_option, 0), error);
}

static bool list_one(ReportJob *job, const Arguments *arguments, Error *error)
{
    return begin_as_peer(job, arguments, open_repository(arguments, arguments->operands.items[1], error)) &&
           choose_commit(job, arguments, error);
}

static bool list_remote_commit(ReportJob *job, const Arguments *arguments, Error *error)
{
    return fetch_as_peer(job, arguments, (Remote){.commit = arguments->operands.items[1]}, error) &&
           choose_commit(job, arguments, error);
}

static bool list_pull_request(ReportJob *job, const Arguments *arguments, Error *error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(arguments->operands.items[1], 10, 1, G_MAXINT32, &number, NULL))
        return error_set(error, "the pull request, which follows the address, must be a number from 1 up");
    return fetch_as_peer(job, arguments, (Remote){.pull_request = number}, error) &&
           plan_peer_pull_request(&job->plan, arguments->arena, number, error);
}

static bool list_all(ReportJob *job, const Arguments *arguments, Error *error)
{
    const char *branch = arguments->operands.count > 1 ? arguments->operands.items[1] : NULL;
    return open_as_peer(job, arguments, error) &&
           plan_peer_branch(&job->plan, arguments->arena, branch, error);
}

static bool list_between_commits(ReportJob *job, const Arguments *arguments, Error *error)
{
    return open_as_peer(job, arguments, error) &&
           plan_peer_between(&job->plan, arguments->arena, arguments->operands.items + 1, true, error);
}

static bool list_between_tags(ReportJob *job, const Arguments *arguments, Error *error)
{
    return open_as_peer(job, arguments, error) &&
           plan_peer_between(&job->plan, arguments->arena, arguments->operands.items + 1, false, error);
}

static ExitStatus run_all(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_all, error);
}

static ExitStatus run_one(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_one, error);
}

static ExitStatus run_between_commits(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_between_commits, error);
}

static ExitStatus run_between_tags(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_between_tags, error);
}

static ExitStatus run_remote_commit(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_remote_commit, error);
}

static ExitStatus run_pull_request(const Arguments *arguments, Error *error)
{
    return run_mining(arguments, list_pull_request, error);
}

const Command peer_all_command = {
    .name = "-a",
    .operands = "REPO [BRANCH]",
    .names_no_files = true,
    .least_operands = 1,
    .most_operands = 2,
    .summary = "As RefactoringMiner: a branch, or all branches, newest commit first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_all,
};

const Command peer_commit_command = {
    .name = "-c",
    .operands = "REPO COMMIT",
    .names_no_files = true,
    .least_operands = 2,
    .most_operands = 2,
    .summary = "As RefactoringMiner: one commit",
    .groups = OPTION_GROUPS(&output_group, &parent_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_one,
};

const Command peer_commits_command = {
    .name = "-bc",
    .operands = "REPO START END",
    .names_no_files = true,
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits from one to another, oldest first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_between_commits,
};

const Command peer_tags_command = {
    .name = "-bt",
    .operands = "REPO START END",
    .names_no_files = true,
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits between two tags, oldest first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_between_tags,
};

#define ABOUT_FETCHING                                                                                       \
    "Your git fetches the repository into the cache folder. It is stopped once it has made no progress for " \
    "TIMEOUT seconds; 0 means no limit."

const Command peer_remote_commit_command = {
    .name = "-gc",
    .operands = "URL COMMIT TIMEOUT",
    .names_no_files = true,
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: one commit of the repository at an address",
    .description = ABOUT_FETCHING,
    .groups = OPTION_GROUPS(&output_group, &parent_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_remote_commit,
};

const Command peer_pull_request_command = {
    .name = "-gp",
    .operands = "URL NUMBER TIMEOUT",
    .names_no_files = true,
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits of a pull request, oldest first",
    .description = ABOUT_FETCHING,
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_pull_request,
};
