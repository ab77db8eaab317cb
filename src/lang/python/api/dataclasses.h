/* The constructor that a dataclass, an attrs class or a named tuple gets from its fields. */
#pragma once

#include "model/api.h"

bool has_generated_constructor(const Type *type);
/* As ApiElement has them. */
TextList generated_parameters(Arena *arena, Resolver *resolver, const Type *type);
