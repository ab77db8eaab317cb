#include "lang/syntax/draft.h"

enum {
    /* The most levels that can open between two calls of draft_cut. */
    DEPTH_RESERVE = 6
};

uint32_t draft_open(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    self->depth++;
    return self->open = draft_leaf(self, kind, role, syntax);
}

void draft_close(Draft *self, uint32_t node)
{
    self->nodes.items[node].size = self->nodes.count - node;
    self->open = self->nodes.items[node].parent;
    self->depth--;
}

uint32_t draft_leaf(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    LIST_PUSH(self->scratch, &self->nodes,
              (DraftNode){.kind = kind,
                          .role = role,
                          .size = 1,
                          .parent = self->open,
                          .first = syntax->first,
                          .end = syntax->end});
    return self->nodes.count - 1;
}

/* A word or a literal is cut from the copy, where its NUL overwrites only layout or a symbol. */
static Name lasting_name(const Draft *self, uint32_t index)
{
    const Token *token = &self->tokens->items[index];
    const uint32_t end = token->start + token->length;
    if (!self->names || token->kind == TOKEN_SYMBOL ||
        end >= token[1].start + (token[1].kind == TOKEN_SYMBOL))
        return token_name(self->arena, self->tokens, index);
    self->names[end] = '\0';
    return (Name){self->names + token->start, token->hash};
}

void draft_name(Draft *self, uint32_t node, uint32_t token)
{
    self->nodes.items[node].name = lasting_name(self, token);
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
