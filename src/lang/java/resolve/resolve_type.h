/* A written type taken apart, with every name in it resolved. */
#pragma once

#include "lang/java/resolve/resolve.h"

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
