#include "view/blame/blame.h"
#include "cli/mining/mining.h"

static const Option revision_option = {
    .name = "revision",
    .kind = OPTION_TEXT,
    .value = "COMMIT",
    .help = "Take the file as this commit has it; HEAD by default.",
};
static const Option lines_option = {
    .name = "lines",
    .letter = 'L',
    .kind = OPTION_TEXT,
    .value = "FIRST,LAST",
    .help =
        "Take only these lines, which is quicker. As in git, LAST may be +COUNT, and either may be left out.",
};
static const Option porcelain_option = {
    .name = "porcelain",
    .letter = 'p',
    .help = "Write the format of 'git blame --porcelain', for editors and scripts.",
};

/* An empty text leaves the number as it is. */
static bool read_line_number(uint32_t *out, const char *text)
{
    guint64 number = *out;
    const bool ok = !*text || g_ascii_string_to_unsigned(text, 10, 1, INT32_MAX, &number, NULL);
    *out = (uint32_t)number;
    return ok;
}

static bool read_lines(BlameRequest *request, TextList ranges, Error *error)
{
    request->first = 1;
    request->last = INT32_MAX;
    if (ranges.count != 1)
        return !ranges.count || error_set(error, "--lines takes one range; give one that spans them all");
    const char *text = ranges.items[0];
    g_autofree char *first = g_strndup(text, strcspn(text, ","));
    const char *last = text + strlen(first) + (text[strlen(first)] == ',');
    const bool is_count = last[0] == '+' && last[1];
    const bool ok =
        read_line_number(&request->first, first) && read_line_number(&request->last, last + is_count);
    request->last += is_count ? request->first - 1 : 0;
    return (ok && request->first <= request->last) ||
           error_set(error, "--lines takes one range of line numbers, such as 40,60 or 40,+21, not '%s'",
                     text);
}

static bool make_blame(FileBlame *out, const Arguments *arguments, Error *error)
{
    const char *revision = option_text(arguments, &revision_option);
    MineOptions mining;
    BlameRequest request = {.path = arguments->operands.items[1]};
    if (!read_lines(&request, option_texts(arguments, &lines_option), error) ||
        !read_mine_options(&mining, arguments, error) ||
        !read_check_options(&request.check, arguments, &mining.analysis.limits, error))
        return false;
    Repo *repo = open_repository(arguments, revision, error);
    if (!repo)
        return false;
    Miner miner = miner_new(&mining, repo, 1);
    miner.match_threads = choose_jobs(arguments);
    request.miner = &miner;
    const bool ok = revision_resolve(&request.start, repo, revision ? revision : "HEAD", error) &&
                    blame_make(out, arguments->arena, &request, error);
    miner_release(&miner);
    repo_free(repo);
    return ok;
}

static ExitStatus run_blame(const Arguments *arguments, Error *error)
{
    FileBlame blame;
    if (!make_blame(&blame, arguments, error))
        return STATUS_UNUSABLE;
    g_autoptr(GString) text = g_string_new(NULL);
    if (option_given(arguments, &porcelain_option))
        blame_write_porcelain(text, &blame, goes_to_terminal(arguments));
    else
        blame_write(text, &blame);
    if (!write_result(option_text(arguments, &output_option), text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (warning, blame.warnings)
        tell_user("warning: %s", *warning);
    return STATUS_DONE;
}

const Command blame_command = {
    .name = "blame",
    .operands = "REPO PATH",
    .names_no_files = true,
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Name the commit that last really changed each line of a file",
    .description =
        "It is 'git blame', but it looks through refactorings and formatting.\n\n"
        "PATH starts at the repository's root. REPO is a folder, or an address that git can clone.",
    .examples = EXAMPLES({"refminer blame . src/shop/Cart.java", "Who wrote each line, and when."}),
    .groups = OPTION_GROUPS(&(const OptionGroup){"What to read", OPTIONS(&revision_option, &lines_option,
                                                                         &language_option, &encoding_option)},
                            &(const OptionGroup){"Output", OPTIONS(&output_option, &porcelain_option,
                                                                   &quiet_option, &jobs_option)},
                            &limits_group),
    .run = run_blame,
};
