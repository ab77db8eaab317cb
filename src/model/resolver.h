/* What the names in one snapshot mean, without a build. A resolver reads a file only when a name leads to it,
 * and never guesses: where a declaration is out of sight, the answer lists where it may be.
 *
 * Any thread may ask, and no answer depends on what was asked before. Answers live as long as the resolver.
 * Each question goes to the NameRules of the language that the name is written in. */
#pragma once

#include "model/reader.h"

typedef struct Resolver Resolver;

typedef LIST(const Member *) MemberList;

/* Costs nothing until it is asked. `known` are files of the snapshot that the caller has read already:
 * answers point into those, and not into copies. With no snapshot they are all that there is. `files` must
 * outlive the resolver, and gets a note for each file that a name leads to and that cannot be read. */
Resolver *resolver_new(FileSet *files, Snapshot *snapshot, const SourceFile *const *known, uint32_t count);
void resolver_free(Resolver *self);

/* Where a name is written. */
typedef struct Scope {
    const Member *member;
    /* In the member's syntax. NULL leaves out what the member itself declares, so that a type's header then
     * stands for the type's body. */
    const Node *node;
} Scope;

/* Types */

typedef enum Provenance {
    FROM_NOWHERE,  /* not known: see Meaning.origins */
    FROM_LANGUAGE, /* a primitive */
    FROM_TYPE_VARIABLE,
    FROM_PROJECT,
    FROM_PLATFORM,  /* the standard library, whose types are known, but not their members */
    FROM_ELSEWHERE, /* its qualified name is known, but not its declaration */
} Provenance;

typedef enum NameOriginKind {
    ORIGIN_HOLDER,    /* the type that is written before it */
    ORIGIN_LIBRARY,   /* a wildcard import of a package that neither the project nor the platform has */
    ORIGIN_IMPORT,    /* any other wildcard import that may bring more than is in sight */
    ORIGIN_PLATFORM,  /* the platform, but only in its later versions */
    ORIGIN_SUPERTYPE, /* a supertype that is out of sight, or one of its own */
    ORIGIN_PACKAGE,   /* the file's own package, as for generated code */
} NameOriginKind;

/* One thing that a name may mean. */
typedef struct NameOrigin {
    NameOriginKind kind;
    Name qualified;
    const Type *holder; /* the project's type whose name `qualified` starts with, or NULL */
} NameOrigin;

typedef LIST(NameOrigin) NameOriginList;

typedef struct Meaning {
    Provenance provenance;
    Name qualified;   /* FROM_NOWHERE: as written */
    const Type *type; /* FROM_PROJECT, unless it is a local type */
    /* Of a type variable or a local type, and else 0. Type variables in the same position have equal places,
     * whatever their names. */
    uint64_t place;
    NameOriginList
        origins; /* FROM_NOWHERE: what it may mean. FROM_ELSEWHERE: the project's type that holds it. */
} Meaning;

typedef LIST(Meaning) MeaningList;

/* Whether its declaration is known, and so its supertypes. */
static inline bool meaning_is_in_sight(const Meaning *self)
{
    return self->type || self->provenance == FROM_PLATFORM;
}

/* `name` is simple or dotted, without type arguments or brackets. */
Meaning resolve_name(Resolver *self, Scope scope, const char *name);
/* Where several source folders declare the name, the one nearest to `from` is meant. */
Meaning resolve_qualified(Resolver *self, const SourceFile *from, const char *qualified);
/* The type that an import names, or whose members it brings in. */
Meaning resolve_import(Resolver *self, const SourceFile *file, const Import *import);
/* Whether a folder of the project holds sources of the package. */
bool resolver_has_package(Resolver *self, const SourceFile *from, const char *package);
Meaning meaning_of_type(const Type *type);
/* "Entry" for "java.util.Map.Entry". */
const char *meaning_simple_name(const Meaning *self);

typedef enum TypeShape {
    SHAPE_PRIMITIVE, /* with void */
    SHAPE_SIMPLE,
    SHAPE_PARAMETERIZED,
    SHAPE_ARRAY,
    SHAPE_WILDCARD,
    SHAPE_UNION,
    SHAPE_INTERSECTION,
} TypeShape;

