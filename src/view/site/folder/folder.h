/* The folder that a site goes into. Pages are written aside and moved in at the end, so a failed run leaves
 * an older site whole. Only files that an earlier run wrote, and that are as it wrote them, are replaced or
 * removed. */
#pragma once

#include "view/site/folder/manifest.h"

#include <dirent.h>

typedef struct SiteFolder {
    char *path;
    char *staging;
    DIR *lock;
    Manifest *earlier, *written;
    bool was_created;
} SiteFolder;

/* Fails if another run is writing there. Close it in either case. */
bool site_folder_open(SiteFolder *self, const char *path, Error *error);
/* `name` is relative to the site's root. */
bool site_folder_write(SiteFolder *self, const char *name, const char *text, size_t length, Error *error);
/* Changes nothing if another file has the place of a page. */
bool site_folder_publish(SiteFolder *self, Error *error);
/* Removes whatever was not published. */
void site_folder_close(SiteFolder *self);
