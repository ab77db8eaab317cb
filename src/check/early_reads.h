/* Whether code can tell when a field gets its value. A compile-time constant has it from the start; any other
 * field is null or zero until its initializer has run. */
#pragma once

#include "check/referent.h"

/* Of an expression in the site's member. */
bool is_compile_time_constant(NameSite site, const Node *value);

/* For the rest, the site's member is the field. */

bool is_constant_variable(NameSite field);
/* Whether code may use it before its initializer has run, or before the constructor if it has none. */
bool is_used_early(NameSite field);
bool is_named_by_static_block(const Type *type, const Member *field);
/* Whether code may tell if its initializer runs later or earlier. */
bool depends_on_its_place(NameSite field);
