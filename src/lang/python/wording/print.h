/* Python text in one spelling, whatever the source's layout. See the fields of Language with these names. */
#pragma once

#include "model/language.h"

const char *python_node_text(Arena *arena, const Member *member, const Node *node);
const char *python_node_summary(Arena *arena, const Member *member, const Node *node, TextSpan *spans);
const char *python_element_type(const Node *node);
