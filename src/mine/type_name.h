/* Questions about a Java type as reports write it, such as "java.util.List<shop.Item>[]". */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* Without type arguments, dimensions or a wildcard: "java.util.List". */
const char *type_name_raw(Arena *arena, const char *type);
/* The raw type, if declarations can name it and so be counted. NULL for a union, an intersection or a
 * function type. */
const char *type_name_countable(Arena *arena, const char *type);
/* Without packages: "List<Item>[]". */
const char *type_name_short(Arena *arena, const char *type);
/* Whether it is one qualified class name and nothing more. */
bool type_name_is_class(const char *type);
/* The package prefix that stands for its library, as in "com.google.common"; NULL if it has no package. */
const char *type_name_library(Arena *arena, const char *type);
/* Whether a user who typed `pattern` means this type: by its qualified or simple name, with or without type
 * arguments, or by a glob. */
bool type_name_matches(const char *type, const char *pattern);
char *without_spaces(Arena *arena, const char *text);
