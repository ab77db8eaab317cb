#include "cli/options/options.h"
#include "mine/checking.h"
#include "view/check/verdict_output.h"

static const Option format_option = FORMAT_OPTION("text|json|markdown|sarif");

static ExitStatus run_check(const Arguments *arguments, Error *error)
{
    MineOptions mining;
    Format format = FORMAT_TEXT;
    Sides sides = {0};
    Verdict verdict;
    CheckOptions options;
    if (!read_mine_options(&mining, arguments, error) ||
        !read_check_options(&options, arguments, &mining.analysis.limits, error))
        return STATUS_UNUSABLE;
    options.threads = choose_jobs(arguments);
    const bool checked = choose_format(&format, arguments, &format_option, error) &&
                         open_sides(&sides, arguments, &mining.filter, error) &&
                         check_sides(&verdict, arguments->arena,
                                     &(CheckRequest){&sides.change, sides.staged, &mining, &options}, error);
    repo_free(sides.repo);
    if (!checked)
        return STATUS_UNUSABLE;

    const char *path = option_text(arguments, &output_option);
    g_autoptr(GString) text = g_string_new(NULL);
    verdict_write(text, arguments->arena, &verdict,
                  (VerdictLook){format, choose_colour(arguments), option_given(arguments, &accept_option)});
    fit_result(text, arguments, format);
    if (!write_result(path, text, error))
        return STATUS_UNUSABLE;
    const char *shortfall = format == FORMAT_SARIF ? sarif_shortfall(arguments->arena, &verdict) : NULL;
    if (shortfall)
        tell_user("warning: %s", shortfall);
    FOR_EACH (file, sides.change.build_files)
        tell_user("%s changed too, but only source code is checked", file_change_path(file));
    if (!option_given(arguments, &quiet_option) && (path || format != FORMAT_TEXT))
        tell_user("%s", verdict_summary(arguments->arena, &verdict));
    return verdict.unexplained.count ? STATUS_GATE_FAILED : STATUS_DONE;
}

const Command check_command = {
    .name = "check",
    .operands = SIDES_OPERANDS,
    .most_operands = 2,
    .summary = "List the changes that no refactoring explains",
    .description =
        "It exits with status 1 if there is one. OLD and NEW are two folders or two files; with --repo, they "
        "are revisions, and A...B is what B did since it left A. Without NEW, both the work tree and what is "
        "staged must pass.\n\n"
        "Layout, comments, imports that change no meaning, moves, renames that reach every use, and exact "
        "extractions and inlinings are explained. Whatever is in doubt is not, such as a change to Scala or "
        "to a submodule; --exclude leaves it out. Passing does not prove that behaviour is preserved.",
    .examples = EXAMPLES({"refminer check --repo . main...feature", "Is the branch only a refactoring?"},
                         {"refminer check --repo . main --patch tidy.patch", "The same for a mailed patch."},
                         {"refminer check --repo . HEAD --allow 'Add Variable Modifier' -o check.sarif",
                          "Uncommitted work, for code scanning."}),
    .groups =
        OPTION_GROUPS(&sides_group,
                      &(const OptionGroup){"What to read and accept",
                                           OPTIONS(&allow_option, &accept_option, &language_option,
                                                   &include_option, &exclude_option, &encoding_option)},
                      &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &whole_option,
                                                             &quiet_option, &jobs_option)},
                      &limits_group),
    .run = run_check,
};
