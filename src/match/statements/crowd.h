/* Where there are too many candidates to compare each with each, a crowd names the few that are worth it:
 * those that share the rarest keys with what is sought and, where keys tell nothing, those in its place. */
#pragma once

#include "match/statements/body.h"

/* Its members are numbers. A zeroed crowd is empty; a filled one may be read by any thread. */
typedef struct Crowd {
    Table holders; /* by key, in rising order */
} Crowd;

/* Members must be added in rising order. A key may repeat. */
void crowd_add(Crowd *self, Arena *arena, uint32_t member, HashList keys);
/* At most `most` members that have one of the keys, best first. Of equals, the nearest to `place` wins. The
 * cost does not grow with the crowd. */
IndexList crowd_search(const Crowd *self, Arena *arena, Budget *budget, HashList keys, uint32_t place,
                       uint32_t most);
