#include "match/statements/crowd.h"

#include <glib.h>

enum {
    VOTES_A_KEY = 48, /* a commoner key speaks only for its holders around the place */
    ENOUGH_VOTES = 128,
    MOST_VOTES = ENOUGH_VOTES + VOTES_A_KEY,
    BALLOT_SLOTS = 512,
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

/* One vote for each member, with all its weight. */
typedef struct Ballot {
    uint32_t cast, count;
    uint8_t entries[BALLOT_SLOTS]; /* by a member's hash: its place in `votes`, from 1 */
    CrowdVote votes[MOST_VOTES];
} Ballot;

G_STATIC_ASSERT(MOST_VOTES <= UINT8_MAX);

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

static bool is_better(CrowdVote a, CrowdVote b)
{
    if (a.weight != b.weight)
        return a.weight > b.weight;
    return a.distance != b.distance ? a.distance < b.distance : a.member < b.member;
}

static void add_vote(Ballot *self, uint32_t member, uint32_t place, uint32_t weight)
{
    uint32_t slot = member * 0x9e3779b9U >> 16;
    uint8_t *entry;
    while (*(entry = &self->entries[slot % BALLOT_SLOTS]) && self->votes[*entry - 1].member != member)
        slot++;
    if (!*entry) {
        self->votes[self->count++] = (CrowdVote){member, MAX(member, place) - MIN(member, place), 0};
        *entry = (uint8_t)self->count;
    }
    self->votes[*entry - 1].weight += weight;
    self->cast++;
}

static void cast_votes(Ballot *ballot, PointerList holders, uint32_t place)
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
    for (uint32_t i = first; i < first + count; i++)
        add_vote(ballot, holder_at(holders, i), place, KEY_WEIGHT / holders.count);
}

/* Leaves the best, in their order. */
static void keep_best(Ballot *self, uint32_t most)
{
    for (uint32_t i = 1; i < self->count; i++) {
        const CrowdVote vote = self->votes[i];
        uint32_t at = MIN(i, most);
        for (; at > 0 && is_better(vote, self->votes[at - 1]); at--)
            self->votes[at] = self->votes[at - 1];
        self->votes[at] = vote;
    }
    self->count = MIN(self->count, most);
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
    Ballot ballot = {0};
    for (uint32_t i = 0; i < held.count && ballot.cast < ENOUGH_VOTES; i++)
        if (!i || held.items[i].key != held.items[i - 1].key)
            cast_votes(&ballot, held.items[i].holders, place);
    keep_best(&ballot, most);
    for (uint32_t i = 0; i < ballot.count; i++)
        LIST_PUSH(arena, &found, ballot.votes[i].member);
    arena_release(&scratch);
    return found;
}
