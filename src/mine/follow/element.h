/* Follows one class, method or field through one comparison, forwards or backwards.
 *
 *     const ElementId id = element_id(member);             // plain data: keep it from commit to commit
 *     const Member *same = element_in_file(parents_file, id);
 *     if (!same)                                           // only now is a comparison needed
 *         counterparts = element_counterparts(arena, comparison, AFTER, member_in_the_comparison);
 *
 * A class is given by its type's header. */
#pragma once

#include "match/comparison.h"

/* What tells an element from the others in its file, as it is written. */
typedef struct ElementId {
    uint64_t owner; /* the qualified name of the class that it is, or that declares it */
    uint64_t name;  /* with its kind */
    uint64_t parameters;
} ElementId;

ElementId element_id(const Member *member);
/* What it would be if that class declared the member. */
ElementId element_id_in(const Type *owner, const Member *member);
/* NULL if the file does not have it. Only members of that name are parsed. */
const Member *element_in_file(const SourceFile *file, ElementId id);

typedef enum Kindred {
    KINDRED_SAME,      /* edited, renamed or moved, or none of these */
    KINDRED_GROUPED,   /* one of the two was split into several, or merged from several */
    KINDRED_RECAST,    /* one is a static field, and the other the enum constant that took its place */
    KINDRED_RELOCATED, /* the element was extracted from the other, or inlined into it */
    KINDRED_FORWARDED, /* it was deprecated, only passed its work on to the other, and is removed */
} Kindred;

typedef struct Counterpart {
    const Member *member; /* on the other side; for KINDRED_FORWARDED perhaps in an unchanged file */
    Kindred kindred;
    const UnitPair
        *pair; /* that has the statements of the two; NULL for a class, or if recast or forwarded */
} Counterpart;

typedef LIST(Counterpart) CounterpartList;

/* What a member of one of `comparison->files[side]` is on the other side, the likeliest first. It has several
 * where it was pulled up, pushed down, split or merged, and none where it was added or removed. */
CounterpartList element_counterparts(Arena *arena, const Comparison *comparison, Side side,
                                     const Member *member);
