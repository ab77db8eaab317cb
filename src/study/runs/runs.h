/* Reads reports one after another, counts what each holds, and shows each commit to a visitor. */
#pragma once

#include "study/runs/narrowing.h"
#include "study/runs/run.h"

/* Set the first three fields; the rest starts zeroed. */
typedef struct Runs {
    Arena *arena;
    Narrowing narrowing;
    /* Each report stands alone, and is not totalled with the others of its project. No commit is then
     * `repeated`, and a CommitRef lasts only for its visit. */
    bool keeps_apart;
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
    bool forgets_commits; /* it keeps no CommitRef, so a report need be remembered only to find overlaps */
} RunVisitor;

/* Totalled reports are read project by project, the oldest first. `all` keeps the order of `paths`.
 * `visitor` may be NULL. It sees only the findings that the narrowing keeps, each with a `scope`. Where
 * reports are totalled, it is an error if two have one name and nothing tells whether they are one project.
 */
bool runs_read(Runs *self, TextList paths, const RunVisitor *visitor, Error *error);
