/* What the paired statements say of the fields that were removed or added. */
#pragma once

#include "match/pairs/pairs.h"

/* Of one unpaired field. */
typedef struct FieldUse {
    uint32_t links;      /* its uses that have a counterpart */
    uint32_t statements; /* the paired statements that use it */
    UnitList heirs;      /* of an old field: each field, new or not, that took its place somewhere */
    UnitList opposite;   /* the unpaired fields across from it, in statements where it is the only one */
    const Unit *neighbours[2]; /* the nearest members above and below that stayed, as their new units */
    UnitList users;            /* see list_field_users */
    bool users_known;
} FieldUse;

typedef struct FieldUses {
    FieldUse *of[2];    /* by unit id */
    Table replaced;     /* by fields_key: an entry for each use of one that became a use of the other */
    Table opposite[2];  /* likewise, for each statement in which the field on that side was the only one */
    Table open[2];      /* the unpaired fields, by name */
    Table namesakes;    /* by two classes' ids: an entry for each name that one lost and the other gained */
    Table method_moves; /* likewise, for each method that moved, in whole or in part */
    Table rewordings;   /* by rewording_key: an entry for each candidate for which keeps_stem holds */
} FieldUses;

enum {
    MOST_NAMESAKES = 64
};

static inline uint64_t fields_key(const Unit *a, const Unit *b)
{
    return a->side == BEFORE ? rename_key(a->id, b->id) : rename_key(b->id, a->id);
}

bool is_open_field(const Unit *unit);
FieldUses field_uses(Comparison *self);
/* Fills the field's `users`: the changed members of its class, and of those nested in it, that name it. */
void list_field_users(Comparison *self, const FieldUses *uses, const Unit *field);
