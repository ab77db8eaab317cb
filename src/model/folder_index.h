/* Finds source files, package folders and build files in a snapshot without walking it. What a folder holds
 * is cached by its id, so a new commit costs only the folders that it changed. */
#pragma once

#include "base/table.h"
#include "model/language.h"
#include "source/snapshot.h"

typedef struct IndexedFolder IndexedFolder;
typedef struct FolderIndex FolderIndex;
/* Makes something of a build file's bytes, in `arena`. */
typedef const void *(*BuildFileParser)(Arena *arena, const char *path, Bytes text);

/* An index serves one thread at a time. What it gives never changes, so any thread may search it. */
FolderIndex *folder_index_new(const LanguageList *languages);
FolderIndex *folder_index_ref(FolderIndex *self);
/* `self` may be NULL. */
void folder_index_unref(FolderIndex *self);
size_t folder_index_size(const FolderIndex *self);
/* A folder that cannot be read counts as empty. */
const IndexedFolder *folder_index_root(FolderIndex *self, Snapshot *snapshot);
bool indexed_folder_is_whole(const IndexedFolder *self);
/* What `parse` makes of the file, which is cached by its id. NULL if it is too large or cannot be read.
 * `encoding` is that of the sources, and serves only for a file that is not UTF-8. */
const void *folder_index_build_file(FolderIndex *self, Snapshot *snapshot, const Entry *file,
                                    const char *encoding, BuildFileParser parse, Error *error);

/* Each list is in an order that the snapshot alone decides. */

/* The source files, of any language, that are called `stem` and an extension. */
EntryList indexed_sources(Arena *arena, const IndexedFolder *root, Name stem);
/* Those that lie in the folder at `path` itself. */
EntryList indexed_sources_in(Arena *arena, const IndexedFolder *root, const char *path);
EntryList indexed_all_sources(Arena *arena, const IndexedFolder *root);
/* The folders of that name that hold source files themselves. */
EntryList indexed_packages(Arena *arena, const IndexedFolder *root, Name name);
EntryList indexed_build_files(Arena *arena, const IndexedFolder *root);
