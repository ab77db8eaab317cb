/* Ties a finding to the code of the comparison in which it was found. */
#pragma once

#include "detect/findings/finding.h"
#include "match/pairs/pairs.h"

/* Code that a finding is about. Each of its locations has one. */
typedef struct Anchor {
    const Finding *finding;
    Side side;
    const Member *member; /* for a class, its header */
    const Node *node;
    bool declares; /* it stands for a class, a member or a variable, and not for a piece of code */
} Anchor;

typedef LIST(const Finding *) FindingRefList;
