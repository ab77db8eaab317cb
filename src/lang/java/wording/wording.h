/* Java text in the one spelling that descriptions use, whatever the source's layout. */
#pragma once

#include "model/language.h"

/* See Language.access_word. */
const char *java_access_word(const Member *member, const Declaration *syntax);

/* See node_text and node_summary in model/language.h. */
const char *java_print(Arena *arena, const Member *member, const Node *node);
const char *java_print_brief(Arena *arena, const Member *member, const Node *node, TextSpan *spans);
