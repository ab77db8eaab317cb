#include "view/site/site.h"
#include "cli/options/options.h"
#include "report/formats/formats.h"

static const Option folder_option = {
    .name = "output",
    .letter = 'o',
    .kind = OPTION_PATH,
    .value = "DIR",
    .help = "The folder for the pages. Only the files that the last run wrote there are replaced.",
    .is_output = true,
};
static const Option repo_option = {
    .name = "repo",
    .kind = OPTION_PATH,
    .value = "REPO",
    .help = "Copy the changed code from this repository into the pages, and show its string literals.",
    .repeats = true,
};

static bool open_repos(RepoList *out, const Arguments *arguments, Error *error)
{
    TextList paths = option_texts(arguments, &repo_option);
    FOR_EACH (path, paths) {
        Repo *repo = repo_open(*path, error);
        if (!repo)
            return false;
        LIST_PUSH(arguments->arena, out, repo);
    }
    return true;
}

static bool write_site(const char *path, RepoList repos, const Arguments *arguments, Error *error)
{
    Site site;
    Runs runs;
    RunVisitor visitor = site_visitor(&site);
    bool ok = site_open(&site, arguments->arena, path, repos, arguments->operands.count,
                        choose_jobs(arguments), error) &&
              read_reports(&runs, arguments, &visitor, error) && site_finish(&site, runs.all, error);
    if (ok && repos.count && site.commits_without_code)
        tell_user("warning: no code is shown for %s that no --repo has in full",
                  counted(arguments->arena, site.commits_without_code, "commit"));
    if (ok && !option_given(arguments, &quiet_option)) {
        g_autofree char *index = g_build_filename(path, "index.html", NULL);
        tell_user("open %s in a browser%s", index,
                  repos.count ? "" : "; with --repo the pages show the code too");
    }
    site_close(&site);
    return ok;
}

static ExitStatus run(const Arguments *arguments, Error *error)
{
    const char *path = option_text(arguments, &folder_option);
    if (!path || !*path || g_str_equal(path, "-")) {
        error_set(error, "site needs a folder for its pages: give -o DIR");
        return STATUS_UNUSABLE;
    }
    RepoList repos = {0};
    bool ok = open_repos(&repos, arguments, error) && write_site(path, repos, arguments, error);
    FOR_EACH (repo, repos)
        repo_free(*repo);
    return ok ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command site_command = {
    .name = "site",
    .operands = "REPORT... -o DIR",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Write static HTML pages",
    .description =
        "An overview with charts, and pages for each project, commit, refactoring type, pair of changed "
        "types, "
        "rewrite rule and finding across commits. The pages open from disk, with no server and no network.",
    .examples =
        EXAMPLES({"refminer site shop.json --repo shop -o pages", "One project, with its code side by side."},
                 {"refminer site reports/*.jsonl -o pages", "Many projects."}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Options", OPTIONS(&folder_option, &repo_option, &jobs_option, &quiet_option)},
        &refactoring_narrowing_group),
    .run = run,
};
