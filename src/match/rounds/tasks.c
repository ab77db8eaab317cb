/* Runs a round's tasks. On several threads, each task runs ahead on a budget of its own, and they are charged
 * in their order. A task that took more than those before it turn out to have left is run again with just
 * that, so the work limit is passed at the same step as on one thread. */
#include "match/rounds/rounds.h"

#include <glib.h>

enum {
    LEAST_TASKS_A_THREAD = 4,
    LARGE_TASK = 4,  /* times the mean */
    TASKS_A_SIDE = 8 /* it takes this many times as much for a thread to be worth a side */
};

typedef struct TaskBill {
    bool finished; /* within the budget that it was given */
    uint64_t steps;
    const char *path; /* the last that it entered, or NULL */
    Cutoff cutoff;
} TaskBill;

typedef struct Round {
    Comparison *comparison;
    RoundTask *task;
    void *context;
    Table *memos;      /* by worker */
    WeighingLog *logs; /* by task */

    const uint32_t *order; /* in which tasks run ahead; NULL for their own */
    TaskBill *bills;
    _Atomic uint64_t spent; /* by the tasks that have run ahead */
    _Atomic bool overdrawn; /* they have passed the limit, so no more are started */
} Round;

static Scorer scorer_of(const Comparison *comparison, Arena *arena, Budget *budget, Table *round_memo,
                        WeighingLog *log)
{
    return (Scorer){.comparison = comparison,
                    .arena = arena,
                    .aligner = comparison_aligner(comparison, arena, budget),
                    .log = log,
                    .round_memo = round_memo};
}

Scorer *round_scorer(Comparison *self)
{
    const Scorer scorer =
        scorer_of(self, self->arena, &self->budget, ARENA_NEW(self->arena, Table), &self->log);
    return arena_copy(self->arena, &scorer, sizeof scorer);
}

static void run_task(const Round *self, uint32_t index, unsigned worker, Budget *budget)
{
    Arena *arena = self->comparison->workers.arenas[worker];
    const WeighingLog *log = &self->comparison->log;
    self->logs[index] = (WeighingLog){.arena = arena, .keeps_all = log->keeps_all, .leniency = log->leniency};
    Scorer scorer = scorer_of(self->comparison, arena, budget, &self->memos[worker], &self->logs[index]);
    self->task(&scorer, self->context, index);
}

static void run_ahead(void *context, uint32_t turn, unsigned worker)
{
    Round *self = context;
    const uint32_t index = self->order ? self->order[turn] : turn;
    const uint64_t left = self->comparison->budget.left;
    const uint64_t spent = self->spent;
    if (self->overdrawn || spent > left)
        return;
    Budget budget = {.left = left - spent};
    run_task(self, index, worker, &budget);
    self->bills[index] =
        (TaskBill){!budget.exhausted, left - spent - budget.left, budget.path, budget.cutoff};
    self->spent += self->bills[index].steps;
    if (budget.exhausted)
        self->overdrawn = true;
}

/* Returns false, and charges nothing, unless the task did just what it would have done on this budget. */
static bool pay(Budget *budget, const TaskBill *bill)
{
    if (!bill->finished || budget->exhausted || bill->steps > budget->left)
        return false;
    budget_cut_off(budget, bill->cutoff);
    if (bill->path)
        budget_enter(budget, bill->path);
    return budget_spend(budget, bill->steps);
}

void comparison_run_tasks(const Comparison *self, unsigned threads, uint32_t count, ParallelTask *task,
                          void *context)
{
    const Limits *limits = &reader_options(file_set_reader(self->file_set))->limits;
    self->workers.loop(threads, limits_stack_bytes(limits), count, task, context);
}

unsigned comparison_threads_for(const Comparison *self, uint32_t small_tasks)
{
    return CLAMP(small_tasks / LEAST_TASKS_A_THREAD, 1, self->workers.count);
}

typedef struct SideRound {
    Arena *const *arenas;
    SideTask *task;
    void *context;
} SideRound;

static void run_side(void *context, uint32_t side, unsigned worker)
{
    const SideRound *round = context;
    round->task(round->context, round->arenas[worker], (Side)side);
}

void comparison_run_sides(Comparison *self, uint32_t small_tasks, SideTask *task, void *context)
{
    comparison_run_tasks(self, comparison_threads_for(self, small_tasks / TASKS_A_SIDE), 2, run_side,
                         &(SideRound){self->workers.arenas, task, context});
}

/* The others keep their order, since neighbours share code. */
static const uint32_t *large_first(Arena *arena, uint32_t count, TaskSize *size, const void *context)
{
    uint64_t *sizes = ARENA_ARRAY(arena, uint64_t, count), total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += sizes[i] = size(context, i);
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count), *next = order;
    for (int large = 1; large >= 0; large--)
        for (uint32_t i = 0; i < count; i++)
            if ((sizes[i] > LARGE_TASK * total / count) == large)
                *next++ = i;
    return order;
}

void round_run_by_size(Comparison *self, uint32_t count, RoundTask *task, TaskSize *size, void *context)
{
    if (!count)
        return;
    const unsigned threads = self->budget.exhausted ? 1 : comparison_threads_for(self, count);
    Round round = {.comparison = self,
                   .task = task,
                   .context = context,
                   .memos = ARENA_ARRAY(self->arena, Table, threads),
                   .logs = ARENA_ARRAY(self->arena, WeighingLog, count)};
    if (threads > 1) {
        round.bills = ARENA_ARRAY(self->arena, TaskBill, count);
        round.order = size ? large_first(self->arena, count, size, context) : NULL;
        comparison_run_tasks(self, threads, count, run_ahead, &round);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!round.bills || !pay(&self->budget, &round.bills[i]))
            run_task(&round, i, 0, &self->budget);
        FOR_EACH (weighing, round.logs[i].weighings)
            LIST_PUSH(self->arena, &self->log.weighings, *weighing);
    }
}

void round_run(Comparison *self, uint32_t count, RoundTask *task, void *context)
{
    round_run_by_size(self, count, task, NULL, context);
}

typedef struct RivalRound {
    RivalTask *task;
    const void *context;
    RivalList *lists;
} RivalRound;

static void list_rivals(Scorer *scorer, void *context, uint32_t index)
{
    const RivalRound *round = context;
    round->lists[index] = round->task(scorer, round->context, index);
}

RivalList round_rivals(Comparison *self, uint32_t count, RivalTask *task, const void *context)
{
    RivalRound round = {task, context, ARENA_ARRAY(self->arena, RivalList, count)};
    round_run(self, count, list_rivals, &round);
    RivalList all = {0};
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH (rival, round.lists[i])
            LIST_PUSH(self->arena, &all, *rival);
    return all;
}
