/* Joins the API changes of a history's commits, so that each old element leads straight to its last
 * successor. */
#pragma once

#include "base/table.h"
#include "detect/api/api_change.h"

typedef struct ClassLife ClassLife;
typedef struct MemberLife MemberLife;

/* Set `arena`; the rest starts zeroed. */
typedef struct Succession {
    Arena *arena;
    LIST(ClassLife *) classes; /* in the order of their first change */
    LIST(MemberLife *) members;
    Table classes_by_first, classes_by_last, members_by_first, members_by_last;
} Succession;

/* The changes of one commit. Commits must come in the order of their history. */
void succession_add(Succession *self, ApiChangeList changes);
/* Takes back a class's rename or move, on seeing that its first name is in use again. */
void succession_notice_class(Succession *self, const char *name);

/* Each element that has a living successor, under the first name that it had. A member's change names classes
 * as they were at first on both its sides, since a recipe changes the classes last. */
ApiChangeList succession_result(const Succession *self);
