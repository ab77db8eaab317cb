/* What each commit of a history did to the methods of each file. */
#pragma once

#include "mine/catalog/catalog.h"
#include "mine/catalog/lineage.h"

/* What one commit did to one file. */
typedef struct Step {
    FileChange file;
    ContentId tree;
    const char *file_name; /* without its folder, so a moved file keeps it */
    uint32_t commit;
    Arrival *added;
    Departure *removed;
    uint32_t added_count, removed_count;
    const char *skipped; /* the reason, or NULL */
} Step;

typedef struct CommitSteps {
    Step *steps;
    uint32_t count;
    bool is_merge;
} CommitSteps;

/* Zero all but `source` to begin, and release `arena` at the end. */
typedef struct HistorySteps {
    Arena arena;
    const char *source; /* the repository's path */
    IdList ids;         /* the history, and then, with `by_method`, its tips again, to be read whole */
    uint32_t first_tip; /* in `ids` */
    CommitSteps *commits;
    uint64_t versions; /* at least as many as there are distinct codes */
} HistorySteps;

/* Reads as the catalog's options say. The features go to its arena, and its joiner is told what to expect. */
bool history_steps_read(HistorySteps *self, Catalog *catalog, Error *error);
/* As in "shop@1a2b3c4d5e6f". */
const char *commit_label(Arena *arena, const HistorySteps *self, uint32_t commit);
