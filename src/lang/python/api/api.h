/* A Python project's public API: the names that start with no underscore, in modules that start with none. */
#pragma once

#include "model/api.h"

extern const ApiRules python_api;
