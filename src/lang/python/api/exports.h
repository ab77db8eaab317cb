/* The names that a module or a class offers for what is declared under another name, or elsewhere. */
#pragma once

#include "model/api.h"

/* Whether the import is meant for the module's users: `__all__` lists its name, or an `__init__.py` takes it
 * from within its own package. */
bool is_reexport(const SourceFile *file, const Import *import);
/* A class is given by its header. With a `name`, others may be left out. */
ApiAliasList python_aliases_in(Arena *arena, Resolver *resolver, const Type *owner, const char *name);
/* Those of the file's module. */
ApiAliasList python_aliases(Arena *arena, Resolver *resolver, const SourceFile *file);
ApiBinding python_binding(Resolver *resolver, const SourceFile *file, const char *dotted);
