/* Whether a written type of one release is the same as one of the other, or can stand in for it. */
#pragma once

#include "match/comparison.h"
#include "mine/api/difference.h"

typedef struct TypeMatch {
    const ReleasePair *releases;
    const Member *member[2]; /* where the types are written */
    bool follows_renames;    /* a renamed class is the same type */
    bool keeps_variables;    /* users bind the type variables of the class alike on both sides */
} TypeMatch;

TypeMatch type_match_of(const ReleasePair *releases, const Member *old, const Member *new,
                        bool follows_renames);
bool types_match(const TypeMatch *self, const ResolvedType *old, const ResolvedType *new);
/* Their classes are the same, or one is a type variable. */
bool raw_types_match(const TypeMatch *self, const ResolvedType *old, const ResolvedType *new);
/* Whether a value of the type on the side `giver` fits the other, where their erasures are equal. The old
 * release gives a parameter's value, and the new one a result's. */
bool is_compatible(const TypeMatch *self, Side giver, const ResolvedType *old, const ResolvedType *new);

static inline bool is_type_variable(const ResolvedType *type)
{
    return type->raw.provenance == FROM_TYPE_VARIABLE;
}
