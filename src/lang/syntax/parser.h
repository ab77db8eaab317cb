/* Runs tree-sitter, and copies its tree into a flat array.
 *
 * The parser is given a skeleton of the tokens: no comments, no layout, and one short stand-in for every
 * name and literal. That is a fraction of the bytes, and no encoding or escape can upset it. */
#pragma once

#include "lang/syntax/tokens.h"

/* One of these, or of the values that a language adds for its grammar's node types. */
typedef unsigned Syntax;

enum {
    SYNTAX_OTHER, /* a node type that the language does not name */
    SYNTAX_ERROR,
    SYNTAX_ELIDED, /* stands for the elided tokens */
    SYNTAX_LANGUAGES_OWN
};

/* In preorder, as Nodes are. Keywords and punctuation are left out, unless the grammar names them. */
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
    const char *prefix;   /* constant text around the tokens that makes them a compilation unit */
    const char *suffix;
    /* Where `stand_in` is set, it is parsed in place of these tokens. Its `$$` becomes SYNTAX_ELIDED. */
    const char *stand_in;
    uint32_t elided_first;
    uint32_t elided_end;
    /* If not empty, only these tokens are parsed, and syntax nodes count positions in this list. */
    IndexList selection;
} ParseRequest;

/* What a node of the grammar becomes. */
typedef enum SyntaxShape {
    SHAPE_TREE,
    SHAPE_LEAF,    /* its children are left out */
    SHAPE_DROPPED, /* it is left out, with its children */
    SHAPE_TOKEN,   /* a keyword or punctuation, which is kept where Grammar.keeps_token says so */
} SyntaxShape;

typedef struct SyntaxTypes {
    Syntax syntax;
    SyntaxShape shape;
    const char *types; /* the grammar's names, with spaces between them */
} SyntaxTypes;

/* How the skeleton has a token. */
typedef struct SkeletonToken {
    const char *stand_in; /* a constant, or NULL for the token's own text */
    uint32_t spaces;      /* before it */
    bool on_new_line;     /* a line break comes before the spaces */
} SkeletonToken;

typedef struct Grammar {
    const struct TSLanguage *(*language)(void);
    const SyntaxTypes *types;
    size_t type_count;
    /* No layout is written before the first token of a request. */
    SkeletonToken (*skeleton_token)(const Tokens *tokens, uint32_t index);
    bool (*keeps_token)(Syntax parent); /* NULL if always */
    bool may_stall; /* its recovery from one error can take minutes, so its steps are counted */
} Grammar;

typedef struct Parser Parser;

Parser *parser_new(const Grammar *grammar);
void parser_free(void *parser);
/* The root, valid until the next parse. Only a tree without errors has the shapes that the grammar gives. */
const SyntaxNode *parser_run(Parser *self, const ParseRequest *request, bool *has_error);
/* The same for a selection, from memory if the skeleton was parsed before. NULL for an error. Valid until
 * parser_trim. */
const SyntaxNode *parser_recall(Parser *self, const ParseRequest *request);
/* That memory, for a language that makes its own keys and trees. Both give the copy that is kept, which is
 * valid until parser_trim. */
const void *parser_find(const Parser *self, uint64_t key);
const void *parser_keep(Parser *self, uint64_t key, const void *tree, size_t size);
/* Forgets the remembered trees if they have grown too many. */
void parser_trim(Parser *self);
