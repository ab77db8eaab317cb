/* How declared types changed in one commit, and how calls were rewritten. */
#pragma once

#include "detect/findings/detector.h"
#include "detect/types/results.h"

typedef struct TypeResults {
    TypeChangeList changes;
    InvocationMappingList mappings;
    const char *stopped_in; /* NULL, or the path of the file in which it had taken `work` steps */
} TypeResults;

typedef struct TypeAnalysis TypeAnalysis;

/* Finds the edits and the invocation mappings. It only reads the comparison, so it may run beside the
 * detectors. The results come from `arena`. */
TypeAnalysis *type_analysis_begin(Arena *arena, Arena *scratch, const Comparison *comparison, uint64_t work);
/* Runs after the detectors, whose findings and retypings it reads. */
TypeResults type_analysis_finish(TypeAnalysis *self, const Detector *detector);
