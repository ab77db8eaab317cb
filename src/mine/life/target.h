/* Finds the class, method or field that a user means. */
#pragma once

#include "mine/life/edits.h"
#include "mine/miner.h"

/* An element in one version of a file, as plain data. */
typedef struct Sighting {
    Entry file;
    uint32_t offset;  /* of its member's first token */
    uint32_t node;    /* the index of a nested method in its member's tree; else 0 */
    uint32_t line;    /* of its name */
    Name simple_name; /* its member's, which tells apart the fields of one declaration */
    const char *name; /* "shop.Cart#add(Item, int)" */
} Sighting;

typedef LIST(Sighting) SightingList;

Sighting sighting_of(Arena *arena, LivingElement element, ContentId file);
/* `file` is a reading of the sighting's file. */
LivingElement sighted_element(const Sighting *self, const SourceFile *file);
/* The same place in a member that has the same tokens as the sighting's. */
LivingElement sighted_in(const Sighting *self, const Member *member);

/* As file_set_read_version, but a file that is skipped is a failure too, and the error has its path. */
bool read_version(const SourceFile **out, FileSet *files, Snapshot *snapshot, const Entry *file,
                  const SourceFile *like, Error *error);
/* Reads the source file at a path that a user gave. Returns NULL on failure. */
const SourceFile *target_file(Entry *entry, Arena *arena, FileSet *files, Snapshot *snapshot,
                              const char *path, Error *error);

/* `target` is PATH:LINE, or CLASS, CLASS#MEMBER or CLASS#METHOD(TYPE, ...) with as much of the package as the
 * user likes. Gives all that it can mean, and fails if that is nothing. */
bool target_find(SightingList *out, Arena *arena, Miner *miner, Snapshot *snapshot, const char *target,
                 Error *error);
