#include "model/node.h"

const Node *node_child(const Node *self, NodeRole role)
{
    return node_child_at(self, role, 0);
}

const Node *node_child_at(const Node *self, NodeRole role, uint32_t index)
{
    FOR_EACH_CHILD (child, self)
        if (child->role == role && index-- == 0)
            return child;
    return NULL;
}

uint32_t node_child_count(const Node *self, NodeRole role)
{
    uint32_t count = 0;
    FOR_EACH_CHILD (child, self)
        count += child->role == role;
    return count;
}

NodeList node_children(Arena *arena, const Node *self, NodeRole role)
{
    NodeList children = {0};
    FOR_EACH_CHILD (child, self)
        if (child->role == role)
            LIST_PUSH(arena, &children, child);
    return children;
}

/* Other such bodies hold a property's accessors, or a local function. */
static bool is_body_of_class(const Node *self)
{
    return self->kind == NODE_CLASS_BODY && self->role != ROLE_INITIALIZER &&
           (self->parent->kind != NODE_LOCAL_TYPE || self->parent->name.text);
}

const Node *node_class_body(const Node *self)
{
    do
        self = self->parent;
    while (self && !is_body_of_class(self));
    return self;
}

const Node *node_unwrap(const Node *self)
{
    while (self && self->kind == NODE_PARENTHESES && self->size > 1)
        self++;
    return self;
}
