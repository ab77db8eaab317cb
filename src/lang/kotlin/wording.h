/* Kotlin text as descriptions have it: the tokens as they are written, with the layout squeezed out. */
#pragma once

#include "model/language.h"

/* See node_text and node_summary in model/language.h. */
const char *kotlin_print(Arena *arena, const Member *member, const Node *node);
const char *kotlin_print_brief(Arena *arena, const Member *member, const Node *node, TextSpan *spans);
