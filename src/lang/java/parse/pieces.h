/* Parses a member a statement, an argument or a parameter at a time. Without their names, and with their
 * blocks and lists emptied, nearly all such pieces have been seen before, so tree-sitter reads each shape
 * once and the trees are put together here. */
#pragma once

#include "lang/java/parse/grammar.h"

/* The tree that grammar_parse would give, from `arena`. NULL where it cannot be had this way, as for code
 * with an error. The request's brackets must balance, and it must elide nothing. */
const SyntaxNode *parse_in_pieces(Arena *arena, Grammar *grammar, const ParseRequest *request);
