/* The folder that a site goes into. Pages are written aside and moved in at the end, so a failed run leaves
 * an older site whole. Files that are no part of a site are never touched. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct SiteFolder {
    char *path;
    char *staging;
    bool was_created;
} SiteFolder;

/* Fails if publishing would replace something that no earlier site wrote. Close it in either case. */
bool site_folder_open(SiteFolder *self, const char *path, Error *error);
/* `name` is relative to the site's root. */
bool site_folder_write(SiteFolder *self, const char *name, const char *text, size_t length, Error *error);
bool site_folder_publish(SiteFolder *self, Error *error);
/* Removes whatever was not published. */
void site_folder_close(SiteFolder *self);
