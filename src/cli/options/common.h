/* The options that several commands take, and what they mean. */
#pragma once

#include "cli/options/command.h"
#include "report/formats/formats.h"
#include "similar/join.h"
#include "source/filter.h"

#include <glib.h>

extern const Option output_option;
extern const Option quiet_option;
extern const Option jobs_option;
extern const Option type_option;
extern const Option min_confidence_option;
extern const Option language_option;
extern const Option include_option;
extern const Option exclude_option;
extern const Option project_option;
extern const Option encoding_option;
extern const Option device_option;
extern const Option no_authors_option;
extern const Option whole_option;

/* Initialises a command's own --format, as in FORMAT_OPTION("text|json|csv"). */
#define FORMAT_OPTION(names)                                                                                 \
    {                                                                                                        \
        .name = "format", .kind = OPTION_CHOICE, .value = (names),                                           \
        .help =                                                                                              \
            "By default the extension of the output file decides; else text on a terminal, JSON in a pipe."  \
    }

/* --format, else the extension of -o, else text on a terminal, else JSON (or JSON Lines, or the first
 * format, where the command lacks that). Fails if the extension names a format that the command lacks. */
bool choose_format(Format *out, const Arguments *arguments, const Option *format_option, Error *error);
/* --language, --include and --exclude. */
PathFilter choose_filter(const Arguments *arguments);
/* --jobs, else the number of usable processors. */
unsigned choose_jobs(const Arguments *arguments);
Device choose_device(const Arguments *arguments);
/* As its diff or its difftool. */
bool is_run_by_git(void);
/* Whether results go to one, directly or through the pager of the git that runs this as its diff. */
bool goes_to_terminal(const Arguments *arguments);
/* Whether results go to a terminal, and NO_COLOR allows colour. */
bool choose_colour(const Arguments *arguments);

/* Markdown is, unless --whole is given. */
bool is_for_comment(const Arguments *arguments, Format format);
/* Shortens a result that is too long for the comment that it is for, with a warning. */
void fit_result(GString *text, const Arguments *arguments, Format format);
/* Writes a finished result to `path`, or to standard output if that is NULL. */
bool write_result(const char *path, const GString *text, Error *error);
/* One line on standard error, after "refminer: ", with users' text made harmless. */
void tell_user(const char *format, ...) __attribute__((format(printf, 1, 2)));
