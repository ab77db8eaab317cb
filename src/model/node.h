/* Statements and expressions as plain trees. A tree is shared by every file version that holds the same
 * member, so its offsets count from the member's start and its names are unresolved. */
#pragma once

#include "base/list.h"
#include "base/name.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Declaration Declaration;
typedef struct Variable Variable;

typedef enum TokenKind {
    TOKEN_IDENTIFIER,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,
    TOKEN_SYMBOL
} TokenKind;

/* Comments are no tokens. A string or text block is one, whatever its line endings. `>>` and `>>>` are
 * runs of `>`, even as operators. */
typedef struct Token {
    /* hash_bytes of its text, so an identifier's equals its Name's. A text block's leaves out its
     * indentation. */
    uint64_t hash;
    uint32_t start;
    unsigned length : 30;
    unsigned kind : 2; /* a TokenKind */
} Token;

/* After each kind: what `name` holds, then the roles of its children, which are in source order. */
typedef enum NodeKind {
    NODE_BLOCK,                /* STATEMENT* */
    NODE_IF,                   /* CONDITION THEN ELSE? */
    NODE_WHILE,                /* CONDITION BODY */
    NODE_DO,                   /* BODY CONDITION */
    NODE_FOR,                  /* INITIALIZER* (expressions or a NODE_LOCALS) CONDITION? UPDATE* BODY */
    NODE_FOR_EACH,             /* PARAMETER VALUE BODY */
    NODE_SWITCH,               /* VALUE STATEMENT*: each NODE_CASE is followed by its statements */
    NODE_TRY,                  /* RESOURCE* (NODE_VARIABLE or a name) BODY CATCH* FINALLY? */
    NODE_CATCH,                /* PARAMETER BODY */
    NODE_FINALLY,              /* BODY */
    NODE_SYNCHRONIZED,         /* VALUE BODY */
    NODE_LABELED,              /* the label; BODY */
    NODE_CASE,                 /* ":" or "->"; VALUE* (none for default) CONDITION? (a guard) */
    NODE_EXPRESSION_STATEMENT, /* VALUE */
    NODE_LOCALS,               /* ANNOTATION* TYPE VARIABLE+: a declaration of locals, or of fields */
    NODE_RETURN,               /* VALUE? */
    NODE_THROW,                /* VALUE */
    NODE_YIELD,                /* VALUE */
    NODE_ASSERT,               /* CONDITION VALUE? */
    NODE_BREAK,                /* the label, if any */
    NODE_CONTINUE,             /* the label, if any */
    NODE_EMPTY,
    NODE_LOCAL_TYPE, /* its name, or none if it only holds a local function; BODY (a NODE_CLASS_BODY) */

    NODE_NAME, /* the identifier */
    NODE_THIS,
    NODE_SUPER,
    NODE_NUMBER, /* this and the next four: the literal as written */
    NODE_CHARACTER,
    NODE_STRING,
    NODE_BOOLEAN,
    NODE_NULL,
    NODE_FIELD_ACCESS,      /* the field, or "this" in Outer.this; RECEIVER */
    NODE_CALL,              /* the callee, or "this" or "super"; RECEIVER? TYPE_ARGUMENT* ARGUMENT* */
    NODE_NEW,               /* the type without its arguments; RECEIVER? TYPE ARGUMENT* BODY? */
    NODE_NEW_ARRAY,         /* the array type, as in "int[][]"; TYPE ARGUMENT* (sizes) INITIALIZER? */
    NODE_ARRAY_INITIALIZER, /* VALUE*; but see node_is_comprehension */
    NODE_INDEX,             /* RECEIVER ARGUMENT */
    NODE_ASSIGN,            /* the operator; LEFT RIGHT */
    NODE_BINARY,            /* the operator; OPERAND OPERAND+: a run of one operator is one node */
    NODE_PREFIX,            /* the operator; OPERAND */
    NODE_POSTFIX,           /* the operator; OPERAND */
    NODE_CONDITIONAL,       /* CONDITION THEN ELSE; in Python, THEN comes first */
    NODE_CAST,              /* TYPE OPERAND */
    NODE_INSTANCE_OF,       /* OPERAND, then TYPE or PARAMETER* (the pattern's variables) */
    NODE_LAMBDA,            /* PARAMETER* BODY (a block or an expression) */
    NODE_METHOD_REFERENCE,  /* the method, or "new"; RECEIVER (an expression or a type) */
    NODE_CLASS_LITERAL,     /* TYPE */
    NODE_PARENTHESES,       /* OPERAND; those that `if`, `while` and the like require make no node */
    NODE_SWITCH_EXPRESSION, /* as NODE_SWITCH */

    NODE_TYPE,        /* its canonical text, as in "Map<K,? extends V>[]" or "A|B"; no children */
    NODE_ANNOTATION,  /* its type; ARGUMENT* (a value, or a NODE_ASSIGN of a name and a value) */
    NODE_VARIABLE,    /* its name; ANNOTATION* and TYPE? unless under NODE_LOCALS, then INITIALIZER? */
    NODE_CLASS_BODY,  /* MEMBER*: NODE_DECLARATION, NODE_LOCALS for fields, NODE_LOCAL_TYPE */
    NODE_DECLARATION, /* its name; ANNOTATION* TYPE? PARAMETER* THROWS* SUPERTYPE* BODY? VALUE? */
    NODE_OPAQUE,      /* code that has tokens but no tree: a syntax error, or a limit was passed */

    /* These two are only ever an ARGUMENT. */
    NODE_NAMED_ARGUMENT, /* the parameter, or no name for a lambda that trails the call and goes to the last;
                            VALUE */
    NODE_SPREAD,         /* the operator; OPERAND: it stands for any number of arguments */
} NodeKind;

