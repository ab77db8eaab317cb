#include "view/diff/model/subsequence.h"

#include "base/table.h"
#include "match/trees/align.h"

#include <glib.h>

enum {
    /* Where snips repeat much, each is tied only to the few copies that are nearest to its own place. */
    TIES_TO_SPARE = 1 << 16,
    FEWEST_COPIES = 8,
    HEAVIEST_SNIP = 4,
};

typedef struct ChainEnd {
    uint64_t weight;
    uint32_t tie; /* one more than its index; 0 for an empty chain */
} ChainEnd;

/* `ends` is a Fenwick tree over the old side's indexes. */
static ChainEnd heaviest_below(const ChainEnd *ends, uint32_t index)
{
    ChainEnd best = {0};
    for (; index > 0; index &= index - 1)
        if (ends[index].weight > best.weight || (ends[index].weight == best.weight && ends[index].tie))
            best = ends[index];
    return best;
}

TieList heaviest_chain(Arena *arena, TieList ties)
{
    if (!ties.items)
        return ties;
    uint32_t size = 0;
    FOR_EACH (tie, ties)
        size = MAX(size, tie->at[BEFORE] + 1);
    ChainEnd *ends = g_new0(ChainEnd, size + 1);
    ChainEnd *previous = g_new0(ChainEnd, ties.count + 1);
    for (uint32_t first = 0, end = 0; first < ties.count; first = end) {
        for (; end < ties.count && ties.items[end].at[AFTER] == ties.items[first].at[AFTER]; end++)
            previous[end] = heaviest_below(ends, ties.items[end].at[BEFORE]);
        for (uint32_t i = first; i < end; i++) {
            const ChainEnd longer = {previous[i].weight + ties.items[i].weight, i + 1};
            for (uint32_t at = ties.items[i].at[BEFORE] + 1; at <= size; at += at & -at)
                if (longer.weight > ends[at].weight)
                    ends[at] = longer;
        }
    }
    const uint32_t last = heaviest_below(ends, size).tie;
    TieList chain = {0};
    for (uint32_t tie = last; tie; tie = previous[tie - 1].tie)
        chain.capacity++;
    chain.items = ARENA_ARRAY(arena, Tie, chain.capacity);
    for (uint32_t tie = last; tie; tie = previous[tie - 1].tie)
        chain.items[chain.capacity - ++chain.count] = ties.items[tie - 1];
    g_free(ends);
    g_free(previous);
    return chain;
}

static Tie tie_of(SnipList after, uint32_t old, uint32_t new)
{
    return (Tie){{old, new}, MIN(after.items[new].end - after.items[new].start, HEAVIEST_SNIP)};
}

static TieList possible_ties(Arena *arena, SnipList before, SnipList after, uint32_t head, uint32_t tail)
{
    Table copies[2] = {{0}, {0}};
    for (uint32_t i = head; i + tail < before.count; i++)
        table_add(&copies[BEFORE], arena, before.items[i].hash, &before.items[i]);
    const uint32_t most = FEWEST_COPIES + TIES_TO_SPARE / (after.count - head - tail + 1);
    TieList ties = {0};
    for (uint32_t new = head; new + tail < after.count; new ++) {
        const uint64_t hash = after.items[new].hash;
        const PointerList old = table_all(&copies[BEFORE], hash);
        const uint32_t rank = table_all(&copies[AFTER], hash).count;
        table_add(&copies[AFTER], arena, hash, &after.items[new]);
        const uint32_t end = MIN(old.count, MAX(rank + most / 2, most));
        for (uint32_t i = end - MIN(end, most); i < end; i++)
            LIST_PUSH(arena, &ties, tie_of(after, (uint32_t)((Snip *)old.items[i] - before.items), new));
    }
    return ties;
}

TieList common_snips(Arena *arena, SnipList before, SnipList after)
{
    const uint32_t shorter = MIN(before.count, after.count);
    uint32_t head = 0;
    uint32_t tail = 0;
    TieList common = {.items = ARENA_ARRAY(arena, Tie, shorter), .capacity = shorter};
    for (; head < shorter && before.items[head].hash == after.items[head].hash; head++)
        LIST_PUSH(arena, &common, tie_of(after, head, head));
    while (head + tail < shorter &&
           before.items[before.count - tail - 1].hash == after.items[after.count - tail - 1].hash)
        tail++;
    if (head + tail < shorter) {
        Arena scratch = {0};
        const TieList middle = heaviest_chain(&scratch, possible_ties(&scratch, before, after, head, tail));
        FOR_EACH (tie, middle)
            LIST_PUSH(arena, &common, *tie);
        arena_release(&scratch);
    }
    for (; tail > 0; tail--)
        LIST_PUSH(arena, &common, tie_of(after, before.count - tail, after.count - tail));
    return common;
}
