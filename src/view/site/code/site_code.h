/* Compares a report's commits again, in the repositories that the user named, to show their code. */
#pragma once

#include "mine/miner.h"
#include "study/runs/runs.h"
#include "view/diff/model/code_diff.h"

#include <jansson.h>

typedef LIST(Repo *) RepoList;

/* It serves one thread. Set the first two fields; the rest starts zeroed. */
typedef struct SiteCode {
    RepoList repos;
    unsigned threads; /* that each have one of these */
    const Run *run;   /* that the rest is for */
    Arena arena;
    DiffOptions viewing;
    MineOptions options;
    Miner miner;
    WordFilters words;
} SiteCode;

/* The first repository that has the commit, or NULL. */
Repo *site_code_repo(const SiteCode *self, const json_t *commit);
/* Of the files that the report was mined from. NULL if no repository has the commit, if the report has it as
 * skipped or failed, or if it cannot be read. */
const CodeDiff *site_code_diff(SiteCode *self, Arena *arena, const Run *run, const json_t *commit);
/* The whole lines of a location that has a `sha1`; NULL if no repository has them. */
const char *site_code_lines(const SiteCode *self, Arena *arena, const Run *run, const json_t *location);
void site_code_release(SiteCode *self);
