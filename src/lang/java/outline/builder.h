/* The two ways to outline a file, and what they share. */
#pragma once

#include "lang/java/outline/outline.h"
#include "lang/syntax/outlining.h"

/* Fills an outline that has only its first five fields set. Returns false, with what was found up to
 * there, if the brackets do not balance. `by_layout` lets indentation end a member whose brackets do not. */
bool outline_scan(Outline *self, const Limits *limits, bool by_layout);
/* The same from a parse of the whole file, which always gives something. */
void outline_parse(Outline *self, const Limits *limits, Parser *parser);

/* Shared by the two. */

/* Reads the `package` or `import` declaration whose keyword is `keyword`, and returns where it ends. */
uint32_t outline_read_directive(Outline *self, Lexeme keyword);
/* These two complete the member's hash and container. */
int32_t outline_add_type(Outline *self, TypeKind kind, int32_t outer, OutlineMember header);
void outline_add_member(Outline *self, int32_t type, OutlineMember member);
int32_t outline_add_implied_type(Outline *self, uint32_t offset);
