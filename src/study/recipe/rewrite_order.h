/* Writes a recipe's changes in an order in which no step takes another's output for its input. */
#pragma once

#include "detect/api/api_change.h"

#include <glib.h>

typedef struct RecipeItem {
    ApiChange change;
    const char *evidence;  /* for its comment; NULL for a declaration */
    const char *objection; /* why it is left out; or NULL */
} RecipeItem;

typedef LIST(RecipeItem) RecipeItemList;

/* Appends YAML to `steps`, and to `left_out` a comment for each item that has none. */
void write_in_order(GString *steps, GString *left_out, Arena *arena, RecipeItemList items);
