/* What a change did to its source files as text: how many lines of which scope, and its patch id. */
#pragma once

#include "base/table.h"
#include "match/comparison.h"
#include "source/code_scope.h"
#include "source/git/patch_id.h"

/* A file's two versions, under one path or two. One is NULL where the file was added or removed. */
typedef struct FileVersions {
    const SourceFile *of[2];
} FileVersions;

typedef LIST(FileVersions) FileVersionsList;

/* Those that the comparison read. The list lies in its arena. */
FileVersionsList changed_files(const Comparison *comparison);

/* A zeroed one is that of no change. */
typedef struct Footprint {
    uint64_t lines[SCOPE_COUNT]; /* added or removed */
    uint32_t renamed_files;
    PatchId patch;
    Table scopes; /* by path */
} Footprint;

/* `lines` and `patch` stay zeroed unless `with_lines`. Returns false if a .gitattributes file cannot be read;
 * all is then measured without it. */
bool footprint_measure(Footprint *out, Arena *arena, const Comparison *comparison, bool with_lines,
                       Error *error);
/* The scope of a finding, by the file of its new side, or of its old side if `new_path` is NULL. */
CodeScope footprint_scope(const Footprint *self, const char *old_path, const char *new_path);
