/* What a report says of one change. It is plain data in the caller's arena, with no pointer into the
 * comparison or the reader, so it can outlive both and cross threads. */
#pragma once

#include "base/limits.h"
#include "detect/api/api_change.h"
#include "detect/confidence/explanation.h"
#include "detect/detection.h"
#include "detect/footprint.h"
#include "detect/types/results.h"
#include "model/dependencies.h"
#include "model/reader.h"
#include "source/snapshot.h"

/* Source files. A renamed file is a removed and an added one whose main types are paired. */
typedef struct FileCounts {
    uint32_t added, removed, renamed, modified;
    const char *language; /* the one that they are all in; or NULL */
} FileCounts;

/* Makes something more of a change while its comparison is alive: plain data in `arena`, or NULL on failure.
 */
typedef struct ChangeViewer {
    const void *(*view)(Arena *arena, Detection *detection, const void *options, Error *error);
    const void *options;
} ChangeViewer;

typedef struct AnalysisOptions {
    Limits limits;
    unsigned threads;       /* see CompareOptions */
    bool refactorings_only; /* for formats that hold nothing else */
    Meter *meter;           /* see CompareOptions */
    bool explain;           /* for analyse_change */
    bool is_backwards;      /* for analyse_change: the next change is likely to be an earlier one */
    ChangeViewer viewer;    /* for analyse_change; or zeroed */
} AnalysisOptions;

typedef struct Analysis {
    FileCounts files;
    Footprint footprint;
    FindingList refactorings;
    TypeChangeList type_changes;
    InvocationMappingList invocation_mappings;
    ApiChangeList api_changes;
    DependencyChanges dependencies;
    const Explanation *explanation; /* or NULL */
    NoteList notes;                 /* any note makes the commit partial */
    const void *view;               /* what the viewer made, or NULL */
} Analysis;

/* It knows of no renamed ones. */
FileCounts count_changed_files(const Change *change);
/* Detects the refactorings and all the rest, on the comparison's threads. */
Detection *analyse_comparison(Analysis *out, Arena *arena, Comparison *comparison,
                              const AnalysisOptions *options);
/* The same from a comparison that is made and freed here. Returns false if a file cannot be read, or the
 * meter is passed. */
bool analyse_change(Analysis *out, Arena *arena, SourceReader *reader, const Change *change,
                    const AnalysisOptions *options, Error *error);
