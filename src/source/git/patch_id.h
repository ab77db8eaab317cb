/* What a change did to the lines of its files, so that its repeats and its reverts can be known. As in `git
 * patch-id`, that is its hunks with three lines of context, less line numbers and white space. */
#pragma once

#include "base/text.h"

/* A hash of the hunks' old lines and one of their new lines, so that a revert has the two swapped. A zeroed
 * one is the empty patch. */
typedef struct PatchId {
    uint64_t sides[2];
} PatchId;

typedef struct PatchIdText {
    char text[2 * 16 + 1];
} PatchIdText;

/* Adds one file, in any order, and returns how many lines were added or removed. The path and text are NULL
 * on a side that lacks the file. */
uint64_t patch_id_add(PatchId *self, const char *const paths[2], const Bytes texts[2]);
/* True for a change of white space alone, too. */
bool patch_id_is_empty(PatchId self);
/* Equal for equal patches. */
uint64_t patch_id_key(PatchId self);
PatchId patch_id_reversed(PatchId self);
PatchIdText patch_id_text(PatchId self);
/* The empty patch if `text` is NULL or no id. */
PatchId patch_id_parse(const char *text);

/* A hash of a file's lines in any order, less white space. The difference between two versions depends only
 * on the lines added and removed, whatever is around them. */
uint64_t sum_of_lines(const char *path, Bytes text);
