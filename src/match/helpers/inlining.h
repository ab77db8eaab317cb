/* Puts a helper's result in the place of its call, to see whether that gives the other side's statement. */
#pragma once

#include "match/helpers/helper_calls.h"

/* From 0 to 100: how much of the difference between the call's statement and the other side it removes. The
 * statement's other calls, among `all`, are put back both with it and without. */
int inlining_gain(Aligner *aligner, const Mapping *host, const HelperCall *call, HelperCallList all);
