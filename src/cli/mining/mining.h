/* What mine, show, diff, merge and RefactoringMiner's command lines share: the options that make a job, and
 * what the user is told while it runs and afterwards. */
#pragma once

#include "cli/options/options.h"
#include "report/write/write.h"
#include "source/git/remote.h"
#include "view/diff/diff.h"

/* A command's own part: the repository, which it need not free, the commits and the project's name. */
typedef bool PrepareJob(ReportJob *job, const Arguments *arguments, Error *error);

/* Reads the common options into a job, lets `prepare` complete it, and runs it. */
ExitStatus run_mining(const Arguments *arguments, PrepareJob *prepare, Error *error);
/* The same, with the format chosen by `set_style` and not by report_group. */
ExitStatus run_styled_mining(const Arguments *arguments, PrepareJob *set_style, PrepareJob *prepare,
                             Error *error);

/* For show and diff, which take these two groups, and can show the code. */
extern const OptionGroup code_group, change_report_group;
ExitStatus run_one_change(const Arguments *arguments, PrepareJob *prepare, Error *error);

/* What the options of code_group say. */
bool asks_for_code(const Arguments *arguments);
bool read_diff_options(DiffOptions *out, const Arguments *arguments, const Limits *limits, Error *error);
DiffLook choose_look(const Arguments *arguments);
bool wants_pager(const Arguments *arguments);

/* The first operand, which is a folder or an address. `commit` is as in a Remote. */
Repo *open_repository(const Arguments *arguments, const char *commit, Error *error);
Repo *fetch_repository(const Remote *remote, const Arguments *arguments, Error *error);

/* Fails if --explain is given and the output has no place for it. */
bool check_explainable(const Arguments *arguments, Format format, Error *error);
bool choose_style(Style *out, const Arguments *arguments, Error *error);
Joiner *across_joiner_new(const Arguments *arguments);
/* Gives the joiner's warning first, if it has one. Takes NULL. */
void across_joiner_free(Joiner *joiner);
/* Gives the closing summary and any warning, and the status that a written report with these counts gets. */
ExitStatus tell_outcome(const CommitCounts *counts, const Arguments *arguments, bool with_summary);
