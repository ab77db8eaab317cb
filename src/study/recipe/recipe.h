/* A declarative OpenRewrite recipe that takes a project's users from the start of its reports to their end. A
 * step that could break working code is named in a comment and left out. docs/recipes.md has the rules. */
#pragma once

#include "study/recipe/library_calls.h"
#include "study/recipe/succession.h"
#include "study/types/types.h"

#include <glib.h>

typedef struct Recipe {
    Arena *arena;
    Succession succession;
    LibraryCalls calls;
    TypeTotals types;
    bool lacks_api_changes; /* in some report, so that fewer steps could be trusted */
} Recipe;

/* `categories` is as in LibraryCalls. */
Recipe recipe_new(Arena *arena, TextList categories);
RunVisitor recipe_visitor(Recipe *self);
/* What is no declaration of the project's must have been done at least `least_count` times. */
void recipe_write(GString *out, Recipe *self, uint64_t least_count);
