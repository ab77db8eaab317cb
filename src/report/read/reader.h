/* Reads a report a commit at a time: our JSON and JSON Lines, and RefactoringMiner's JSON. Layout and the
 * order of keys do not matter. Every error names the file and the cause. */
#pragma once

#include "base/error.h"
#include "report/json/json.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

typedef struct ReportReader ReportReader;

/* Reads the header. The path "-" is standard input. */
ReportReader *report_reader_open(const char *path, Error *error);
/* The same for an open file, which stays the caller's. `name` stands for it in errors. */
ReportReader *report_reader_from_file(FILE *file, const char *name, Error *error);
void report_reader_close(ReportReader *self);
/* Lets refactorings come with empty lists of locations. Those are most of a report's bytes, and of the time
 * that parsing it takes. */
void report_reader_skip_locations(ReportReader *self);

/* Sets `*commit` to the next commit, which lives until the next call; or to NULL once the report has been
 * read to a proper end. A commit is an object whose lists, where present, hold objects that have the texts
 * that name them: a refactoring's type, a mapping's category, a pair's two types. Its addresses are public
 * ones (see source/address.h). */
bool report_reader_next(json_t **commit, ReportReader *self, Error *error);

/* Before any has been taken: the first commit, or NULL. */
const json_t *report_reader_peek(const ReportReader *self);

/* Every top-level field but `commits`, in the file's order. The closing fields, such as `summary`, are
 * there once the last commit has been read. */
json_t *report_reader_fields(const ReportReader *self);
/* The report's own name for its project; else its repository's name; else the file's. */
const char *report_reader_project(const ReportReader *self);
