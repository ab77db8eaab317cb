/* The lines with which diff, git and Subversion say that something changed without showing how. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Omission {
    const char *path;   /* as the line has it, perhaps under folders that are no part of the project */
    bool is_in_project; /* those folders have been dropped */
    const char *remedy;
    uint32_t number; /* of the line in the patch */
    bool may_be_folder;
} Omission;

/* Whether a line that starts with these bytes may be one. */
bool starts_like_omission(const char *line, size_t length);
/* Returns false if the line is none. */
bool omission_read(Omission *out, Arena *arena, const char *line);
