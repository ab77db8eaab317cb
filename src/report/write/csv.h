/* A report as a table, with a row for each refactoring. */
#pragma once

#include "report/write/writer.h"

extern const ReportLayout csv_layout;
