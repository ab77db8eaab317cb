/* The names by which Java and compiled callers know Kotlin's declarations, which `@JvmName` can set. */
#pragma once

#include "model/api.h"

/* As in ApiRules. A file's functions and properties are in a class such as "shop.CartsKt". */
const char *kotlin_linked_class(Arena *arena, const SourceFile *file, const char *qualified);
/* NULL if no annotation names the function. */
const char *given_jvm_name(Arena *arena, const Member *function);
/* `old` may be Java's. */
void compare_jvm_names(ApiNoteList *out, Arena *arena, const Member *old, const Member *new);
