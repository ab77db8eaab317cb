#include "mine/miners.h"

#include <glib.h>

Miner *miners_new(const MineOptions *options, Repo *repo, unsigned count, unsigned jobs, Error *error)
{
    Miner *miners = g_new0(Miner, count);
    for (unsigned i = 0; i < count; i++) {
        Repo *own = i == 0 ? repo : repo_open_again(repo, error);
        if (!own && i > 0) {
            miners_free(miners, i);
            return NULL;
        }
        miners[i] = miner_new(options, own, count);
        miners[i].match_threads = jobs;
    }
    return miners;
}

void miners_free(Miner *miners, unsigned count)
{
    for (unsigned i = 0; miners && i < count; i++) {
        Repo *own = i > 0 ? miners[i].repo : NULL;
        miner_release(&miners[i]);
        repo_free(own);
    }
    g_free(miners);
}
