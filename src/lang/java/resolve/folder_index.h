/* Finds Java files, package folders and build files in a snapshot without walking it. What a folder holds
 * is cached by its id, so a new commit costs only the folders that it changed. */
#pragma once

#include "base/name.h"
#include "base/table.h"
#include "source/snapshot.h"

typedef struct IndexedFolder IndexedFolder;

/* A zeroed index is empty and ready. */
typedef struct FolderIndex {
    Arena arena;
    Table folders;     /* by id */
    Table build_files; /* parsed, by id; see dependencies.c */
} FolderIndex;

/* Valid until folder_index_trim. A folder that cannot be read counts as empty. */
const IndexedFolder *folder_index_root(FolderIndex *self, Snapshot *snapshot);
/* Forgets everything if it has grown past `bytes`. */
void folder_index_trim(FolderIndex *self, size_t bytes);

/* Each list is in an order that the snapshot alone decides. */

/* The files called `stem`.java. */
EntryList indexed_sources(Arena *arena, const IndexedFolder *root, Name stem);
EntryList indexed_all_sources(Arena *arena, const IndexedFolder *root);
/* The folders of that name that hold Java files themselves. */
EntryList indexed_packages(Arena *arena, const IndexedFolder *root, Name name);
EntryList indexed_build_files(Arena *arena, const IndexedFolder *root);
