/* What code outside the project sees of Kotlin's declarations. */
#pragma once

#include "model/api.h"

extern const ApiRules kotlin_api;
