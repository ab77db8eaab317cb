/* Refactorings that no single commit shows: a method that is copied in one and deleted in another, or that
 * comes back. The similarity join shortlists, and the statement matcher decides. */
#pragma once

#include "detect/findings/finding.h"
#include "mine/across/ledger.h"
#include "similar/join.h"

enum {
    ACROSS_THRESHOLD = 7000 /* for the joiner */
};

typedef struct AcrossSide {
    Location location;
    Subject subject;
    ContentId commit; /* whose files the location is in */
} AcrossSide;

typedef struct AcrossFinding {
    const char *type;
    const char *description;
    AcrossSide left, right;
    uint32_t similarity;
    IdList commits; /* the one that adds the new copy and any that removes the old, oldest first */
    int64_t time;   /* of the former */
} AcrossFinding;

typedef LIST(AcrossFinding) AcrossFindingList;

/* The type of that name that it can find, as it spells it; or NULL. Ignores case. */
const char *across_type_named(const char *name);
typedef struct AcrossMeans {
    Joiner *joiner;
    unsigned threads;
    uint64_t memory; /* bytes: see Limits */
} AcrossMeans;

/* In the order of the commits that add the copies. The findings point into `arena` and the ledger. Fails
 * if the joiner does, or if the ledger and the pairs of like methods take more than the memory. */
bool across_find(AcrossFindingList *out, Arena *arena, const Ledger *ledger, const AcrossMeans *means,
                 Error *error);
