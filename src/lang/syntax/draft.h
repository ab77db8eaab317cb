/* A member's nodes on their way from a grammar's syntax nodes. Its language gives them their shapes, and then
 * draft_bind links them and makes their variables and declarations. */
#pragma once

#include "lang/syntax/parser.h"

enum {
    /* Limits.depth is held to this, so that recursion fits any thread's stack. */
    DEEPEST = 10000
};

typedef struct DraftNode {
    Name name;
    NodeKind kind;
    NodeRole role;
    MemberKind member_kind; /* of a NODE_DECLARATION */
    uint32_t size;
    uint32_t parent; /* an index; the root's is its own */
    uint32_t first;  /* token indexes */
    uint32_t end;
    uint32_t name_token; /* of a NODE_VARIABLE or NODE_DECLARATION */
} DraftNode;

typedef struct Draft {
    Arena *arena; /* for what outlives the draft */
    Arena *scratch;
    const Tokens *tokens;
    const void *context; /* for the language's BindRules; NULL for an unparsed member */
    LIST(DraftNode) nodes;
    uint32_t open; /* the innermost node that is not yet closed */
    char *names;   /* NULL, or a copy of the text that lasts, which draft_name may cut names from */
    uint32_t depth;
    uint32_t max_depth;
    bool too_deep;
} Draft;

/* Starts a node over the syntax node's tokens, and returns its index for draft_close. */
uint32_t draft_open(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax);
void draft_close(Draft *self, uint32_t node);
uint32_t draft_leaf(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax);
/* Names the node after one token. */
void draft_name(Draft *self, uint32_t node, uint32_t token);
/* Adds the syntax node as NODE_OPAQUE, and returns true, if it was elided or lies too deep. At most six
 * levels may open between two calls. */
bool draft_cut(Draft *self, NodeRole role, const SyntaxNode *syntax);

/* The index of the node's first token. */
static inline uint32_t draft_first_token(const Draft *self, const Node *node)
{
    return (uint32_t)(node->tokens - self->tokens->items);
}

/* What a language adds to binding. Both functions find all set that the nodes tell. */
typedef struct BindRules {
    /* Sets the modifiers and the passing. It may mend the type, the kind and the scope, which is the block of
     * a local and the parent of any other variable. */
    void (*complete_variable)(const Draft *draft, Variable *variable, uint32_t name_token);
    /* Sets the traits, and unless it is a field the modifiers, the type parameters and the superclass. It
     * finds every supertype among the interfaces. */
    void (*complete_declaration)(const Draft *draft, Declaration *declaration);
    /* NULL, or whether a use in the variable's scope can mean it. Every variable is then visible in all of
     * its scope, above its declaration too. */
    bool (*is_visible_at)(const Variable *variable, const Node *use);
    bool shows_late; /* in `x = x + 1`, a variable's initializer still sees the outer one of its name */
} BindRules;

/* What the root declares: one declaration, or one for each field. `has_error` and `limit` go into all. */
DeclarationList draft_bind(const Draft *self, const BindRules *rules, bool has_error, const char *limit);
