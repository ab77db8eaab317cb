/* The refactorings of one comparison, each tied to the code that it is about, for views that show both.
 *
 *     Detection *detection = detect_refactorings(comparison);
 *     FindingRefList why = findings_of_pair(arena, detection, placed_pair);
 *
 * A detection lies in its comparison's arena and ends with it. For data that outlives both, see
 * detect/analysis.h. The first query builds an index, so a detection belongs to one thread. */
#pragma once

#include "detect/findings/anchor.h"
#include "match/clues/rulings.h"
#include "match/comparison.h"

typedef struct Detection {
    Comparison *comparison;
    FindingRefList findings; /* by type, then by description, as reports list them */
    RulingList rulings;      /* that their grounds refer to */

    struct Detector *detector;
    struct FindingIndex *index;
} Detection;

Detection *detect_refactorings(Comparison *comparison);

/* Each query lists a finding once, in the order of `findings`. */

/* What explains a pair of statements: the findings about either of them or a part of it, and the renames of
 * methods, fields and classes whose old name gives way to the new one in it. */
FindingRefList findings_of_pair(Arena *arena, Detection *self, const PlacedPair *pair);
/* The findings about a member or anything in it. For a class, pass its type's `header`. */
FindingRefList findings_of_member(Arena *arena, Detection *self, const Member *member);

/* The anchors, as `const Anchor *`, whose nodes have the same node_holder as this one. */
PointerList anchors_at(Detection *self, const Member *member, const Node *node);
/* The nearest statement or declaration that is or holds the node. */
const Node *node_holder(const Node *node);
