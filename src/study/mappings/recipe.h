/* Writes a declarative OpenRewrite recipe that repeats the renames, argument changes and type changes of a
 * history. What the history is not clear about is named in a comment and left out. */
#pragma once

#include "study/types/types.h"

#include <glib.h>

typedef struct RecipeTarget RecipeTarget;

/* Set `arena` and `categories`; the rest starts zeroed. */
typedef struct Recipe {
    Arena *arena;
    TextList categories;          /* of the mappings to use; all if empty */
    LIST(RecipeTarget *) methods; /* in the order of their first change */
    LIST(RecipeTarget *) types;
    uint64_t inexpressible; /* mappings that no recipe can express */
    Table targets, choices;
} Recipe;

void recipe_add(Recipe *self, const json_t *commit);
/* Adds the type changes of finished totals. */
void recipe_add_types(Recipe *self, const TypeTotals *types);
/* Writes the changes that were made at least `least_count` times. */
void recipe_write(GString *out, const Recipe *self, uint64_t least_count);
