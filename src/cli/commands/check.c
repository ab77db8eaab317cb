#include "cli/options/options.h"
#include "lang/languages.h"
#include "source/selection.h"
#include "view/check/verdict_output.h"

static const Option format_option = FORMAT_OPTION("text|json|markdown|sarif");

static bool reach_verdict(Verdict *out, const Arguments *arguments, const MineOptions *mining,
                          const Change *change, Error *error)
{
    const CheckOptions options = read_check_options(arguments, &mining->analysis.limits);
    SourceReader *reader = reader_new(
        &all_languages,
        &(ReaderOptions){.limits = options.limits, .encoding = mining->encoding, .cache_bytes = SIZE_MAX});
    const bool read = check_change(out, arguments->arena, reader, change, &options, error);
    reader_free(reader);
    return read;
}

/* Each glob must count by itself, or a mistyped one would pass its part of the project unread. */
static bool has_code_to_read(const Change *change, Arena *arena, const MineOptions *mining, Error *error)
{
    FOR_EACH (glob, mining->include) {
        const PathFilter alone = path_filter_new(arena, file_role, (TextList){glob, 1, 1}, (TextList){0});
        if (!sides_have(change, &alone, WANT_CODE))
            return error_set(error, "--include '%s' matches no source file on either side", *glob);
    }
    if (path_filter_selects(change->filter))
        return sides_have(change, change->filter, WANT_CODE) || refuse_selection("on either side", error);
    return sides_have(change, change->filter, WANT_CODE_OR_BUILD_FILE) ||
           error_set(error, "neither side has a source file, so there is nothing to check");
}

/* `git commit` records what is staged, so a work tree that passes is not enough. */
static bool check_staged(Verdict *verdict, const Arguments *arguments, const MineOptions *mining,
                         const Sides *sides, Error *error)
{
    if (!sides->staged || verdict->unexplained.count)
        return true;
    Change change;
    Verdict staged;
    if (!change_between(&change, arguments->arena, sides->change.before, sides->staged, &mining->filter,
                        error) ||
        !reach_verdict(&staged, arguments, mining, &change, error))
        return false;
    FOR_EACH (entry, staged.unexplained)
        entry->detail = arena_format(arguments->arena, "%s%sit is staged, and the work tree differs",
                                     entry->detail ? entry->detail : "", entry->detail ? "; " : "");
    if (staged.unexplained.count || !sides->change.source_files.count)
        *verdict = staged;
    return true;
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
                         has_code_to_read(&sides.change, arguments->arena, &mining, error) &&
                         reach_verdict(&verdict, arguments, &mining, &sides.change, error) &&
                         check_staged(&verdict, arguments, &mining, &sides, error);
    repo_free(sides.repo);
    if (!checked)
        return STATUS_UNUSABLE;

    const char *path = option_text(arguments, &output_option);
    g_autoptr(GString) text = g_string_new(NULL);
    verdict_write(text, arguments->arena, &verdict, format, choose_colour(arguments));
    if (!write_result(path, text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (file, sides.change.build_files)
        tell_user("%s changed too, but only Java is checked", file_change_path(file));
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
        "are revisions. Without NEW, both the work tree and what is staged must pass.\n\n"
        "Layout, comments, imports that change no meaning, moves, renames that reach every use, and exact "
        "extractions and inlinings are explained. Whatever is in doubt is not, such as a change to Kotlin or "
        "to a "
        "submodule; --exclude leaves it out. Passing does not prove that "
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
