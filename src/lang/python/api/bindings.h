/* The names that a module or a class binds otherwise than by a plain definition or assignment. */
#pragma once

#include "model/api.h"

typedef struct GuardedName {
    Name name;
    const Member *initializer;
    const Declaration *function; /* NULL for a variable or a class */
} GuardedName;

typedef LIST(GuardedName) GuardedNameList;

/* The public names that a module defines under an `if` or a `try`, or assigns several at a time. With a
 * `name`, only that one. */
GuardedNameList guarded_names(Arena *arena, const Type *module, const char *name);
/* For `old = new`: the function beside it, or the header of the module's class, that `new` is. Else NULL. */
const Member *assigned_alias_target(const Member *field);
/* The function of the project that a variable is set to, as in `total = cart.total`; or NULL. */
const Member *assigned_function(Resolver *resolver, const Member *field);
