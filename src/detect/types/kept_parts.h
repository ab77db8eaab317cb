/* What two expressions have in common. An alignment keeps order and nesting, but a rewrite may not: in
 * `assertEquals(3, total)` and `assertThat(total).isEqualTo(3)`, both operands moved. */
#pragma once

#include "detect/types/differ.h"

/* Code that both sides have. Its two terms are the same, or differ only by rewrites of their own. */
typedef struct KeptPart {
    const Term *term[2];
} KeptPart;

typedef LIST(KeptPart) KeptPartList;

/* The largest parts that are kept; none overlaps another. One may be all of `a` or all of `b`. */
KeptPartList kept_parts(const Differ *self, const Term *a, const Term *b);
/* The part that is that term of that side, or NULL. */
const KeptPart *kept_part_at(KeptPartList kept, Side side, const Term *term);
/* Whether `b` is what became of `a`. NULL is kept as NULL. */
bool is_kept_as(KeptPartList kept, const Term *a, const Term *b);
/* Whether kept code, other than a number or the like, has only one of its ends in the two subtrees. */
bool kept_code_crosses(KeptPartList kept, const Term *a, const Term *b);
