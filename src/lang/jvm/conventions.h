/* What Java's own library, JUnit and TestNG make of certain names. */
#pragma once

#include "model/language.h"

/* MemberTrait bits, for a declaration that is otherwise complete. */
unsigned jvm_traits(const Declaration *declaration);

/* See the fields of Language with these names. */
TypeFamily jvm_type_family(const char *type);
const char *jvm_source_of_method(Arena *arena, const char *method, TypeKind owner);
Name jvm_getter_name(Arena *arena, Name field);
