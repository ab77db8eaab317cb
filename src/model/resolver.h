/* What the type names in one snapshot mean, without a build. Names are resolved on demand, in Java's scope
 * order: type variables and local types, member types (inherited ones too), single imports, the package,
 * then wildcard imports and java.lang. A resolver is valid until its file set is freed. */
#pragma once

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
    const Type *type;          /* FROM_PROJECT, unless it is a local type */
    const struct JdkType *jdk; /* FROM_JDK */
    bool guessed;              /* Java's rules did not lead to it, as a declaration was out of sight */
} Meaning;

typedef LIST(Meaning) MeaningList;

/* Costs nothing until it is asked. Answers point into the `known` files, and not into copies of them. */
Resolver *resolver_new(FileSet *set, Snapshot *snapshot, const SourceFile *const *known, uint32_t count);
void resolver_free(Resolver *self);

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

/* The class on which a NODE_CALL in `member` is made, or that a NODE_NEW creates. It is FROM_NOWHERE unless
 * declarations in the project tell. */
Meaning resolve_receiver(Resolver *self, const Member *member, const Node *call);

typedef enum TypeShape {
    SHAPE_PRIMITIVE, /* with void */
    SHAPE_SIMPLE,
    SHAPE_PARAMETERIZED,
    SHAPE_ARRAY,
    SHAPE_WILDCARD,
    SHAPE_UNION,
    SHAPE_INTERSECTION,
} TypeShape;

typedef struct ResolvedType {
    TypeShape shape;
    const char *text; /* in full, with qualified names: "java.util.List<a.Item>[]" */
    /* What it goes by: a generic type's raw type, an array's element, a wildcard's bound, the first of
     * several alternatives. A bare `?` is a type variable. */
    Meaning raw;
    LIST(const struct ResolvedType *) parts; /* type arguments, an element, a bound, or alternatives */
    uint32_t dimensions;
    bool is_varargs;
    bool is_lower_bound; /* `? super` */
    bool guessed;        /* any of its names was */
} ResolvedType;

/* `text` is canonical, as in Variable.type. */
const ResolvedType *resolve_type(Resolver *self, Scope scope, const char *text);
/* They may come from different snapshots. A name that could not be resolved equals any that ends in it. */
bool resolved_types_equal(const ResolvedType *a, const ResolvedType *b);
/* Whether two written types differ at most in how their names are qualified. It resolves nothing. */
bool types_spelled_alike(const char *a, const char *b);
