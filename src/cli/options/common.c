#include "cli/options/common.h"

#include "base/machine.h"
#include "lang/languages.h"
#include "report/files/files.h"
#include "report/formats/formats.h"

#include <unistd.h>

enum {
    MAX_JOBS = 1024
};

const Option output_option = {
    .name = "output",
    .letter = 'o',
    .kind = OPTION_PATH,
    .value = "FILE",
    .help = "Write to this file instead of standard output. An old file is replaced only by a complete one. "
            "A name that ends in .gz or .zst is compressed.",
    .is_output = true,
};
const Option quiet_option = {
    .name = "quiet",
    .letter = 'q',
    .help = "Print no progress and no closing summary.",
};
const Option jobs_option = {
    .name = "jobs",
    .letter = 'j',
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Use this many threads; by default one for each processor that CPU affinity and the container's "
            "quota allow.",
    .least = 1,
};
const Option type_option = {
    .name = "type",
    .kind = OPTION_REFACTORING,
    .value = "NAME",
    .help = "Keep only refactorings of this type, as in 'Extract Method'.",
    .repeats = true,
};
const Option min_confidence_option = {
    .name = "min-confidence",
    .kind = OPTION_FRACTION,
    .value = "SHARE",
    .help = "Leave out the refactorings whose confidence is below this, as in 0.9.",
};
const Option language_option = {
    .name = "language",
    .kind = OPTION_CHOICE,
    .value = LANGUAGE_NAMES,
    .help = "Read only the code in this language; all of them by default.",
    .repeats = true,
};
const Option include_option = {
    .name = "include",
    .kind = OPTION_TEXT,
    .value = "GLOB",
    .help = "Read only the files that match, as in 'src/main' or '*Service.java'.",
    .repeats = true,
};
const Option exclude_option = {
    .name = "exclude",
    .kind = OPTION_TEXT,
    .value = "GLOB",
    .help = "Leave out the files that match, as in '**/generated/**'.",
    .repeats = true,
};
const Option project_option = {
    .name = "project",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "The project's name in the report; by default the repository's.",
};
const Option device_option = {
    .name = "device",
    .kind = OPTION_CHOICE,
    .value = DEVICE_NAMES,
    .help = "Where the similarity join runs. The default, auto, takes a GPU only where that is faster.",
};
const Option encoding_option = {
    .name = "encoding",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help =
        "Convert source files from this encoding, as in GBK or UTF-16. By default they are read as UTF-8.",
};
const Option no_authors_option = {
    .name = "no-authors",
    .help =
        "Leave out each commit's author, and the e-mail addresses and Signed-off-by lines in its message.",
};
const Option whole_option = {
    .name = "whole",
    .help = "Do not shorten Markdown to the 65,536 characters of a comment on a pull request.",
};

static const char *output_path(const Arguments *arguments)
{
    const char *path = option_text(arguments, &output_option);
    return g_strcmp0(path, "-") == 0 ? NULL : path;
}

bool is_run_by_git(void)
{
    return g_getenv("GIT_DIFF_PATH_TOTAL") || g_getenv("GIT_DIFFTOOL_DIRDIFF");
}

bool goes_to_terminal(const Arguments *arguments)
{
    return !output_path(arguments) &&
           (isatty(STDOUT_FILENO) || (is_run_by_git() && g_getenv("GIT_PAGER_IN_USE")));
}

static bool offers(const Option *format_option, Format format)
{
    return option_choice_index(format_option, format_name(format)) >= 0;
}

/* Any other name, such as one from mktemp, promises nothing and gets the default. */
static bool promises_foreign_format(const char *path)
{
    g_autofree char *plain = path_without_compression(path);
    return g_regex_match_simple(
        "\\.(tsv|xlsx?|ods|parquet|arrow|feather|xml|toml|pdf|docx?|tex|svg|png|sql)$", plain,
        G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool choose_format(Format *out, const Arguments *arguments, const Option *format_option, Error *error)
{
    const char *path = output_path(arguments);
    if (path &&
        g_regex_match_simple("\\.(xz|bz2|lz4|zip|7z|gzip|zstd)$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return error_set(error, "cannot compress as the name %s asks; end it in .gz or .zst", path);
    const char *name = option_text(arguments, format_option);
    if (name && format_named(out, name))
        return true;
    g_auto(GStrv) names = g_strsplit(format_option->value, "|", -1);
    for (char **offered = names; path && *offered; offered++)
        if (format_named(out, *offered) && format_suits_path(*out, path))
            return true;
    if (path && format_of_path(out, path))
        return error_set(error, "this command cannot write %s, as the name %s asks; use --format %s",
                         format_name(*out), path, format_option->value);
    if (path && promises_foreign_format(path))
        return error_set(error, "cannot write the format that the name %s asks for; use --format %s", path,
                         format_option->value);
    const Format defaults[] = {goes_to_terminal(arguments) ? FORMAT_TEXT : FORMAT_JSON, FORMAT_JSON,
                               FORMAT_JSONL};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        *out = defaults[i];
        if (offers(format_option, *out))
            return true;
    }
    return format_named(out, names[0]);
}

PathFilter choose_filter(const Arguments *arguments)
{
    return path_filter_with(
        arguments->arena, filter_of_languages(arguments->arena, option_texts(arguments, &language_option)),
        option_texts(arguments, &include_option), option_texts(arguments, &exclude_option));
}

unsigned choose_jobs(const Arguments *arguments)
{
    uint64_t jobs = option_given(arguments, &jobs_option) ? option_number(arguments, &jobs_option, 1)
                                                          : usable_processors();
    return (unsigned)MIN(jobs, MAX_JOBS);
}

Device choose_device(const Arguments *arguments)
{
    const char *name = option_text(arguments, &device_option);
    return name ? (Device)option_choice_index(&device_option, name) : DEVICE_AUTO;
}

bool choose_colour(const Arguments *arguments)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return goes_to_terminal(arguments) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool is_for_comment(const Arguments *arguments, Format format)
{
    return format == FORMAT_MARKDOWN && !option_given(arguments, &whole_option);
}

void fit_result(GString *text, const Arguments *arguments, Format format)
{
    if (is_for_comment(arguments, format) && fit_in_comment(text))
        tell_user("warning: the Markdown is shortened to fit a comment; --whole gives all of it");
}

bool write_result(const char *path, const GString *text, Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    output_write(&output, text->str, text->len); /* output_finish sees a failure */
    return output_finish(&output, error);
}

void tell_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) line = g_string_new("refminer: ");
    escape_terminal(line, message);
    g_string_append_c(line, '\n');
    (void)fputs(line->str, stderr);
}
