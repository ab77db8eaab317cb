/* How reports name types, and when two are the same. The resolver does not guess, but a report has room for
 * one name: it gives the likeliest, and marks it as guessed. */
#pragma once

#include "model/resolver.h"

/* An unknown type is taken to come from its one likely origin. If there are several, it stays as written. */
Meaning likeliest_meaning(const Meaning *type);
/* In full, with qualified names: "java.util.List<a.Item>[]". */
const char *type_text(Arena *arena, const ResolvedType *type);
/* A declaration's type with what its name leaves out, such as a `?`. `node` is NULL where none is written. */
Name exact_type(Arena *arena, const Member *member, const Node *node, Name name);
/* Whether any of its names is unknown. */
bool type_is_guessed(const ResolvedType *type);

/* They may come from different snapshots. An unknown name equals any that it may mean. */
bool resolved_types_equal(const ResolvedType *a, const ResolvedType *b);
/* Whether two written types differ at most in how their names are qualified. It resolves nothing. */
bool types_spelled_alike(const char *a, const char *b);
