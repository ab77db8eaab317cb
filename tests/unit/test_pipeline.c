#include "mine/pipeline.h"

#include "base/parallel.h"
#include "base/shared_table.h"

#include <glib.h>
#include <setjmp.h>
#include <stdatomic.h>

#include <cmocka.h>

enum {
    ITEMS = 3000,
    THREADS = 5
};

typedef struct Job {
    size_t result_bytes;
    uint32_t stop_at;
    uint32_t delivered;
    uint32_t out_of_order;
    int most_alive;
    bool all_slow;
    atomic_bool helped;
    void *(*work)(void *context, unsigned thread, uint32_t index, size_t *bytes); /* NULL for the usual */
} Job;

static atomic_int alive;

static void *work(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    (void)thread;
    *bytes = ((const Job *)context)->result_bytes;
    alive++;
    return g_memdup2(&index, sizeof index);
}

static bool is_slow(void *context, unsigned thread, uint32_t index)
{
    (void)thread;
    return ((const Job *)context)->all_slow || index == ITEMS - 2;
}

static bool deliver(void *context, void *result, Error *error)
{
    Job *job = context;
    job->out_of_order += *(const uint32_t *)result != job->delivered;
    job->most_alive = MAX(job->most_alive, alive);
    return ++job->delivered != job->stop_at || error_set(error, "stopped");
}

static void release(void *result)
{
    alive--;
    g_free(result);
}

static bool run(Job *job, uint32_t count)
{
    Pipeline pipeline = {.count = count,
                         .threads = pipeline_threads(THREADS, count),
                         .stack_bytes = 1 << 20,
                         .context = job,
                         .work = job->work ? job->work : work,
                         .is_slow = is_slow,
                         .deliver = deliver,
                         .release = release};
    Error error;
    bool ok = pipeline_run(&pipeline, &error);
    assert_int_equal(job->out_of_order, 0);
    assert_int_equal(alive, 0);
    return ok;
}

static void every_result_comes_once_and_in_order(void **state)
{
    (void)state;
    const uint32_t counts[] = {0, 1, THREADS - 1, ITEMS};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        Job job = {0};
        assert_true(run(&job, counts[i]));
        assert_int_equal(job.delivered, counts[i]);
    }
}

static void slow_items_that_go_first_keep_their_places(void **state)
{
    (void)state;
    Job job = {.all_slow = true};
    assert_true(run(&job, ITEMS));
    assert_int_equal(job.delivered, ITEMS);
}

static void large_results_do_not_pile_up(void **state)
{
    (void)state;
    Job job = {.result_bytes = 1 << 30, .all_slow = true};
    assert_true(run(&job, ITEMS));
    assert_in_range(job.most_alive, 1, THREADS + 2);
}

static void a_failed_delivery_stops_the_threads_that_wait(void **state)
{
    (void)state;
    Job job = {.result_bytes = 1 << 30, .stop_at = 10};
    assert_false(run(&job, ITEMS));
    assert_int_equal(job.delivered, 10);
}

static void note_helper(void *helped, uint32_t task, unsigned worker)
{
    (void)task;
    if (worker > 0)
        *(atomic_bool *)helped = true;
    if (!*(atomic_bool *)helped)
        g_usleep(100);
}

static void a_loop_takes_only_the_threads_that_are_idle(void **state)
{
    (void)state;
    atomic_bool helped = false;
    parallel_set_busy();
    parallel_for(2, 20, note_helper, &helped);
    assert_false(helped);
    parallel_set_idle();
    parallel_for(2, 100000, note_helper, &helped);
    assert_true(helped);
}

static void *work_until_helped(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    if (index == 0)
        parallel_for(THREADS, 100000, note_helper, &((Job *)context)->helped);
    return work(context, thread, index, bytes);
}

static void threads_without_an_item_help_a_slow_one(void **state)
{
    (void)state;
    const size_t sizes[] = {0, 1 << 30}; /* they have finished, or wait for room */
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Job job = {.result_bytes = sizes[i], .work = work_until_helped};
        assert_true(run(&job, ITEMS));
        assert_true(job.helped);
    }
}

static void wait_until(atomic_bool *flag)
{
    while (!*flag)
        g_usleep(100);
}

typedef struct Nest {
    atomic_bool entered, helped;
} Nest;

static void nest_loop(void *context, uint32_t task, unsigned worker)
{
    (void)worker;
    Nest *nest = context;
    if (task == 0) {
        wait_until(&nest->entered);
        return;
    }
    nest->entered = true;
    parallel_for(2, 100000, note_helper, &nest->helped);
}

static void a_caller_that_waits_leaves_its_place_to_an_inner_loop(void **state)
{
    (void)state;
    Nest nest = {0};
    parallel_for(2, 2, nest_loop, &nest);
    assert_true(nest.helped);
}

static void set_flag(void *flag, uint32_t task, unsigned worker)
{
    (void)task;
    (void)worker;
    *(atomic_bool *)flag = true;
}

static void a_started_loop_runs_on_an_idle_thread_or_else_at_its_end(void **state)
{
    (void)state;
    atomic_bool ran = false;
    ParallelLoop *loop = parallel_start(1, 0, 1, set_flag, &ran);
    assert_false(ran);
    parallel_finish(loop);
    assert_true(ran);

    ran = false;
    loop = parallel_start(2, 32 << 20, 1, set_flag, &ran);
    wait_until(&ran);
    parallel_finish(loop);
}

typedef struct Race {
    SharedTable table;
    Arena arenas[THREADS];
    const void *kept[ITEMS * THREADS];
} Race;

static void add_own_place(void *context, uint32_t task, unsigned worker)
{
    Race *race = context;
    race->kept[task] =
        shared_table_add(&race->table, &race->arenas[worker], task / THREADS, &race->kept[task]);
}

static void all_who_add_a_key_get_the_same_value(void **state)
{
    (void)state;
    g_autofree Race *race = g_new0(Race, 1);
    race->table = SHARED_TABLE_EMPTY;
    parallel_for(THREADS, ITEMS * THREADS, add_own_place, race);
    for (uint32_t task = 0; task < ITEMS * THREADS; task++) {
        assert_ptr_equal(race->kept[task], shared_table_find(&race->table, task / THREADS));
        assert_int_equal(((const void *const *)race->kept[task] - race->kept) / THREADS, task / THREADS);
    }
    assert_null(shared_table_find(&race->table, ITEMS));
    for (unsigned i = 0; i < THREADS; i++)
        arena_release(&race->arenas[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_result_comes_once_and_in_order),
        cmocka_unit_test(slow_items_that_go_first_keep_their_places),
        cmocka_unit_test(large_results_do_not_pile_up),
        cmocka_unit_test(a_failed_delivery_stops_the_threads_that_wait),
        cmocka_unit_test(a_loop_takes_only_the_threads_that_are_idle),
        cmocka_unit_test(threads_without_an_item_help_a_slow_one),
        cmocka_unit_test(a_caller_that_waits_leaves_its_place_to_an_inner_loop),
        cmocka_unit_test(a_started_loop_runs_on_an_idle_thread_or_else_at_its_end),
        cmocka_unit_test(all_who_add_a_key_get_the_same_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