/* A written type taken apart, with every name in it resolved. */
typedef struct ResolvedType {
    TypeShape shape;
    /* What it goes by: a generic type's raw type, an array's element, a wildcard's bound, the first of
     * several alternatives. A bare `?` is a type variable. */
    Meaning raw;
    LIST(const struct ResolvedType *) parts; /* type arguments, an element, a bound, or alternatives */
    uint32_t dimensions;                     /* varargs count as one */
    bool is_varargs;
    bool is_nullable;    /* `String?` */
    bool is_annotation;  /* it is written as in Python: `list[str]|None` */
    bool is_lower_bound; /* `? super` */
} ResolvedType;

/* `text` is canonical, as in Variable.type. */
const ResolvedType *resolve_type(Resolver *self, Scope scope, const char *text);

/* Inheritance */

typedef struct Supertypes {
    MeaningList all;    /* at any distance, nearest first, without the root of all classes */
    uint32_t direct;    /* how many of `all` it extends or implements itself */
    Meaning superclass; /* the written one; zeroed if there is none */
} Supertypes;

/* `from` is where the type was named. A type that is out of sight has none that are known. */
const Supertypes *resolve_supertypes(Resolver *self, const SourceFile *from, Meaning type);

static inline const Supertypes *type_supertypes(Resolver *self, const Type *type)
{
    return resolve_supertypes(self, type->file, meaning_of_type(type));
}

/* The methods and fields of that name, or all if it is no name, that the type declares or inherits from the
 * project's types, nearest first. What is overridden or hidden is left out. */
MemberList resolve_members(Resolver *self, const Type *type, Name name);
/* The project's methods that a method overrides or hides. */
MemberList resolve_overridden(Resolver *self, const Member *method);
/* The project's field that a bare name means in the type's body, or NULL. */
const Member *resolve_field(Resolver *self, const Type *type, Name name);

/* Expressions */

/* A value's type without its arguments. */
typedef struct ValueType {
    /* Simple, as in "int[]" or "List". NULL if the type is unknown, a type variable or a local type. */
    const char *name;
    const char *primitive; /* the primitive that it is or wraps, or NULL */
    Meaning element;       /* the type, or an array's innermost elements' */
    uint32_t dimensions;
    bool assumed; /* only a method's name suggests it, as `longValue` suggests `long` */
} ValueType;

typedef LIST(ValueType) ValueTypeList;

static inline bool value_is_primitive(const ValueType *self)
{
    return self->primitive && self->element.provenance == FROM_LANGUAGE;
}

/* What an answer may leave out, since it was not asked for. Each leaves out the earlier ones too. */
typedef enum Omitted {
    OMITS_NOTHING,
    OMITS_VALUE,   /* of a call or a field */
    OMITS_MEMBERS, /* and all else but `holder` */
} Omitted;

typedef struct Resolved {
    ValueType value;
    bool is_type; /* it names the type `value.element` */
    Omitted omits : 8;

    /* The rest is for a call, a `new`, a method reference, a field access, or a name that is no local's. */

    /* The declaration that it means, or the overloads that the arguments' types do not tell apart. The
     * declaring type is then the member's owner, and resolve_signature has the rest. */
    MemberList members;
    /* The type that has the member, by declaring or inheriting it: the receiver's, the one created, or the
     * one that a bare name is found in or imported from. FROM_NOWHERE if that is not known. */
    Meaning holder;
    MeaningList origins; /* the types, named or imported, whose static member it may be instead */
    bool inherited;      /* with no members: its object may have it from a type that is out of sight */
    bool constructs;     /* it calls a constructor */
    bool in_local_class; /* an anonymous or local class declares it, and so it is no Member */
    bool open;           /* the receiver's type is unknown */
    bool implicit;       /* it is or may be a member of `this` */
    bool own_receiver;   /* its receiver is `this` or a type, and so adds nothing to the meaning */
} Resolved;

/* Any expression of `scope.member`, or a NODE_VARIABLE or NODE_TYPE for its type. */
const Resolved *resolve_node(Resolver *self, Scope scope);
/* The same, but the `value` of a call or a field may be left unknown. That spares reading its type's file. */
const Resolved *resolve_target(Resolver *self, Scope scope);
/* Just its `holder`, for which no overload need be chosen. */
Meaning resolve_holder(Resolver *self, Scope scope);
/* The types of a method's or constructor's parameters. */
ValueTypeList resolve_signature(Resolver *self, const Member *member);
/* Whether a use could mean the member, by its name and its number of arguments alone. */
bool use_may_mean(Scope use, const Member *member);
