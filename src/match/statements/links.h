/* The links of any pair of statements. Most pairs are equal, and store none, since each of their terms is
 * simply linked to its copy. A search for what differs may read the stored ones alone. */
#pragma once

#include "match/statements/body.h"

static inline uint32_t pair_link_count(const StatementPair *pair)
{
    return pair->likeness == 100 ? pair->statement[BEFORE]->terms->size : pair->links.count;
}

static inline Link pair_link(const StatementPair *pair, uint32_t index)
{
    if (pair->likeness < 100)
        return pair->links.items[index];
    return (Link){{pair->statement[BEFORE]->terms + index, pair->statement[AFTER]->terms + index}, LINK_KEPT};
}
