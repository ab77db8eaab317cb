/* The syntax nodes of Python. */
#pragma once

#include "lang/python/parse/member_tokens.h"
#include "lang/syntax/parser.h"

enum {
    /* The grammar gives these, for the code of one logical line. */
    PY_ATOM = SYNTAX_LANGUAGES_OWN, /* a name or a literal: its token tells which */
    PY_ATTRIBUTE,
    PY_CALL,
    PY_KEYWORD_ARGUMENT,
    PY_SUBSCRIPT,
    PY_SLICE,
    PY_BINARY,
    PY_PREFIX,
    PY_SPLAT,
    PY_CONDITIONAL,
    PY_LAMBDA,
    PY_ALIAS,
    PY_PARENTHESES,
    PY_TUPLE,
    PY_COLLECTION,
    PY_COMPREHENSION,
    PY_FOR_CLAUSE,
    PY_IF_CLAUSE,
    PY_ASSIGNMENT,
    PY_AUGMENTED_ASSIGNMENT,
    PY_ARGUMENTS,
    PY_PARAMETERS,
    PY_PARAMETER, /* with a type or a default */
    PY_TYPE,
    PY_EXPRESSIONS, /* a statement of one expression, or of several that make a tuple */
    PY_PRINT,
    PY_RETURN,
    PY_RAISE,
    PY_ASSERT,
    PY_DELETE,
    PY_PASS,
    PY_BREAK,
    PY_CONTINUE,
    PY_GLOBAL,
    PY_DIRECTIVE, /* an import or a type alias */

    /* parse_lines adds these. A clause holds the parts of its header, a PY_BLOCK, and the clauses that
     * continue it. A definition's decorators come first. */
    PY_BLOCK,
    PY_DECORATOR,
    PY_FUNCTION,
    PY_CLASS,
    PY_IF,
    PY_WHILE,
    PY_FOR,
    PY_TRY,
    PY_WITH,
    PY_MATCH,
    PY_CASE,
    PY_ELIF,
    PY_ELSE,
    PY_EXCEPT,
    PY_FINALLY,
};

extern const Grammar python_grammar;

/* A PY_BLOCK of the statements in the tokens, or NULL for a syntax error. A class may end after its header.
 * The tokens from `elided_first` on become SYNTAX_ELIDED, where a block starts there. */
const SyntaxNode *parse_lines(Arena *scratch, Parser *parser, const Tokens *tokens, uint32_t elided_first);
/* The colon that ends the header of the clause at `first`, or else `end`. */
uint32_t header_colon(const Tokens *tokens, uint32_t first, uint32_t end);
/* Just past the logical line that starts at `first`. */
uint32_t line_end(const Tokens *tokens, uint32_t first);