typedef enum NodeRole {
    ROLE_ROOT,
    ROLE_STATEMENT,
    ROLE_CONDITION,
    ROLE_THEN,
    ROLE_ELSE,
    ROLE_BODY,
    ROLE_INITIALIZER,
    ROLE_UPDATE,
    ROLE_PARAMETER,
    ROLE_VALUE,
    ROLE_RESOURCE,
    ROLE_CATCH,
    ROLE_FINALLY,
    ROLE_ANNOTATION,
    ROLE_TYPE,
    ROLE_VARIABLE,
    ROLE_RECEIVER,
    ROLE_TYPE_ARGUMENT,
    ROLE_ARGUMENT,
    ROLE_LEFT,
    ROLE_RIGHT,
    ROLE_OPERAND,
    ROLE_MEMBER,
    ROLE_THROWS,
    ROLE_SUPERTYPE,
} NodeRole;

/* The nodes of one member lie in one array in preorder: a node's descendants are the `size - 1` nodes
 * that follow it. Depth never exceeds Limits.depth, so recursion over a tree is safe. */
typedef struct Node {
    Name name;
    uint64_t hash;       /* of its tokens' hashes: equal for equal code in any layout */
    const Token *tokens; /* into the member's one array; at least one */
    const struct Node *parent;
    union {
        /* NODE_VARIABLE: what it declares. NODE_NAME: the local or parameter that it means, by its
         * language's scope rules; NULL for a field, a type or a package. */
        const Variable *variable;
        const Declaration *declaration; /* NODE_DECLARATION */
    };
    uint32_t token_count;
    uint32_t size;
    NodeKind kind : 8;
    NodeRole role : 8;
} Node;

typedef LIST(const Node *) NodeList;

#define FOR_EACH_CHILD(child, node)                                                                          \
    for (const Node *(child) = (node) + 1; (child) < (node) + (node)->size; (child) += (child)->size)

/* The node itself, then its descendants. */
#define FOR_EACH_NODE(each, node) for (const Node *(each) = (node); (each) < (node) + (node)->size; (each)++)

static inline uint32_t node_start(const Node *self)
{
    return self->tokens[0].start;
}

static inline uint32_t node_end(const Node *self)
{
    const Token *last = &self->tokens[self->token_count - 1];
    return last->start + last->length;
}

static inline bool node_is_statement(const Node *self)
{
    return self->kind < NODE_NAME;
}

/* True for the node itself too. Both must be nodes of one member. */
static inline bool node_contains(const Node *self, const Node *inner)
{
    return (uintptr_t)inner >= (uintptr_t)self && (uintptr_t)inner < (uintptr_t)(self + self->size);
}

/* The first child in that role, or NULL. */
const Node *node_child(const Node *self, NodeRole role);
/* The child that is `index`-th in that role, or NULL. */
const Node *node_child_at(const Node *self, NodeRole role, uint32_t index);
uint32_t node_child_count(const Node *self, NodeRole role);
NodeList node_children(Arena *arena, const Node *self, NodeRole role);
/* Whether it is a property's getter or setter. Those lie in a NODE_CLASS_BODY that stands as the property's
 * initializer, after any initial value. */
static inline bool node_is_accessor(const Node *self)
{
    return self->kind == NODE_DECLARATION && self->parent && self->parent->role == ROLE_INITIALIZER;
}

/* `[f(a) for a in all if a]`: VALUE, then for each clause PARAMETER+ INITIALIZER+, or CONDITION. */
static inline bool node_is_comprehension(const Node *self)
{
    return self->kind == NODE_ARRAY_INITIALIZER && name_is(self->name, "for");
}

/* The NODE_CLASS_BODY of a class that most nearly holds the node, or NULL. */
const Node *node_class_body(const Node *self);
/* The expression inside any parentheses. NULL gives NULL. */
const Node *node_unwrap(const Node *self);
