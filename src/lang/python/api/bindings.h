/* The names that a module or a class binds otherwise than by a plain definition or assignment. */
#pragma once

#include "lang/python/resolve/symbols.h"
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
/* What a variable is set to, as in `total = cart.total`. */
PythonSymbol assigned_symbol(Resolver *resolver, const Member *field);
/* Whether it binds a name of the module once that is imported, unlike one in a function. */
bool import_binds_globally(const SourceFile *file, const Import *import);
