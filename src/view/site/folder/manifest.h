/* The list, kept in a site's folder, of the files that `site` wrote there, each with a hash of its bytes. */
#pragma once

#include "base/error.h"

#include <glib.h>

#define MANIFEST_NAME ".refminer-site"

/* A set of lines "HASH NAME". A name is there twice while a run replaces that file. */
typedef GHashTable Manifest;

Manifest *manifest_new(void);
/* Adds what the folder's list has; there need be none. */
bool manifest_read(Manifest *self, const char *folder, Error *error);
/* Writes the lines of both. `also` may be NULL. */
bool manifest_write(Manifest *self, Manifest *also, const char *folder, Error *error);

void manifest_add(Manifest *self, const char *name, const char *text, size_t length);
/* Whether the folder has an ordinary file of that name, with bytes that the list has for it. */
bool manifest_vouches_for(Manifest *self, const char *folder, const char *name);
/* The names in order, borrowed from the list. */
GPtrArray *manifest_names(Manifest *self);
