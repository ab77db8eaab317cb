/* What the commands that read reports share. */
#pragma once

#include "cli/options/common.h"
#include "study/runs/runs.h"

extern const Option top_option;
extern const Option min_count_option;
/* --scope and --net, for each command that reads reports. */
extern const OptionGroup narrowing_group;
/* The same with --min-confidence, for the commands that read refactorings. */
extern const OptionGroup refactoring_narrowing_group;

Narrowing choose_narrowing(const Arguments *arguments);
/* Reads each operand as a report, then warns of whatever makes the totals doubtful. */
bool read_reports(Runs *out, const Arguments *arguments, const RunVisitor *visitor, Error *error);
