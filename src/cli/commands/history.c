#include "cli/mining/mining.h"
#include "cli/mining/pager.h"
#include "view/life/life_output.h"

static const Option format_option = FORMAT_OPTION("text|json|csv|markdown");
static const Option revision_option = {
    .name = "revision",
    .kind = OPTION_TEXT,
    .value = "COMMIT",
    .help = "Look for the element in this commit, and go back from there; HEAD by default.",
};
static const Option origin_option = {
    .name = "follow-origin",
    .help = "Where a method was extracted, go on into the method that it came from.",
};

static bool choose_element(LifeRequest *request, const Arguments *arguments, Error *error)
{
    const char *revision = option_text(arguments, &revision_option);
    const char *target = arguments->operands.items[1];
    Repo *repo = request->miner->repo;
    if (!revision_resolve(&request->start, repo, revision ? revision : "HEAD", error))
        return false;
    Snapshot *snapshot = snapshot_of_commit(arguments->arena, repo, request->start, error);
    SightingList found;
    if (!snapshot || !target_find(&found, arguments->arena, request->miner, snapshot, target, error))
        return false;
    request->element = found.items[0];
    if (found.count == 1)
        return true;
    FOR_EACH (each, found)
        tell_user("candidate: %s  %s:%u", each->name, each->file.path, each->line);
    return error_set(error, "'%s' can mean %u elements; give the name or the PATH:LINE of one", target,
                     found.count);
}

static bool trace(LifePage *page, const Arguments *arguments, Error *error)
{
    MineOptions mining;
    DiffOptions code;
    if (!read_mine_options(&mining, arguments, error) ||
        !read_diff_options(&code, arguments, &mining.analysis.limits, error))
        return false;
    Repo *repo = open_repository(arguments, option_text(arguments, &revision_option), error);
    if (!repo)
        return false;
    Miner miner = miner_new(&mining, repo, 1);
    miner.match_threads = choose_jobs(arguments);
    LifeRequest request = {.miner = &miner, .follows_origin = option_given(arguments, &origin_option)};
    if (asks_for_code(arguments))
        request.viewer = life_code_viewer(&code);
    const bool ok = choose_element(&request, arguments, error) &&
                    life_trace(&page->life, arguments->arena, &request, error);
    page->element = request.element;
    page->start = request.start;
    miner_release(&miner);
    repo_free(repo);
    return ok;
}

static ExitStatus run_history(const Arguments *arguments, Error *error)
{
    const char *path = option_text(arguments, &output_option);
    const bool has_code = asks_for_code(arguments);
    Format format = FORMAT_TEXT;
    if ((!has_code || path || option_given(arguments, &format_option)) &&
        !choose_format(&format, arguments, &format_option, error))
        return STATUS_UNUSABLE;
    if (has_code && format != FORMAT_TEXT) {
        error_set(error, "--code writes text, and not %s; add --format text", format_name(format));
        return STATUS_UNUSABLE;
    }
    LifePage page = {.look = choose_look(arguments),
                     .no_authors = option_given(arguments, &no_authors_option)};
    if (!trace(&page, arguments, error))
        return STATUS_UNUSABLE;
    g_autoptr(GString) text = g_string_new(NULL);
    life_write(text, arguments->arena, &page, format);
    fit_result(text, arguments, format);
    if (has_code && wants_pager(arguments))
        pager_start();
    if (!write_result(path, text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (gap, page.life.gaps)
        tell_user("warning: %s", *gap);
    return STATUS_DONE;
}

const Command history_command = {
    .name = "history",
    .operands = "REPO ELEMENT",
    .names_no_files = true,
    .least_operands = 2,
    .most_operands = 2,
    .summary = "List the commits that changed one method, field or class",
    .description =
        "It follows the element through renames, moves and changed signatures, newest commit first, back to "
        "where it was introduced.\n\n"
        "ELEMENT is PATH:LINE, or a name such as Cart, Cart#total or 'shop.Cart#add(Item, int)'. A top-level "
        "function needs no class. REPO is a folder, or an address that git can clone.",
    .examples =
        EXAMPLES({"refminer history . src/shop/Cart.java:42", "The life of the method at that line."},
                 {"refminer history . Cart#total --code", "The same by name, with each step's diff."}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"What to follow",
                             OPTIONS(&revision_option, &origin_option, &language_option, &encoding_option)},
        &code_group,
        &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &whole_option,
                                               &no_authors_option, &quiet_option, &jobs_option)},
        &limits_group),
    .run = run_history,
};
