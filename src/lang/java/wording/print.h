/* Java text in the one spelling that descriptions use, whatever the source's layout. */
#pragma once

#include "model/file.h"

/* An expression, annotation, type or simple statement in full: `x=a != null ? f(a,b) : c;`. A control
 * statement gives its header alone: `if(a > 0)`, `for(item: items)`, `catch(final IOException e)`.
 * `member` is the one whose syntax holds `node`. */
const char *java_print(Arena *arena, const Member *member, const Node *node);

/* One line, for an edit's two sides: `run(a, () -> {...})`. Nested bodies are left out, unless the node is
 * a class body itself, and a very long text is cut. */
const char *java_print_brief(Arena *arena, const Member *member, const Node *node);

/* The name that reports give a node's kind, as in "EXPRESSION_STATEMENT" or "METHOD_INVOCATION". */
const char *java_element_type(const Node *node);
