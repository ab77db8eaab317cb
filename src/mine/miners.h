/* A miner for each thread of a pipeline. */
#pragma once

#include "mine/miner.h"

/* The first borrows `repo`, which may be NULL, as the calling thread has no use for it meanwhile. The others
 * open their own. Each matches on as many of the `jobs` threads as are idle. Returns NULL on
 * failure. */
Miner *miners_new(const MineOptions *options, Repo *repo, unsigned count, unsigned jobs, Error *error);
/* Takes NULL. */
void miners_free(Miner *miners, unsigned count);
