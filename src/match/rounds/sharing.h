/* Shares work that spends no budget among the comparison's threads, even while other work runs beside it. */
#pragma once

#include "match/pairs/pairs.h"

/* What one thread may write to. */
typedef struct TaskShare {
    Arena *result, *scratch;
    Table memo; /* empty at first */
} TaskShare;

typedef void SharedTask(TaskShare *share, void *context, uint32_t index);

/* The calling thread uses the two arenas, and at the end they take over what the others have made. */
void share_tasks(const Comparison *comparison, Arena *result, Arena *scratch, uint32_t count,
                 SharedTask *task, void *context);
