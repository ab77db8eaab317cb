/* What a change did to its source files as text: how many lines of which scope, and its patch id. */
#pragma once

#include "base/table.h"
#include "match/comparison.h"
#include "source/attributes.h"
#include "source/code_scope.h"
#include "source/git/patch_id.h"

/* A file's two versions, under one path or two. One is NULL where the file was added or removed. */
typedef struct FileVersions {
    const SourceFile *of[2];
} FileVersions;

typedef LIST(FileVersions) FileVersionsList;

/* Those that the comparison read. */
FileVersionsList changed_files(Arena *arena, const Comparison *comparison);

/* A zeroed one is that of no change. */
typedef struct Footprint {
    uint64_t lines[SCOPE_COUNT]; /* added or removed */
    uint32_t renamed_files;
    PatchId patch;
    Table scopes; /* by path */
} Footprint;

/* Returns false if a .gitattributes file cannot be read. No other thread may use the snapshots meanwhile. */
bool footprint_read_attributes(AttributeRuleList *out, Arena *arena, const Comparison *comparison,
                               Error *error);
/* `lines` and `patch` stay zeroed unless `with_lines`. */
Footprint footprint_measure(Arena *arena, Arena *scratch, const Comparison *comparison,
                            AttributeRuleList rules, bool with_lines);
/* The scope of a finding, by the file of its new side, or of its old side if `new_path` is NULL. */
CodeScope footprint_scope(const Footprint *self, const char *old_path, const char *new_path);
