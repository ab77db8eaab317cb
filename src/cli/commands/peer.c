/* RefactoringMiner's command lines, so that a script that calls it works with one word changed. */
#include "cli/mining.h"
#include "source/history.h"

#include <string.h>

static const Option json_option = {
    .name = "json",
    .kind = OPTION_PATH,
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

typedef bool ListCommits(MiningRun *run, const char *const *names, uint32_t name_count, Error *error);

/* Leaves out merges and roots. A commit that cannot be read stays, to be reported. */
static void keep_ordinary_commits(MiningRun *run)
{
    FOR_EACH (id, run->history) {
        Arena scratch = {0};
        Commit commit;
        Error ignored;
        if (!commit_read(&commit, &scratch, run->repo, *id, &ignored) || commit.parents.count == 1)
            LIST_PUSH(run->arguments->arena, &run->commits, *id);
        arena_release(&scratch);
    }
}

static bool list_one(MiningRun *run, const char *const *names, uint32_t name_count, Error *error)
{
    (void)name_count;
    ContentId id;
    Commit commit;
    if (!revision_resolve(&id, run->repo, names[0], error) ||
        !commit_read(&commit, run->arguments->arena, run->repo, id, error))
        return false;
    uint64_t parent = option_number(run->arguments, &parent_index_option, 0);
    if (parent > 0 && parent >= commit.parents.count)
        return error_set(error, "commit %s has no parent with index %" G_GUINT64_FORMAT "; they count from 0",
                         id_text(id).text, parent);
    run->options.merges = MERGES_FIRST_PARENT;
    run->options.parent_index = (uint32_t)parent;
    run->writer.style.every_commit = true;
    LIST_PUSH(run->arguments->arena, &run->commits, id);
    return true;
}

static bool list_all(MiningRun *run, const char *const *names, uint32_t name_count, Error *error)
{
    Arena *arena = run->arguments->arena;
    Range range = {.branches = name_count == 0};
    if (name_count > 0) {
        /* A fresh clone has most branches only under the origin's name. */
        ContentId id;
        const char *remote = arena_format(arena, "origin/%s", names[0]);
        bool only_remote = !revision_resolve(&id, run->repo, names[0], error) &&
                           revision_resolve(&id, run->repo, remote, error);
        LIST_PUSH(arena, &range.revisions, only_remote ? remote : names[0]);
    }
    range.by_time = true;
    if (!history_list(&run->history, arena, run->repo, &range, error))
        return false;
    keep_ordinary_commits(run);
    for (uint32_t i = 0, count = run->commits.count; i < count / 2; i++) {
        ContentId older = run->commits.items[i];
        run->commits.items[i] = run->commits.items[count - 1 - i];
        run->commits.items[count - 1 - i] = older;
    }
    return true;
}

static bool list_between(MiningRun *run, const char *const *names, bool with_start, Error *error)
{
    Arena *arena = run->arguments->arena;
    ContentId start;
    ContentId end;
    if (!revision_resolve(&start, run->repo, names[0], error) ||
        !revision_resolve(&end, run->repo, names[1], error))
        return false;
    Range range = {.by_time = true};
    LIST_PUSH(arena, &range.revisions, arena_format(arena, "%s..%s", id_text(start).text, id_text(end).text));
    IdList between;
    if (!history_list(&between, arena, run->repo, &range, error))
        return false;
    if (with_start && g_ascii_strncasecmp(id_text(start).text, names[0], strlen(names[0])) == 0)
        LIST_PUSH(arena, &run->history, start);
    FOR_EACH (id, between)
        LIST_PUSH(arena, &run->history, *id);
    keep_ordinary_commits(run);
    return true;
}

/* START counts too when it is given as a sha. */
static bool list_between_commits(MiningRun *run, const char *const *names, uint32_t name_count, Error *error)
{
    (void)name_count;
    return list_between(run, names, true, error);
}

static bool list_between_tags(MiningRun *run, const char *const *names, uint32_t name_count, Error *error)
{
    (void)name_count;
    return list_between(run, names, false, error);
}

static bool prepare(MiningRun *run, const Arguments *arguments, ListCommits *list, Error *error)
{
    if (!mining_start(run, arguments, error))
        return false;
    run->as_peer = true;
    run->options.analysis.refactorings_only = true;
    run->writer.style = (Style){.format = FORMAT_JSON};
    run->header = json_object();
    run->repo = repo_open(arguments->operands.items[0], error);
    return run->repo && list(run, arguments->operands.items + 1, arguments->operands.count - 1, error) &&
           output_open(&run->writer.output, option_text(arguments, &json_option), error);
}

static ExitStatus run_as_peer(const Arguments *arguments, ListCommits *list, Error *error)
{
    MiningRun run;
    ExitStatus status = prepare(&run, arguments, list, error) ? mining_finish(&run, error) : STATUS_UNUSABLE;
    mining_release(&run);
    return status;
}

static ExitStatus run_all(const Arguments *arguments, Error *error)
{
    return run_as_peer(arguments, list_all, error);
}

static ExitStatus run_one(const Arguments *arguments, Error *error)
{
    return run_as_peer(arguments, list_one, error);
}

static ExitStatus run_between_commits(const Arguments *arguments, Error *error)
{
    return run_as_peer(arguments, list_between_commits, error);
}

static ExitStatus run_between_tags(const Arguments *arguments, Error *error)
{
    return run_as_peer(arguments, list_between_tags, error);
}

const Command peer_all_command = {
    .name = "-a",
    .operands = "REPO [BRANCH]",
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
    .least_operands = 3,
    .most_operands = 3,
    .summary = "As RefactoringMiner: the commits between two tags, oldest first",
    .groups = OPTION_GROUPS(&output_group, &selection_group, &limits_group),
    .hidden = true,
    .run = run_between_tags,
};
