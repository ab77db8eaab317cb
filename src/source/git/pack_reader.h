/* Reads packed objects about twice as fast as libgit2: it inflates with libdeflate, takes no lock, and
 * keeps the deltas along a chain, since a history asks for their versions next. A reader belongs to one
 * thread. */
#pragma once

#include "source/git/pack.h"

typedef struct PackReader PackReader;

/* `folders` are object folders, each of which may have a "pack" folder. */
PackReader *pack_reader_new(const GPtrArray *folders);
/* For another thread. The two share their open files. Any thread may call it. */
PackReader *pack_reader_new_beside(const PackReader *other);
void pack_reader_free(PackReader *self);
/* The same for a moment, with a small cache. Give it back before `other` is freed. */
PackReader *pack_reader_borrow(const PackReader *other);
void pack_reader_give_back(PackReader *self);

/* The bytes last until the next call. Gives GIT_OBJECT_INVALID for an object that is loose, very large,
 * missing or damaged. */
git_object_t pack_reader_read(Bytes *out, PackReader *self, ContentId id);
