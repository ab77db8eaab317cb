/* What an element was in a parent commit. */
#pragma once

#include "mine/life/target.h"

/* How much of a change is looked at. Each costs more than the one before, and most commits need the first. */
typedef enum Reach {
    REACH_BYTES,     /* no comparison: the file has the same code under the same name */
    REACH_NAMESAKES, /* compare the changed files that have the name of the element's file */
    REACH_ALL,
} Reach;

typedef struct Forebear {
    Sighting sighting; /* zeroed if there is none */
    unsigned edits;    /* with EDIT_INTRODUCED, the element was extracted from the sighting */
    const char *doubt; /* why one may have been missed; or NULL */
} Forebear;

typedef struct Inheritance {
    Miner *miner;
    Snapshot *snapshot[2]; /* the first is NULL for a root commit */
    Entry old_file;        /* at the element's path; or zeroed */
    const Sighting *element;
} Inheritance;

/* Only REACH_ALL proves that there is none, or that the element was extracted. */
bool forebear_find(Forebear *out, Arena *arena, const Inheritance *inheritance, Reach reach, Error *error);

/* Makes plain data in `arena` of what a comparison did to a member or a class, which has versions on each
 * side. Returns NULL on failure. */
typedef struct UnitViewer {
    const void *(*view)(Arena *arena, Comparison *comparison, const MemberList versions[2],
                        const void *options, Error *error);
    const void *options;
} UnitViewer;

bool inheritance_view(const void **out, Arena *arena, const Inheritance *inheritance,
                      const UnitViewer *viewer, Error *error);
