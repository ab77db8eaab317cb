/* What the searches for statements that gave way to one call share. */
#pragma once

#include "detect/types/strays.h"

enum {
    LONGEST_RUN = 12 /* statements. More are no call that was rewritten, but a piece of code */
};

typedef struct RunSearch {
    const Mapping *own;
    const Mapping *inner; /* pairs the run with the code in the helper; else `own` */
    Side side;            /* of the call */
    const Statement *caller;
} RunSearch;

/* Statements of one block, with all that they hold. `first` is NULL for none. */
typedef struct BlockRun {
    const Statement *first, *last;
} BlockRun;

static inline const Statement *end_of(const Statement *statement)
{
    return statement + statement->descendants + 1;
}

static inline bool is_one_expression(BlockRun run)
{
    return run.first == run.last && !statement_is_control(run.first);
}

/* Whether some of it lives on in the member, and not in the call. */
bool run_stays(const RunSearch *self, BlockRun run);
void add_run(StraySearch *search, const RunSearch *self, BlockRun run);
