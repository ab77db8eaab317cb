/* What people see of a run: its report as text or Markdown, its summary, and --stats. */
#pragma once

#include "report/write/write.h"

/* For text and Markdown, and for JSON, JSON Lines and CSV. */
Style report_style(Format format, bool colour);
/* Its id, date and subject, its file counts and its notes. */
void append_commit_heading(GString *out, const Style *style, const json_t *commit);
/* As in "12 commits (2 merges left out, 1 partial), 40 refactorings". */
void append_summary(GString *out, const CommitCounts *counts);
void stats_write(GString *out, const RunStats *self);
