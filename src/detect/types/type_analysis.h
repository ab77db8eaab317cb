/* How declared types changed in one commit, and how calls were rewritten. */
#pragma once

#include "detect/findings/detector.h"
#include "detect/types/results.h"

typedef struct TypeResults {
    TypeChangeList changes;
    InvocationMappingList mappings;
    const char *stopped_in; /* NULL, or the path of the file in which it had taken `work` steps */
} TypeResults;

/* Runs after the detectors, whose retypings it reads. The lists come from `arena`. */
TypeResults analyse_types(Arena *arena, Detector *detector, uint64_t work);
