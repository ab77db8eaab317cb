/* Whether the calls of one signature fit another. */
#pragma once

#include "model/api.h"

bool python_accepts_calls_of(const ApiElement *now, const ApiElement *old);
