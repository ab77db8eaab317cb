/* How two declarations of one element differ for the code that uses it. */
#pragma once

#include "mine/api/release.h"

typedef struct ApiDifference {
    TextList details; /* as in "is now final" */
    bool is_breaking; /* code that was written or compiled against the old one may fail */
    bool may_break;   /* whether it does depends on a type whose members are not known */
} ApiDifference;

/* Both are indexed by BEFORE and AFTER. */
typedef struct ReleasePair {
    Arena *arena;
    Release release[2];
} ReleasePair;

/* What an old class is called now; the name itself if it has no successor. */
const char *name_now(const ReleasePair *self, const char *qualified);

ApiDifference class_difference(const ReleasePair *self, const Export *old, const Export *new);
/* It leaves the element's name, class and erased parameters to the caller. */
ApiDifference member_difference(const ReleasePair *self, const Export *before, const ApiDeclaration *after);
/* For a method that overrides one which the old `class` only inherited. */
ApiDifference override_difference(const ReleasePair *self, const Export *class,
                                  const ApiDeclaration *inherited, const ApiDeclaration *after);
/* Whether the compiler makes it implement all that it inherits. False for NULL. */
bool is_concrete(const Export *class);
/* False for a protected member of a class that no user can inherit from. */
bool is_reachable(const Export *element);
