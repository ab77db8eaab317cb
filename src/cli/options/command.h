/* What a command is: its operands, options and help, as constant data, and the function that runs it. */
#pragma once

#include "cli/options/option.h"

#include <limits.h>

typedef enum ExitStatus {
    STATUS_DONE = 0,
    STATUS_GATE_FAILED = 1,
    STATUS_UNUSABLE = 2,   /* wrong usage or unusable input */
    STATUS_INCOMPLETE = 3, /* the report was written, but some commits failed */
} ExitStatus;

typedef struct Example {
    const char *line; /* from "refminer" on */
    const char *purpose;
} Example;

#define EXAMPLES(...) ((const Example[]){__VA_ARGS__, {0}})
#define ANY_NUMBER UINT_MAX

typedef struct Command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    unsigned least_operands, most_operands;
    bool names_no_files;              /* its operands are a repository, revisions or other words */
    const char *summary;              /* a short line with no full stop */
    const char *description;          /* paragraphs, each on one line, with "\n\n" between; or NULL */
    const Example *examples;          /* ends with a zeroed one; or NULL */
    const OptionGroup *const *groups; /* ends with NULL; or NULL */
    bool hidden;                      /* left out of help, the manual and completions */
    /* With STATUS_UNUSABLE it fills `error`, which the caller prints. */
    ExitStatus (*run)(const Arguments *arguments, Error *error);
} Command;
