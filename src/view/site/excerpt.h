/* The code that one commit's page shows. Each line is in the page once, however many refactorings touch it;
 * a refactoring names the ranges it wants, and the script sets them side by side. */
#pragma once

#include "base/table.h"
#include "source/git/repo.h"
#include "view/site/html.h"

#include <jansson.h>

typedef LIST(Repo *) RepoList;

typedef enum ExcerptSide {
    EXCERPT_BEFORE,
    EXCERPT_AFTER,
} ExcerptSide;

typedef struct ExcerptFile ExcerptFile;

typedef struct Excerpts {
    Arena *arena;
    const char *encoding;   /* NULL for UTF-8 */
    Snapshot *snapshots[2]; /* by side; NULL where no repository has that commit */
    LIST(ExcerptFile *) files;
    Table file_index;
} Excerpts;

/* Returns false, leaving `self` fit for use but without code, if no repository has the commit. */
bool excerpts_open(Excerpts *self, Arena *arena, RepoList repos, const json_t *commit, const char *encoding);
/* The ranges for one side of a refactoring, as JSON, or NULL if there are none. Each is
 * [file, first line of context, first line, last line, last line of context]. */
const char *excerpts_take(Excerpts *self, const json_t *refactoring, ExcerptSide side);
/* Adds the lines of all the ranges taken. */
void excerpts_write(Page *page, const Excerpts *self);
