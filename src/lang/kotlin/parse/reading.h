/* Turns ranges of Kotlin's tokens into drafts. Brackets, keywords and line breaks divide a member into
 * pieces, and the grammar parses each shape of piece once. A piece that does not parse is NODE_OPAQUE. */
#pragma once

#include "lang/kotlin/parse/parse.h"

typedef struct Reading {
    Draft draft;
    Phrases phrases;
    Parser *parser;
    bool elides; /* bodies and initial values are left opaque */
    bool has_error;
    bool has_broken_header; /* an error came before the member's own body or value */
} Reading;

static inline TokenRange token_range(uint32_t first, uint32_t end)
{
    return (TokenRange){first, end};
}

/* What the bracket at `open` encloses. */
static inline TokenRange inside(const Reading *self, uint32_t open)
{
    return (TokenRange){open + 1, self->phrases.closer[open]};
}

/* The token with all that it encloses. */
static inline TokenRange phrase_range(const Reading *self, uint32_t index)
{
    return (TokenRange){index, phrase_next(&self->phrases, index)};
}

static inline bool sees(const Reading *self, uint32_t index, const char *text)
{
    return phrase_is(&self->phrases, index, text);
}

static inline uint32_t open_node(Reading *self, NodeKind kind, NodeRole role, TokenRange range)
{
    return draft_open(&self->draft, kind, role, &(SyntaxNode){.first = range.first, .end = range.end});
}

static inline void close_node(Reading *self, uint32_t node)
{
    draft_close(&self->draft, node);
}

/* parse.c */

/* Adds the range as NODE_OPAQUE, and notes the error. Where it is empty, the token before it stands in. */
void read_error(Reading *self, NodeRole role, TokenRange range);
/* The same, if the range is empty or lies too deep. */
bool read_cut(Reading *self, NodeRole role, TokenRange range);

/* types.c */

/* In the one spelling of descriptions, which has no `?`, variance or annotations. */
Name type_name(Arena *arena, const Phrases *phrases, TokenRange range);
/* Whether its names and the symbols that join them take turns. */
bool type_is_well_formed(const Phrases *phrases, TokenRange range);
void read_type(Reading *self, NodeRole role, TokenRange range);
/* Those among the modifiers that start at `index`. Returns the index after the modifiers. */
uint32_t read_annotations(Reading *self, uint32_t index, uint32_t end);

/* declarations.c */

/* `name: Type = value` with any modifiers, or the variables of `(a, b)`. */
void read_variable(Reading *self, NodeRole role, TokenRange range);
/* The parameter list at `open`. */
void read_parameters(Reading *self, uint32_t open);
/* The parameters at `open`, then the result and the body. */
void read_function_rest(Reading *self, uint32_t open, uint32_t end);
void read_declaration(Reading *self, NodeRole role, TokenRange range);
/* A run of the statements at the top of a script. */
void read_script(Reading *self, TokenRange range);
void read_header(Reading *self, TokenRange range);
void read_enum_constant(Reading *self, TokenRange range);
/* With its braces. */
void read_class_body(Reading *self, TokenRange range);

/* statements.c */

void read_statements(Reading *self, TokenRange range);
void read_block(Reading *self, NodeRole role, uint32_t open);
/* Where a branch is expected, a brace opens a lambda only if parameters follow. */
bool starts_block(const Reading *self, uint32_t index);
void read_lambda(Reading *self, NodeRole role, uint32_t open);
/* What starts with `when`, `try`, `for`, `while`, `do`, `object` or `fun`. */
void read_construct(Reading *self, NodeRole role, TokenRange range, bool is_statement);

/* expressions.c */

void read_expression(Reading *self, NodeRole role, TokenRange range);
void read_expression_statement(Reading *self, NodeRole role, TokenRange range);
/* The argument list at `open`. */
void read_arguments(Reading *self, uint32_t open);

/* pieces.c */

typedef enum PieceSyntax {
    PIECE_ATOM = SYNTAX_LANGUAGES_OWN, /* a name, a literal, brackets or a construct: its first token tells */
    PIECE_ARGUMENTS,
    PIECE_TRAILING_LAMBDA,
    PIECE_CALL,
    PIECE_NAVIGATION,
    PIECE_INDEX,
    PIECE_UNARY,
    PIECE_BINARY,
    PIECE_INFIX,
    PIECE_TYPE_TEST,
    PIECE_CAST,
    PIECE_ASSIGNMENT,
    PIECE_IF,
    PIECE_RETURN,
    PIECE_THROW,
} PieceSyntax;

/* The tree of one expression or assignment, down to its brackets. Where there is none, it adds the
 * range as NODE_OPAQUE and returns NULL. */
const SyntaxNode *parse_piece(Reading *self, NodeRole role, TokenRange range);
bool starts_construct(const Reading *self, uint32_t index);
