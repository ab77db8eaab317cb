/* What a name means, in terms that can be compared between the two sides. */
#pragma once

#include "check/project.h"

/* Where a name is written. */
typedef struct NameSite {
    Project *project;
    Side side;
    const Member *member;
} NameSite;

typedef struct Referent {
    Name name;            /* its last part */
    uint64_t target;      /* the identity of what the project declares, or of several overloads; else 0 */
    const Type *type;     /* if that is a type */
    const Member *member; /* if that is one member */
    HashList origins;     /* without a target: the keys of the packages or types that it may come from */
    uint64_t rename;      /* the rename_key of the member that it means or may mean; else 0 */
    Unit *lone;           /* a member that it may mean, and that only this side has */
    bool steady;          /* it is a field that nothing assigns while the code here runs */
    bool open;            /* the receiver's type is unknown */
    bool suspect;         /* it is open, and may well mean a member that lost this name */
    bool implicit;        /* it is or may be a member of `this`, with no receiver written */
} Referent;

/* A value's type, as far as it is known. */
typedef struct ValueType {
    const char *name; /* simple and erased, as in "int[]" or "List"; NULL if it is unknown */
    const Type *type; /* if the project declares it, or its elements' type */
} ValueType;

typedef struct Resolved {
    Referent referent; /* of a name, field access, call or method reference that means no local */
    ValueType value;
    bool is_type;      /* the node names a type */
    bool own_receiver; /* its receiver is `this` or a type, and so adds nothing to the meaning */
} Resolved;

typedef LIST(const Member *) MemberList;

typedef struct Supertypes {
    TypeList types;         /* those in the project, at any distance, nearest first */
    const Type *superclass; /* if it is in the project */
    NameList outside;       /* the others' simple names */
} Supertypes;

/* type_names.c */

/* `parts` is a dotted name, written at `node`. */
Referent type_referent(NameSite site, const Node *node, NameList parts);
/* `text` is a type's canonical text, or NULL. */
ValueType written_type(NameSite site, const Node *node, const char *text);
const Supertypes *type_supertypes(Project *project, Side side, const Type *type);
/* The type that an import names, without its last `dropped` parts. */
Referent imported_type(Project *project, Side side, const SourceFile *file, const Import *import,
                       uint32_t dropped);
/* The origins of what the type holds. */
HashList origins_within(const Project *project, const Referent *type);

/* references.c */

/* Any expression of the site's member. */
const Resolved *resolve_node(NameSite site, const Node *node);
/* The NODE_CLASS_BODY that most nearly holds the node, or NULL. */
const Node *enclosing_body(const Node *node);
/* The project's methods that a method overrides or hides. */
MemberList overridden_methods(NameSite site);
bool referents_agree(const Referent *before, const Referent *after);

/* value_types.c */

/* Of an expression that is no name, field access or call. */
ValueType operation_type(NameSite site, const Node *node);
/* Of a method of the JDK that is known by its name alone. */
ValueType library_result_type(Name receiver, Name method);
bool type_is_primitive(const char *name);
/* The primitive that a wrapper class holds; else the name itself. */
const char *type_unboxed(const char *name);
