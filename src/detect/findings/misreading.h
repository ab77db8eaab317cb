/* A syntax error outside a member's body, such as a lost brace in a class's header, can put the code after it
 * into the wrong class. What such a file seems to have moved, renamed or lost is therefore not reported. */
#pragma once

#include "detect/findings/anchor.h"

/* The changed files that may be misread on either side, by the hash of the path. */
Table misread_paths(Arena *arena, const Comparison *comparison);

static inline bool is_misread(const Table *paths, const SourceFile *file)
{
    return paths->used && table_first(paths, name_of(file->path).hash);
}

bool rests_on_misreading(const Table *paths, const Comparison *comparison, const Finding *finding);
