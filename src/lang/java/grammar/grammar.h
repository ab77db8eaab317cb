/* Runs tree-sitter, and copies its tree into a flat array.
 *
 * The parser is given a skeleton of the tokens: no comments, no layout, and one short stand-in for every
 * name and literal. That is a fraction of the bytes, and no encoding or escape can upset it. */
#pragma once

#include "lang/java/scan/lexer.h"

/* The grammar's node types that matter here, named as it names them. */
typedef enum Syntax {
    SYNTAX_OTHER,
    SYNTAX_ERROR,
    SYNTAX_ELIDED, /* stands for the elided tokens */
    SYNTAX_SEMICOLON,
    SYNTAX_IDENTIFIER,
    SYNTAX_LITERAL,
    SYNTAX_TYPE, /* any type; it has no children */
    SYNTAX_THIS,
    SYNTAX_SUPER,
    SYNTAX_MODIFIERS, /* only its annotations are children */
    SYNTAX_ANNOTATION,
    SYNTAX_ELEMENT_VALUE_PAIR,
    SYNTAX_ARGUMENTS,
    SYNTAX_TYPE_ARGUMENTS,
    SYNTAX_DIMENSIONS,
    SYNTAX_DIMENSIONS_EXPRESSION,
    SYNTAX_ARRAY_INITIALIZER,
    SYNTAX_CAST,
    SYNTAX_ASSIGNMENT,
    SYNTAX_BINARY,
    SYNTAX_INSTANCE_OF,
    SYNTAX_LAMBDA,
    SYNTAX_TERNARY,
    SYNTAX_UNARY,
    SYNTAX_ARRAY_CREATION,
    SYNTAX_PARENTHESES,
    SYNTAX_CLASS_LITERAL,
    SYNTAX_OBJECT_CREATION,
    SYNTAX_FIELD_ACCESS,
    SYNTAX_ARRAY_ACCESS,
    SYNTAX_INVOCATION,
    SYNTAX_METHOD_REFERENCE,
    SYNTAX_SWITCH,
    SYNTAX_SWITCH_GROUP,
    SYNTAX_SWITCH_RULE,
    SYNTAX_SWITCH_LABEL,
    SYNTAX_PATTERN, /* also the list of a record pattern's components */
    SYNTAX_TYPE_PATTERN,
    SYNTAX_RECORD_PATTERN,
    SYNTAX_GUARD,
    SYNTAX_BLOCK,
    SYNTAX_EXPRESSION_STATEMENT,
    SYNTAX_LABELED,
    SYNTAX_ASSERT,
    SYNTAX_DO,
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_RETURN,
    SYNTAX_YIELD,
    SYNTAX_SYNCHRONIZED,
    SYNTAX_THROW,
    SYNTAX_TRY,
    SYNTAX_CATCH,
    SYNTAX_FINALLY,
    SYNTAX_RESOURCES,
    SYNTAX_RESOURCE,
    SYNTAX_IF,
    SYNTAX_WHILE,
    SYNTAX_FOR,
    SYNTAX_FOR_EACH,
    SYNTAX_CONSTRUCTOR_INVOCATION,
    SYNTAX_VARIABLES, /* a declaration of locals or of fields */
    SYNTAX_DECLARATOR,
    SYNTAX_PARAMETERS,
    SYNTAX_PARAMETER,
    SYNTAX_TYPE_PARAMETERS,
    SYNTAX_THROWS,
    SYNTAX_SUPERTYPES, /* a clause, or the list in it */
    SYNTAX_PACKAGE,
    SYNTAX_IMPORT,
    SYNTAX_TYPE_DECLARATION,
    SYNTAX_TYPE_BODY, /* also the part of an enum's body after its constants */
    SYNTAX_ENUM_CONSTANT,
    SYNTAX_METHOD,
    SYNTAX_CONSTRUCTOR,
    SYNTAX_STATIC_INITIALIZER,
} Syntax;

/* In preorder, as Nodes are. Keywords and punctuation are left out, but for a `;` that is a statement or
 * divides the header of a `for`. */
typedef struct SyntaxNode {
    Syntax syntax;
    uint32_t size;
    uint32_t first; /* token indexes */
    uint32_t end;
} SyntaxNode;

#define FOR_EACH_PART(part, syntax)                                                                          \
    for (const SyntaxNode *(part) = (syntax) + 1; (part) < (syntax) + (syntax)->size; (part) += (part)->size)

static inline const SyntaxNode *syntax_next(const SyntaxNode *self)
{
    return self + self->size;
}

/* The first child of that syntax, or NULL. */
const SyntaxNode *syntax_part(const SyntaxNode *self, Syntax syntax);

typedef struct ParseRequest {
    const Tokens *tokens; /* at least one */
    const char *prefix;   /* text around the tokens that makes them a compilation unit */
    const char *suffix;
    /* Where `stand_in` is set, it is parsed in place of these tokens. Its `$$` becomes SYNTAX_ELIDED. */
    const char *stand_in;
    uint32_t elided_first;
    uint32_t elided_end;
    /* If not empty, only these tokens are parsed, and syntax nodes count positions in this list. */
    IndexList selection;
} ParseRequest;

typedef struct Grammar Grammar;

Grammar *grammar_new(void);
void grammar_free(Grammar *self);
/* The root, valid until the next parse. Only a tree without errors has the shapes that the grammar gives. */
const SyntaxNode *grammar_parse(Grammar *self, const ParseRequest *request, bool *has_error);
/* The same tree by way of the parse cache, from `arena`. NULL where it cannot be had this way, as for code
 * with an error. The request's brackets must balance, and it must elide nothing. */
const SyntaxNode *grammar_parse_cached(Arena *arena, Grammar *grammar, const ParseRequest *request);

/* For the parse cache. */

/* As grammar_parse for a selection, from memory if the skeleton was parsed before. NULL for an error. Valid
 * until grammar_trim. */
const SyntaxNode *grammar_recall(Grammar *self, const ParseRequest *request);
/* Forgets the remembered trees if they have grown too many. */
void grammar_trim(Grammar *self);
