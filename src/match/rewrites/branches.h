/* Follows the code under an `if` to the other side, to see whether a rewritten test still governs it. */
#pragma once

#include "match/pairs/edit.h"

/* Two `if`s with opposite tests do the same only if code went from the one's first branch to the other's
 * second. Where no code can be followed, both must have two branches. True unless both are `if`s. */
bool exchanges_branches(const MemberEdit *edit, const ChangedStatement *old, const ChangedStatement *new);
/* Whether code in the first branch of `whole` is subject to `part` on the other side. `part` has some of its
 * tests in the same sense if `alike`, and some negated if `opposite`. True where no code can be followed. */
bool governs_code(const MemberEdit *edit, const ChangedStatement *whole, const ChangedStatement *part,
                  bool alike, bool opposite);
