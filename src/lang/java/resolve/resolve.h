/* What the type names in one snapshot mean, without a build. Names are resolved on demand, in Java's scope
 * order: type variables and local types, member types (inherited ones too), single imports, the package,
 * then wildcard imports and java.lang. A resolver is valid until its file set is freed. */
#pragma once

#include "lang/jvm/jdk.h"
#include "model/reader.h"

typedef struct Resolver Resolver;

/* Where a name is written. */
typedef struct Scope {
    const Member *member; /* a type's header stands for the type */
    const Node *node;     /* in the member's syntax; NULL leaves out what the member itself declares */
} Scope;

typedef enum Provenance {
    FROM_NOWHERE, /* unresolved: the name stays as written */
    FROM_LANGUAGE,
    FROM_TYPE_VARIABLE,
    FROM_PROJECT,
    FROM_JDK,
    FROM_ELSEWHERE, /* its qualified name is known, but not its declaration */
} Provenance;

typedef struct Meaning {
    Name qualified;
    Provenance provenance;
    const Type *type;   /* FROM_PROJECT, unless it is a local type */
    const JdkType *jdk; /* FROM_JDK */
    bool guessed;       /* Java's rules did not lead to it, as a declaration was out of sight */
} Meaning;

typedef LIST(Meaning) MeaningList;

/* Costs nothing until it is asked. */
Resolver *resolver_new(Arena *arena, FileSet *set, Snapshot *snapshot);

/* `name` is simple or dotted, without type arguments or brackets. */
Meaning resolve_name(Resolver *self, Scope scope, const char *name);
/* Where several source folders declare the name, the one nearest to `from` is meant. */
Meaning resolve_qualified(Resolver *self, const SourceFile *from, const char *qualified);
/* Its supertypes at any distance, nearest first, without Object. */
MeaningList resolve_ancestors(Resolver *self, Meaning type);
/* Whether a folder of the project holds sources of the package. */
bool resolver_has_package(Resolver *self, const char *package);
Meaning meaning_of_type(const Type *type);
Arena *resolver_arena(const Resolver *self);

/* resolve_receiver.c */

/* The class on which a NODE_CALL in `member` is made, or that a NODE_NEW creates. It is FROM_NOWHERE unless
 * declarations in the project tell. */
Meaning resolve_receiver(Resolver *self, const Member *member, const Node *call);
