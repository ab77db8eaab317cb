#include "lang/syntax/draft.h"

enum {
    /* The most levels that can open between two calls of draft_cut. */
    DEPTH_RESERVE = 6
};

uint32_t draft_open(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    LIST_PUSH(self->scratch, &self->nodes,
              (DraftNode){.kind = kind, .role = role, .first = syntax->first, .end = syntax->end});
    self->depth++;
    return self->nodes.count - 1;
}

void draft_close(Draft *self, uint32_t node)
{
    self->nodes.items[node].size = self->nodes.count - node;
    self->depth--;
}

uint32_t draft_leaf(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, kind, role, syntax);
    draft_close(self, node);
    return node;
}

void draft_name(Draft *self, uint32_t node, uint32_t token)
{
    self->nodes.items[node].name = token_name(self->arena, self->tokens, token);
    self->nodes.items[node].name_token = token;
}

bool draft_cut(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const bool too_deep = self->depth && self->depth + DEPTH_RESERVE > self->max_depth;
    if (!too_deep && syntax->syntax != SYNTAX_ELIDED)
        return false;
    self->too_deep |= too_deep;
    draft_leaf(self, NODE_OPAQUE, role, syntax);
    return true;
}
