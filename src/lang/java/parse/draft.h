/* A member's nodes on their way from the grammar's syntax nodes: convert.c and convert_expression.c give them
 * their shapes, then bind.c links them and makes their variables and declarations. */
#pragma once

#include "lang/java/grammar/grammar.h"

typedef struct DraftNode {
    Name name;
    NodeKind kind;
    NodeRole role;
    uint32_t size;
    uint32_t first; /* token indexes */
    uint32_t end;
    uint32_t name_token;    /* of a NODE_VARIABLE or NODE_DECLARATION */
    MemberKind member_kind; /* of a NODE_DECLARATION */
} DraftNode;

typedef struct Draft {
    Arena *arena; /* for what outlives the draft */
    Arena *scratch;
    const Tokens *tokens;
    LIST(DraftNode) nodes;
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
/* Adds the syntax node as NODE_OPAQUE, and returns true, if it was elided or lies too deep. */
bool draft_cut(Draft *self, NodeRole role, const SyntaxNode *syntax);

/* These take syntax nodes of a tree without errors. */
void convert_member(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_header(Draft *self, const SyntaxNode *syntax);
void convert_variable(Draft *self, NodeRole role, const SyntaxNode *syntax);
/* A variable that has no syntax node of its own: the siblings from `first` up to `end`. */
void convert_variable_parts(Draft *self, NodeRole role, const SyntaxNode *first, const SyntaxNode *end);
void convert_class_body(Draft *self, const SyntaxNode *syntax);
void convert_block(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_switch(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax);
void convert_expression(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_parts(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_call(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_annotation(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_pattern(Draft *self, NodeRole role, const SyntaxNode *syntax);
void convert_type(Draft *self, NodeRole role, const SyntaxNode *syntax);

/* What the root declares: one declaration, or one for each field. `has_error` and `limit` go into all. */
DeclarationList draft_bind(const Draft *self, bool has_error, const char *limit);
