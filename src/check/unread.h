/* What a check could not read, and so cannot pass. */
#pragma once

#include "check/checker.h"

/* An entry for a whole file, or for none if both paths are NULL. */
void verdict_add_file(Verdict *out, Arena *arena, ChangeKind kind, const char *before, const char *after,
                      const char *reason);
/* Lists the changes that were not read, and the untouched files that were not read though they may use one
 * of `names`. It comes after the rest of the check, which finds some of those files. */
void check_unread(Verdict *out, Arena *arena, Checker *self, const Table *names);
/* Kotlin and Groovy call getTotal() and setTotal() by the name `total`. Any other name is its own. */
Name property_name(Arena *arena, Name accessor);
void verdict_add_use(Verdict *out, Arena *arena, const char *path, uint32_t line, Name name);

/* outside_uses.c */

/* Lists each file without source code, such as a configuration, that still names something which was renamed
 * or moved. What is gone without a successor counts only if its name is in `far`. */
void check_outside_uses(Verdict *out, Arena *arena, Checker *checker, const Table *far);
