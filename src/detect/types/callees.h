/* What the code of a called method says of a rewrite: `closeQuietly(in)` may be what `in.close()` became. */
#pragma once

#include "detect/types/differ.h"

/* The declaration of the project's method that the term calls; NULL if that is not certain. */
const Declaration *callee_of(const Differ *self, Side side, const Term *term);
/* How many more of the calls of `other` the callee makes than not. Those that `call` has too do not count. */
int calls_made(const Differ *self, const Declaration *callee, const Term *call, const Term *other);
/* Whether `term` calls a short method of the project that makes most of the calls of `other`. */
bool delegates(const Differ *self, Side side, const Term *term, const Term *other);
