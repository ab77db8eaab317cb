/* Paired code that would mislead as a rewrite: the one did not become the other. */
#pragma once

#include "detect/types/kept_parts.h"

/* Whether the code around two terms of the pair shows that the one did not become the other. */
bool is_no_rewrite(const Differ *self, const StatementPair *pair, const Term *const term[2],
                   KeptPartList kept);

/* Where `new Task() { run() { return f(x); } }.get()` became `execute(f(x))`, the inner statement is the one
 * that is paired, but `execute` took the place of the code around it. If so, sets `out` to the two wholes. */
bool find_replaced_wrapper(const Term *out[2], const Differ *self, const StatementPair *pair);
