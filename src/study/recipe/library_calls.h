/* Steps for the methods of other libraries, from the rules that a project's edits of their calls make. */
#pragma once

#include "study/recipe/rewrite_order.h"
#include "study/rules/rules.h"

/* Set `categories` and both arenas; the rest starts zeroed. */
typedef struct LibraryCalls {
    Arena *arena;
    TextList categories; /* of the mappings to use; all if empty */
    RuleBook book;
    Table changes;   /* ApiChanges, by RuleInstance */
    Table libraries; /* an entry for each commit and word in the name of a library that it changed */
} LibraryCalls;

void library_calls_add(LibraryCalls *self, const CommitRef *ref, const json_t *commit);
/* Whether one of the commits also added, removed or updated a library that is named like the class. Without
 * that, an edit tells what the project wanted, and not what the library requires. */
bool follows_library(const LibraryCalls *self, const Support *support, const char *class_name);
/* Adds an item for each rule that only renames a library's method or edits its arguments, if it follows
 * the library and has at least `least_count` instances. */
void library_calls_finish(RecipeItemList *items, LibraryCalls *self, uint64_t least_count);
