/* A member as written, shared by every file version that holds the same bytes in the same kind of
 * container. It knows nothing of its surroundings, and lives in its cache entry's arena. */
#pragma once

#include "model/node.h"

/* What matching, detection or checking knows the meaning of. Each language has its own words for them. */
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
    MOD_SEALED = 1 << 11,
    MOD_LANGUAGES_OWN = 1 << 12, /* this bit and the higher ones are only ever compared */
    MOD_ACCESS = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE,
} Modifier;

/* What a member is for, as its language's keywords, annotations and customary names tell. */
typedef enum MemberTrait {
    TRAIT_OVERRIDE = 1 << 0,    /* it is marked as overriding */
    TRAIT_NO_RESULT = 1 << 1,   /* its written result stands for none */
    TRAIT_BOILERPLATE = 1 << 2, /* any class may have it, and it is alike wherever it is */
    TRAIT_TEST = 1 << 3,
    TRAIT_PARAMETERIZED_TEST = 1 << 4,
    TRAIT_FIXTURE = 1 << 5, /* it runs before or after tests */
    /* A property's getter or setter: a method under the property's name, which is used as a field is and
     * never called. What a property stores is a MEMBER_FIELD beside it. */
    TRAIT_PROPERTY = 1 << 6,
    TRAIT_IN_HEADER = 1 << 8, /* its class's header declares it, as it does a primary constructor */
    TRAIT_COMPANION = 1 << 9, /* of an object's header: the class around it has its members */
} MemberTrait;

/* How a parameter gets its value. */
typedef enum Passing {
    PASS_PLAIN,      /* by position or by name */
    PASS_REST,       /* it collects the remaining arguments; those after it can only be named */
    PASS_NAMED,      /* only by name */
    PASS_NAMED_REST, /* it collects the named arguments that no other takes */
} Passing;

typedef enum VariableKind {
    VARIABLE_LOCAL,     /* under NODE_LOCALS, or a resource */
    VARIABLE_BOUND,     /* of a for-each loop, a catch clause or a pattern */
    VARIABLE_LAMBDA,    /* a lambda's parameter */
    VARIABLE_PARAMETER, /* of a method or constructor */
    VARIABLE_FIELD,     /* also an enum constant, a record component, and a field of a class body */
} VariableKind;

struct Variable {
    Name name;
    /* In its language's one spelling, as "int[]" for `int a[]`. No name where none is written. */
    Name type;
    const Node *type_node;   /* NULL where no type is written */
    const Node *node;        /* its NODE_VARIABLE */
    const Node *initializer; /* or a parameter's default; or NULL */
    const Node *scope;       /* the smallest node that holds every possible use */
    NodeList annotations;
    NodeList uses;      /* the NODE_NAMEs that mean it, in source order; empty for a field */
    unsigned modifiers; /* Modifier bits as written */
    VariableKind kind : 8;
    Passing passing : 8;
    bool is_inferred;    /* no type is written, or only a word that leaves it to the compiler */
    bool declares_field; /* a constructor's parameter that is also a field of its class */
};

typedef LIST(const Variable *) VariableList;

typedef enum MemberKind {
    MEMBER_METHOD, /* also a function in a TYPE_MODULE, and an annotation's element */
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
    unsigned traits;         /* MemberTrait bits */
    NodeList annotations;
    NameList type_parameters; /* their names */
    Name type;                /* a method's result or a field's type, canonical; else no name */
    const Node *type_node;
    Name receiver;           /* the type that an extension extends; else no name */
    VariableList parameters; /* without one that stands for the receiver, whose uses are NODE_THIS */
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

/* Then what it seems to lack, such as parameters or annotations, may well be there. An error in a body or an
 * initializer leaves the header whole. */
static inline bool header_is_broken(const Declaration *self)
{
    return self->has_error && !self->body;
}
