/* Java's implied modifiers and members, and the erasure that decides whether two methods are one. */
#pragma once

#include "model/api.h"
#include "model/language.h"

extern const ApiRules java_api;
