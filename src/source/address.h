/* What is said of a repository's whereabouts, in the form that may be published. */
#pragma once

#include "base/arena.h"

/* Drops whatever can hold a token: the user, the password, the query and the fragment. A path on this
 * machine becomes "local:DIGEST/NAME", which tells two such origins apart and shows only the last part. An
 * address that cannot be parsed gives "". A public address stays as it is. */
const char *address_public(Arena *arena, const char *address);
/* libgit2 quotes the whole path of a file that it cannot read. This keeps only the file's name. */
const char *reason_public(Arena *arena, const char *reason);
