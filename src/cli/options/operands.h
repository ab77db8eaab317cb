/* The two sides that diff and check compare: two folders or files, two revisions, a revision and the work
 * tree, or a revision or folder and a patch. */
#pragma once

#include "cli/options/command.h"
#include "source/git/commit_change.h"

#define SIDES_OPERANDS "OLD [NEW]"

/* To its GIT_EXTERNAL_DIFF git gives a path, then a file, an id and a mode for each side, and after a rename
 * the new path and a message. */
enum {
    FEWEST_GIT_OPERANDS = 7,
    MOST_GIT_OPERANDS = 9,
};

extern const OptionGroup sides_group; /* --repo, --merge-base and --patch */

typedef struct Sides {
    Change change;
    Snapshot *staged;        /* where NEW is the work tree: see WorkTree */
    Repo *repo;              /* NULL without --repo; the caller frees it, after failure too */
    const Commit *commit;    /* the new side, if it is a commit */
    const ContentId *parent; /* the old side, if it is a commit */
    const char *project;
} Sides;

/* For a path with a conflict, git gives nothing but the path. */
bool is_unmerged_path(const Arguments *arguments);
/* Takes up to two operands, or git's. All but the repository lives in the arguments' arena. */
bool open_sides(Sides *out, const Arguments *arguments, const PathFilter *filter, Error *error);
