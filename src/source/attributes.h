/* The `linguist-generated` lines of a snapshot's .gitattributes files. libgit2 reads those files only from a
 * repository, and mixes in its work tree. */
#pragma once

#include "source/code_scope.h"
#include "source/snapshot.h"

typedef struct AttributeRule {
    const char *folder; /* of its file: "" or "a/b/" */
    TextList segments;  /* of its pattern */
    GeneratedAttribute value;
} AttributeRule;

typedef LIST(AttributeRule) AttributeRuleList;

/* Adds the rules of one file. A folder's file must be added before those below it. */
bool attributes_read(AttributeRuleList *out, Arena *arena, Snapshot *snapshot, const Entry *file,
                     Error *error);
GeneratedAttribute attributes_find(AttributeRuleList rules, const char *path);
