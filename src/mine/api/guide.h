/* What became of the public API between two releases. The two alone decide what is gone, changed or new; the
 * commits between them tell which new element succeeds an old one. docs/api.md has the rules. */
#pragma once

#include "detect/api/api_change.h"
#include "mine/api/difference.h"
#include "mine/follow/follow.h"

typedef struct GuideElement {
    ApiElement element;
    const char *class_title; /* what users call its class */
    const char *type;        /* of a field, or a method's result; else NULL */
    const char *path;        /* NULL for a method that is inherited from outside the project */
    uint32_t line;
    bool is_module, is_alias;
} GuideElement;

typedef struct GuideEntry {
    ApiChangeKind kind;
    const GuideElement *side[2]; /* one is NULL where it is new, or no longer declared */
    const char *heading;         /* the class that it is listed under, by its old title if it has one */
    const char *class_now;       /* its new qualified name */
    ApiDifference difference;
    IdList commits;
    uint32_t serial;
} GuideEntry;

typedef LIST(GuideEntry) GuideEntryList;

/* Plain data. */
typedef struct Guide {
    GuideEntryList entries; /* by heading: the class, its old members, then its new ones */
    uint32_t counts[API_CHANGE_KIND_COUNT];
    uint32_t breaking, uncertain;
    NoteList unread;   /* changed files that are left out, so that breaks may be missing */
    TextList warnings; /* where successors and commits may be */
} Guide;

bool guide_make(Guide *out, Arena *arena, const RouteRequest *request, Error *error);
