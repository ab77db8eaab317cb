/* Puts a helper's result in the place of its call, to see whether that gives the other side's statement. */
#pragma once

#include "match/helpers/helper_calls.h"

/* Whether `source` lies between the partners of the paired statements that are nearest to `site`. */
bool is_at_site(const Mapping *host, Side site_side, const Statement *site, const Statement *source);
/* From 0 to 100: how much of the difference between the call's statement and the other side it removes. */
int inlining_gain(Aligner *aligner, const Mapping *host, const HelperCall *call);
