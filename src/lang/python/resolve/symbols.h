/* What a name stands for in a module, a class or an import. */
#pragma once

#include "model/name_rules.h"

/* Zeroed if the name is not known. */
typedef struct PythonSymbol {
    const Type *type;   /* a class or a module of the project */
    MemberList members; /* or functions and variables of it */
    const char *path; /* or what the project does not declare, as in "os.path"; for a package, its path too */
} PythonSymbol;

/* A name at the top level of the file, or a built-in one. */
PythonSymbol symbol_in_file(Resolver *self, const SourceFile *file, Name name);
/* The same for a dotted name, which may also start in the body of a class around `owner`. */
PythonSymbol symbol_named(Resolver *self, const Type *owner, const char *dotted);
/* What an import of that path in `from` gives. */
PythonSymbol symbol_at_path(Resolver *self, const SourceFile *from, const char *path);
/* What follows a dot. A class's inherited members are left out. */
PythonSymbol symbol_within(Resolver *self, const SourceFile *from, PythonSymbol holder, Name name);
Meaning symbol_meaning(PythonSymbol symbol, const char *written);
/* Those that the type itself declares, or all if it is no name. */
MemberList own_members(Resolver *self, const Type *type, Name name);
