/* A member as written, shared by every file version that holds the same bytes in the same kind of
 * container. It knows nothing of its surroundings, and lives in its cache entry's arena. */
#pragma once

#include "model/node.h"

typedef enum Modifier {
    MOD_PUBLIC = 1 << 0,
    MOD_PROTECTED = 1 << 1,
    MOD_PRIVATE = 1 << 2,
    MOD_ABSTRACT = 1 << 3,
    MOD_STATIC = 1 << 4,
    MOD_FINAL = 1 << 5,
    MOD_SYNCHRONIZED = 1 << 6,
    MOD_VOLATILE = 1 << 7,
    MOD_TRANSIENT = 1 << 8,
    MOD_NATIVE = 1 << 9,
    MOD_STRICTFP = 1 << 10,
    MOD_DEFAULT = 1 << 11,
    MOD_SEALED = 1 << 12,
    MOD_NON_SEALED = 1 << 13,
    MOD_ACCESS = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE,
} Modifier;

typedef enum VariableKind {
    VARIABLE_LOCAL,     /* under NODE_LOCALS, or a resource */
    VARIABLE_BOUND,     /* of a for-each loop, a catch clause or a pattern */
    VARIABLE_LAMBDA,    /* a lambda's parameter */
    VARIABLE_PARAMETER, /* of a method or constructor */
    VARIABLE_FIELD,     /* also an enum constant, a record component, and a field of a class body */
} VariableKind;

struct Variable {
    Name name;
    /* Canonical, with brackets that follow the name: "int[]" for `int a[]`, "String..." for varargs.
     * No name where none is written. */
    Name type;
    const Node *type_node;   /* NULL where no type is written */
    const Node *node;        /* its NODE_VARIABLE */
    const Node *initializer; /* or NULL */
    const Node *scope;       /* the smallest node that holds every possible use */
    NodeList annotations;
    NodeList uses;      /* the NODE_NAMEs that mean it, in source order; empty for a field */
    unsigned modifiers; /* Modifier bits as written */
    VariableKind kind;
};

typedef LIST(const Variable *) VariableList;

typedef enum MemberKind {
    MEMBER_METHOD, /* also an annotation's element */
    MEMBER_CONSTRUCTOR,
    MEMBER_INITIALIZER,
    MEMBER_FIELD, /* also a record's component */
    MEMBER_ENUM_CONSTANT,
    MEMBER_TYPE_HEADER, /* a type's declaration up to its opening brace */
} MemberKind;

struct Declaration {
    MemberKind kind;
    Name name;
    /* NODE_DECLARATION; for a field, the NODE_LOCALS that it may share with others, and for a record's
     * component its NODE_VARIABLE. */
    const Node *node;
    const Token *name_token; /* the first token of an initializer */
    unsigned modifiers;      /* Modifier bits as written; implied ones are left out */
    NodeList annotations;
    NameList type_parameters; /* their names */
    Name type;                /* a method's result or a field's type, canonical; else no name */
    const Node *type_node;
    VariableList parameters;
    NodeList thrown;
    const Node *superclass; /* NODE_TYPE, of a class header that names one */
    NodeList interfaces;    /* implemented, or extended by an interface */
    /* A block, or a field's initializer. An enum constant's is a NODE_NEW with no TYPE, where it has
     * arguments or a class body. NULL if there is none. */
    const Node *body;
    const Variable *field;  /* for a field or an enum constant */
    VariableList variables; /* all that `body` declares, at any depth, in source order */
    /* It holds a syntax error: absence proves nothing. Its initializer, or the one statement of its body,
     * is then NODE_OPAQUE. If the error is in the header, it has a name, modifiers, tokens and no more. */
    bool has_error;
    const char *limit; /* NULL, or the option whose limit left some of it NODE_OPAQUE */
};

typedef LIST(Declaration *) DeclarationList;
