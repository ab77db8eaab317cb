/* Takes the content of string literals, which may be passwords, out of the code that findings quote. */
#pragma once

#include "base/arena.h"

#include <jansson.h>

/* Changes, in place, every text in the lists that `owner` has, but for file paths. Within one finding,
 * equal literals get one stand-in and others another: "…", "…2". */
void hide_literals(const json_t *owner);
/* The same for the two sides of one edit, which it replaces by texts in `arena`. */
void hide_literals_of_edit(const char *sides[2], const char *language, Arena *arena);
