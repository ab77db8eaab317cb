/* The libraries that a change adds to a project, removes from it or updates, by its build files. */
#pragma once

#include "model/reader.h"

/* Where modules differ, a version lists all of theirs, with commas between. */
typedef struct DependencyChange {
    const char *group;
    const char *artifact;
    const char *from; /* NULL on a side that lacks the library, or names no version */
    const char *to;
} DependencyChange;

typedef LIST(DependencyChange) DependencyChangeList;

/* Each list is in order of group and artifact. */
struct DependencyChanges {
    DependencyChangeList added, removed, updated;
    bool compared; /* the change touches a build file */
};

/* The project counts as a whole, without its own modules. A file that cannot be read on one side is left
 * out on both. */
DependencyChanges compare_dependencies(Arena *arena, FileSet *files, const Change *change);
