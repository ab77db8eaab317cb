/* What git would have made of a merge by itself. Nothing is written to the repository. */
#pragma once

#include "source/git/repo.h"

/* Holds the merged objects in memory, beside the repository's own. */
typedef struct Remerge {
    Repo *repo;
    Snapshot *ours;   /* with each conflict settled for the first parent */
    Snapshot *theirs; /* and for the second; NULL if there was no conflict */
} Remerge;

/* `commit` has two parents. The snapshots last until remerge_release, which follows failure too. */
bool remerge(Remerge *out, Arena *arena, Repo *repo, const Commit *commit, Error *error);
void remerge_release(Remerge *self);
