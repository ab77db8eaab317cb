/* A report in the two formats for people: text and Markdown. */
#pragma once

#include "report/write/writer.h"

/* For those two, and for JSON, JSON Lines and CSV. */
Style report_style(Format format, bool colour);
/* As in "12 commits (2 merges left out, 1 partial), 40 refactorings". */
void append_summary(GString *out, const CommitCounts *counts);
