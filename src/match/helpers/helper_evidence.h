/* Weighs whether a helper holds code that a member has on the other side. */
#pragma once

#include "match/helpers/helper_mapping.h"

/* False where it is plain without a mapping that it is none. */
bool may_be_helper(const HelperSearch *self, const HelperCall *call);
/* CONVINCING or more if the helper holds the source's code. */
int score_helper(const HelperSearch *self, const HelperCall *call, const Mapping *mapping);
