#include "match/statements/crowd.h"

#include <glib.h>

enum {
    VOTES_A_KEY = 48, /* a commoner key speaks only for its holders around the place */
    ENOUGH_VOTES = 128,
    KEY_WEIGHT = 1 << 20, /* shared among its holders */
};

typedef struct CrowdKey {
    uint64_t key;
    PointerList holders;
} CrowdKey;

typedef struct CrowdVote {
    uint32_t member, distance;
    uint64_t weight;
} CrowdVote;

typedef LIST(CrowdVote) CrowdVoteList;

static uint32_t holder_at(PointerList holders, uint32_t index)
{
    return *(const uint32_t *)holders.items[index];
}

void crowd_add(Crowd *self, Arena *arena, uint32_t member, HashList keys)
{
    const uint32_t *kept = arena_copy(arena, &member, sizeof member);
    FOR_EACH (key, keys) {
        const PointerList holders = table_all(&self->holders, *key);
        if (!holders.count || holders.items[holders.count - 1] != kept)
            table_add(&self->holders, arena, *key, kept);
    }
}

static int rarest_first(const void *left, const void *right)
{
    const CrowdKey *a = left;
    const CrowdKey *b = right;
    return a->holders.count != b->holders.count ? ORDER(a->holders.count, b->holders.count)
                                                : ORDER(a->key, b->key);
}

static int by_member(const void *a, const void *b)
{
    return ORDER(((const CrowdVote *)a)->member, ((const CrowdVote *)b)->member);
}

static int best_first(const void *left, const void *right)
{
    const CrowdVote *a = left;
    const CrowdVote *b = right;
    if (a->weight != b->weight)
        return ORDER(b->weight, a->weight);
    return a->distance != b->distance ? ORDER(a->distance, b->distance) : by_member(a, b);
}

static void cast_votes(CrowdVoteList *votes, Arena *arena, PointerList holders, uint32_t place)
{
    uint32_t first = 0;
    const uint32_t count = MIN(holders.count, VOTES_A_KEY);
    for (uint32_t last = holders.count - count; first < last;) {
        const uint32_t middle = first + (last - first) / 2;
        if (holder_at(holders, middle + count / 2) < place)
            first = middle + 1;
        else
            last = middle;
    }
    for (uint32_t i = first; i < first + count; i++) {
        const uint32_t member = holder_at(holders, i);
        LIST_PUSH(arena, votes,
                  (CrowdVote){member, MAX(member, place) - MIN(member, place), KEY_WEIGHT / holders.count});
    }
}

/* Leaves one vote for each member, with all its weight. */
static void add_up(CrowdVoteList *votes)
{
    LIST_SORT(votes, by_member);
    uint32_t count = 0;
    FOR_EACH (vote, *votes) {
        if (count && votes->items[count - 1].member == vote->member)
            votes->items[count - 1].weight += vote->weight;
        else
            votes->items[count++] = *vote;
    }
    votes->count = count;
}

IndexList crowd_search(const Crowd *self, Arena *arena, Budget *budget, HashList keys, uint32_t place,
                       uint32_t most)
{
    IndexList found = {0};
    if (!budget_spend(budget, 4 * ((uint64_t)keys.count + ENOUGH_VOTES)))
        return found;
    Arena scratch = {0};
    LIST(CrowdKey) held = {0};
    FOR_EACH (key, keys) {
        const PointerList holders = table_all(&self->holders, *key);
        if (holders.count)
            LIST_PUSH(&scratch, &held, (CrowdKey){*key, holders});
    }
    LIST_SORT(&held, rarest_first);
    CrowdVoteList votes = {0};
    for (uint32_t i = 0; i < held.count && votes.count < ENOUGH_VOTES; i++)
        if (!i || held.items[i].key != held.items[i - 1].key)
            cast_votes(&votes, &scratch, held.items[i].holders, place);
    add_up(&votes);
    LIST_SORT(&votes, best_first);
    for (uint32_t i = 0; i < MIN(votes.count, most); i++)
        LIST_PUSH(arena, &found, votes.items[i].member);
    arena_release(&scratch);
    return found;
}
