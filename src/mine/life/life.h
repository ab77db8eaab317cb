/* The commits that changed one class, method or field. The walk goes back from a commit as `git log` does: at
 * a merge it follows the first parent that has the element unchanged, and else every parent that has it. */
#pragma once

#include "mine/life/forebear.h"

typedef struct LifeEvent {
    Commit commit;
    unsigned edits;
    Sighting element; /* after the commit, or with EDIT_REMOVED before it */
    Sighting earlier; /* before it, or with EDIT_INTRODUCED what it was extracted from; or zeroed */
    const void *view; /* what the viewer made, or NULL */
} LifeEvent;

typedef struct Life {
    LIST(LifeEvent) events; /* newest first */
    TextList gaps;          /* why older commits may be missing */
} Life;

typedef struct LifeRequest {
    Miner *miner;
    ContentId start;
    Sighting element;
    bool follows_origin; /* go on into the method that it was extracted from */
    UnitViewer viewer;   /* or zeroed */
} LifeRequest;

bool life_trace(Life *out, Arena *arena, const LifeRequest *request, Error *error);
