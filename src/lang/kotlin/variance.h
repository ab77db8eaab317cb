/* What binds Kotlin's users and is no part of a resolved type: variance, and the sort of a function type. */
#pragma once

#include "model/api.h"

/* `out` and `in` among a class's type parameters. */
void compare_declared_variance(ApiNoteList *out, Arena *arena, const Member *old, const Member *new);
/* The types of the parameters and the result, or of a property. `resolver` is that of `new`. */
void compare_written_types(ApiNoteList *out, Arena *arena, Resolver *resolver, const Member *old,
                           const Member *new, bool is_overridable);
