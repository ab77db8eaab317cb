/* OpenRewrite's steps for one change. docs/recipes.md gives the reasons for their options. */
#pragma once

#include "detect/api/api_change.h"

#include <glib.h>

/* The type of a parameter that is not known. */
#define ANY_TYPE "*"

/* NULL if steps can make the change without touching other code; else why they cannot. */
const char *steps_objection(const ApiChange *change);
/* Whether its steps leave the arguments as they are, though a parameter has another type. */
bool steps_leave_arguments(const ApiChange *change);

/* Gives the old element a name that nothing else has, and returns the change that then remains. Not for a
 * constructor. `serial` must differ from call to call. */
ApiChange write_parking_step(GString *out, Arena *arena, const ApiChange *change, uint32_t serial);
/* Whether the change takes several steps that could, on their way, take in a namesake's calls, or calls
 * that have their new arguments already. */
bool steps_need_parking(const ApiChange *change);
void write_steps(GString *out, Arena *arena, const ApiChange *change);
