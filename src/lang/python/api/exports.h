/* The names that a module offers though another module declares them. */
#pragma once

#include "model/api.h"

/* Whether the import is meant for the module's users: `__all__` lists its name, or an `__init__.py` takes it
 * from within its own package. */
bool is_reexport(const SourceFile *file, const Import *import);
/* A class is given by its header. */
ApiAliasList python_aliases(Arena *arena, Resolver *resolver, const SourceFile *file);
