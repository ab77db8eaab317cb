/* The lines that git's diff leaves alone. */
#pragma once

#include "base/list.h"
#include "base/text.h"

/* For each of the `count` lines of `after`, its number in `before`, from 1; or 0 if git sees it as added. A
 * repository must be open. */
uint32_t *kept_lines(Arena *arena, Bytes before, Bytes after, uint32_t count);
