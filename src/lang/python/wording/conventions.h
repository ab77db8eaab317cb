/* What Python's customary names and decorators say. See the fields of Language with these names. */
#pragma once

#include "model/language.h"

const char *python_literal_type(const Node *literal);
TypeFamily python_type_family(const char *type);
Name python_getter_name(Arena *arena, Name field);
const char *python_access_word(const Member *member, const Declaration *syntax);
const char *python_modifier_keyword(unsigned modifier);

/* Sets the modifiers and the traits. */
void apply_conventions(Declaration *declaration);
/* One Modifier bit: `__name` is private and `_name` protected, but `__name__` is public. */
unsigned access_of_name(const char *name);
/* Whether it starts with a capital, after any underscores. */
bool names_class(const char *identifier);
/* By the last part of its name. */
bool has_decorator(const Declaration *declaration, const char *name);
