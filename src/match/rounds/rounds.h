/* Matching goes in rounds. In a round, tasks score candidates against the pairs and the evidence as they were
 * when it began, so neither their order nor their threads can change a score. Then one thread takes the best
 * candidates as pairs, and closes the round, which makes the evidence anew. */
#pragma once

#include "match/clues/clues.h"
#include "match/pairs/pairs.h"
#include "match/pairs/scope.h"
#include "match/pairs/signature.h"

/* All that a score may use. It reads the comparison, and writes only here. */
typedef struct Scorer {
    const Comparison *comparison;
    Arena *arena;    /* its thread's own; it lasts as long as the comparison */
    Aligner aligner; /* with the task's budget */
    WeighingLog *log;
    /* Answers that need not be found twice. Those that cost work are kept for one task only, lest its charge
     * depend on what its thread did before. */
    Table task_memo;
    Table *round_memo;
} Scorer;

/* A possible pair of classes or members. */
typedef struct Rival {
    void *of[2];
    uint32_t id[2];
    int score;
    Mapping *mapping;
} Rival;

typedef LIST(Rival) RivalList;

/* Best first. */
void rivals_sort(RivalList *self);
/* Adds one to a list that is in that order. */
void rivals_insert(RivalList *self, Arena *arena, Rival rival);
/* Best first, some that share no side and that together score most above `floor`. Sorts the list. */
RivalList rivals_choose(Arena *arena, RivalList rivals, int floor);

/* How many of the comparison's threads are worth starting for that much work. */
unsigned comparison_threads_for(const Comparison *self, uint32_t small_tasks);
/* For tasks that score nothing, and spend none of the budget. */
void comparison_run_tasks(const Comparison *self, unsigned threads, uint32_t count, ParallelTask *task,
                          void *context);

/* Runs one for each side. `small_tasks` is the size of the work, and `arena` lasts as long as the comparison.
 */
typedef void SideTask(void *context, Arena *arena, Side side);
void comparison_run_sides(Comparison *self, uint32_t small_tasks, SideTask *task, void *context);

/* A task may be run twice. It writes only to a place of its own, and all of that each time. */
typedef void RoundTask(Scorer *scorer, void *context, uint32_t index);
/* Runs the tasks from 0 to `count - 1`. Whatever the threads, each gives the result that it would if they ran
 * in that order, with the budget that those before it left. */
void round_run(Comparison *self, uint32_t count, RoundTask *task, void *context);
/* The same, but threads begin with the tasks that are much larger than most, so that none is left to run
 * alone at the end. */
typedef uint64_t TaskSize(const void *context, uint32_t index);
void round_run_by_size(Comparison *self, uint32_t count, RoundTask *task, TaskSize *size, void *context);

typedef RivalList RivalTask(Scorer *scorer, const void *context, uint32_t index);
/* The same, and joins the tasks' lists in their order. */
RivalList round_rivals(Comparison *self, uint32_t count, RivalTask *task, const void *context);

/* For a score that only the choosing of pairs calls for. It serves until the round is closed. */
Scorer *round_scorer(Comparison *self);

/* `mapping` may be NULL: round_close makes one if the two differ. */
UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping);
void comparison_remove(Comparison *self, const UnitPair *pair);
/* Maps and links the statements of the new pairs, and makes the evidence anew. */
void round_close(Comparison *self);

/* The pairs that have a mapping. */
UnitPairList mapped_pairs(Comparison *self);
Mapping *map_units(Scorer *self, Unit *before, Unit *after);
