/* What an annotation means. A type has one form however it is written, so `Optional[List[int]]` is
 * `list[int]|None`. */
#pragma once

#include "model/name_rules.h"

const ResolvedType *python_written_type(Resolver *self, Scope scope, const char *text);
