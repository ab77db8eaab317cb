/* A rewritten call may be only a piece of a rewritten test, as `kind()` is where `isPlain()` became
 * `kind() == PLAIN`. */
#pragma once

#include "detect/types/differ.h"

/* Widens two terms of the pair to the tests that were rewritten with them, and says whether it did. */
bool widen_tests(const Term *term[2], const Differ *self, const StatementPair *pair);
