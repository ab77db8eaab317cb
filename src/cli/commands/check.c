#include "cli/options/mine_options.h"
#include "cli/options/operands.h"
#include "lang/languages.h"
#include "view/verdict_output.h"

static const Option format_option = FORMAT_OPTION("text|json|markdown|sarif");
static const Option allow_option = {
    .name = "allow",
    .kind = OPTION_REFACTORING,
    .value = "TYPE",
    .help = "Accept refactorings of this type though they can alter behaviour, as in 'Change Variable Type'.",
    .repeats = true,
};

static bool reach_verdict(Verdict *out, const Arguments *arguments, const MineOptions *mining,
                          const Change *change, Error *error)
{
    CheckOptions options = {.limits = mining->analysis.limits};
    const TextList allowed = option_texts(arguments, &allow_option);
    FOR_EACH (name, allowed) {
        RefactoringType type = 0;
        if (refactoring_named(&type, *name))
            options.allowed[type] = true;
    }
    SourceReader *reader = reader_new(
        &all_languages,
        &(ReaderOptions){.limits = options.limits, .encoding = mining->encoding, .cache_bytes = SIZE_MAX});
    const bool read = check_change(out, arguments->arena, reader, change, &options, error);
    reader_free(reader);
    return read;
}

static ExitStatus run_check(const Arguments *arguments, Error *error)
{
    MineOptions mining;
    Format format = FORMAT_TEXT;
    Sides sides = {0};
    Verdict verdict;
    const bool checked = read_mine_options(&mining, arguments, error) &&
                         choose_format(&format, arguments, &format_option, error) &&
                         open_sides(&sides, arguments, &mining.filter, error) &&
                         reach_verdict(&verdict, arguments, &mining, &sides.change, error);
    repo_free(sides.repo);
    if (!checked)
        return STATUS_UNUSABLE;

    const char *path = option_text(arguments, &output_option);
    g_autoptr(GString) text = g_string_new(NULL);
    verdict_write(text, arguments->arena, &verdict, format, choose_colour(arguments));
    if (!write_result(path, text, error))
        return STATUS_UNUSABLE;
    if (!option_given(arguments, &quiet_option)) {
        FOR_EACH (file, sides.change.build_files)
            tell_user("%s changed too, but only Java is checked",
                      file->after.path ? file->after.path : file->before.path);
        if (path || format != FORMAT_TEXT)
            tell_user("%s", verdict_summary(arguments->arena, &verdict));
    }
    return verdict.unexplained.count ? STATUS_GATE_FAILED : STATUS_DONE;
}

const Command check_command = {
    .name = "check",
    .operands = SIDES_OPERANDS,
    .most_operands = 2,
    .summary = "List the changes that no refactoring explains",
    .description =
        "It exits with status 1 if there is one. OLD and NEW are two folders or two files; with --repo, they "
        "are "
        "revisions.\n\n"
        "Layout, comments, imports that change no meaning, moves, renames that reach every use, and exact "
        "extractions and inlinings are explained. Whatever is in doubt is not. Passing does not prove that "
        "behaviour is preserved.",
    .examples = EXAMPLES({"refminer check --repo . main feature", "Is the branch only a refactoring?"},
                         {"refminer check --repo . main --patch tidy.patch", "The same for a mailed patch."},
                         {"refminer check --repo . HEAD --allow 'Add Variable Modifier' -o check.sarif",
                          "Uncommitted work, for code scanning."}),
    .groups = OPTION_GROUPS(
        &sides_group,
        &(const OptionGroup){"What to read and accept",
                             OPTIONS(&allow_option, &include_option, &exclude_option, &encoding_option)},
        &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &quiet_option)},
        &limits_group),
    .run = run_check,
};
