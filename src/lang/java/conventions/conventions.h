/* What Java's own library, JUnit and TestNG make of certain names. */
#pragma once

#include "model/language.h"

/* MemberTrait bits, for a declaration that is otherwise complete. */
unsigned java_traits(const Declaration *declaration);

/* See the fields of Language with these names. */
const char *java_literal_type(const Node *literal);
TypeFamily java_type_family(const char *type);
Name java_getter_name(Arena *arena, Name field);
