/* Reads reports one after another, counts what each holds, and shows each commit to a visitor. */
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "study/tally.h"

/* One report. */
struct Run {
    const char *path;
    const char *project;
    const char *label;    /* the project, and the path too if an earlier report has the same project */
    const char *tool;     /* its name and version */
    const char *options;  /* as JSON with sorted keys; NULL in the peer's reports */
    const char *encoding; /* of its Java files; NULL for UTF-8 */
    bool from_peer;       /* so it has no type changes and no mappings */
    bool is_shard;
    uint64_t commits;
    uint64_t incomplete; /* partial, failed, or skipped for another reason than being a merge */
    uint64_t type_changes;
    Tally refactorings; /* by type */
    Tally mappings;     /* invocation mappings, by category */
};

typedef LIST(Run *) RunList;

/* Set `arena`; the rest starts zeroed. */
typedef struct Runs {
    Arena *arena;
    RunList all;
    uint64_t repeated_commits;
    Table seen_commits;
} Runs;

typedef struct RunVisitor {
    void *context;
    /* A commit that an earlier report holds for the same project is `repeated`, and totals leave it out. */
    bool (*commit)(void *context, const CommitRef *ref, const json_t *commit, bool repeated, Error *error);
    /* `fields` are the report's header and closing fields. May be NULL. */
    bool (*end)(void *context, const Run *run, const json_t *fields, Error *error);
    bool needs_locations; /* of refactorings */
} RunVisitor;

/* `visitor` may be NULL. */
bool runs_read(Runs *self, const char *path, const RunVisitor *visitor, Error *error);
/* Why these runs' counts may not be whole, or not comparable. */
TextList runs_warnings(Arena *arena, RunList runs);
