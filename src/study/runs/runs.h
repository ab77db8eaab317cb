/* Reads reports one after another, counts what each holds, and shows each commit to a visitor. */
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "study/runs/projects.h"
#include "study/runs/tally.h"

/* One report. */
struct Run {
    const char *path;
    Identity identity;
    const char *project;    /* the same text for the runs of one project, and for no others */
    const char *label;      /* the project, and a number too if an earlier report has the same project */
    Run *namesake;          /* one that may or may not be of the same project; or NULL */
    Run *linked;            /* towards the runs known to be of the same history; or NULL */
    const char *tool;       /* its name and version */
    const char *options;    /* as JSON with sorted keys; NULL in the peer's reports */
    const char *encoding;   /* of its Java files; NULL for UTF-8 */
    TextList types;         /* the only refactoring types that it counts; empty for all */
    const char *filters;    /* its options that select code or commits, as a command line has them */
    bool refactorings_only; /* as in the peer's format: no type changes, mappings or statuses */
    uint64_t missing_shards;
    int64_t latest_time; /* of its commits; 0 if none has one */
    uint64_t commits;
    uint64_t incomplete;        /* partial, failed, or skipped for another reason than being a merge */
    uint64_t unmined;           /* the failed and skipped ones among those */
    const char *unmined_reason; /* of the first; or NULL */
    uint64_t type_changes;
    Tally refactorings; /* by type */
    Tally mappings;     /* invocation mappings, by category */
};

/* Set `arena`; the rest starts zeroed. */
typedef struct Runs {
    Arena *arena;
    RunList all;
    uint64_t repeated_commits;
    Table seen_commits, seen_ids;
} Runs;

typedef struct RunVisitor {
    void *context;
    /* A commit that an earlier report holds for the same project is `repeated`, and totals leave it out. */
    bool (*commit)(void *context, const CommitRef *ref, const json_t *commit, bool repeated, Error *error);
    /* `fields` are the report's header and closing fields. May be NULL. */
    bool (*end)(void *context, const Run *run, const json_t *fields, Error *error);
    bool needs_locations; /* of refactorings */
} RunVisitor;

/* With a visitor, the reports are taken to be totalled by project, so it is an error if two have one name and
 * nothing tells whether they are one project. */
bool runs_read(Runs *self, TextList paths, const RunVisitor *visitor, Error *error);
Run *run_new(Arena *arena, const char *path);
/* Sets all that follows from a report's `options`, which may be NULL. */
void run_set_options(Run *self, Arena *arena, const json_t *options);
/* Why these runs' counts may not be whole, or not comparable. */
TextList runs_warnings(Arena *arena, RunList runs);
