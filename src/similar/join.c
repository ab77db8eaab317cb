#include "similar/join.h"

#include "similar/cpu_join.h"
#include "similar/gpu_join.h"

#include <glib.h>
#include <math.h>
#include <stdatomic.h>

enum {
    TRIAL_SETS = 1024,
    TRIAL_RUN = 16 /* neighbouring sets are often versions of one method, so runs of them give pairs */
};

struct Joiner {
    JoinOptions options;
    bool asked_for_gpu;
    GThread *starter; /* owns the next three until it is joined */
    Gpu gpu;
    bool has_gpu;
    Error open_error;
    atomic_bool starter_done;
    bool used_gpu;
    Error warning;
};

/* docs/similar.md says where these constants come from. */
bool gpu_pays(uint64_t set_count, uint64_t feature_count, uint32_t threshold, unsigned threads)
{
    double looseness = 0.5 * SIMILARITY_ONE / threshold, millions = (double)set_count / 1e6;
    double cpu_seconds = pow((double)feature_count / 2e7, 1.2) * pow(looseness, 2) / pow(threads, 0.75);
    double gpu_seconds = 0.3 + (0.1 * millions + 0.3 * millions * millions) * looseness;

    return cpu_seconds > 2 * gpu_seconds;
}

static void *start_gpu(void *data)
{
    Joiner *self = data;

    self->has_gpu = self->options.open_gpu(&self->gpu, &self->open_error);
    atomic_store(&self->starter_done, true);
    return NULL;
}

static Joiner *ask_for_gpu(Joiner *self)
{
    if (!self->asked_for_gpu)
        self->starter = g_thread_new("cuda", start_gpu, self);
    self->asked_for_gpu = true;
    return self;
}

static bool wait_for_gpu(Joiner *self)
{
    if (self->starter)
        g_thread_join(g_steal_pointer(&self->starter));
    return self->has_gpu;
}

Joiner *joiner_new(const JoinOptions *options)
{
    Joiner *self = g_new0(Joiner, 1);

    self->options = *options;
    self->options.open_gpu = options->open_gpu ? options->open_gpu : gpu_open;
    if (options->device == DEVICE_CUDA)
        ask_for_gpu(self);
    return self;
}

void joiner_free(Joiner *self)
{
    Error error;

    if (self && wait_for_gpu(self) && !self->gpu.calls->close(&self->gpu, &error))
        g_debug("%s", error.message); /* the results are already in hand */
    g_free(self);
}

bool joiner_check(Joiner *self, Error *error)
{
    return self->options.device != DEVICE_CUDA || wait_for_gpu(self) ||
           error_set(error, "cannot use --device cuda: %s; use --device cpu", self->open_error.message);
}

static bool wants_gpu(const Joiner *self, uint64_t set_count, uint64_t feature_count)
{
    const JoinOptions *options = &self->options;

    return options->device == DEVICE_CUDA ||
           (options->device == DEVICE_AUTO &&
            gpu_pays(set_count, feature_count, options->threshold, options->threads));
}

bool joiner_expect(Joiner *self, uint64_t set_count, uint64_t feature_count, Error *error)
{
    if (wants_gpu(self, set_count, feature_count))
        ask_for_gpu(self);
    return !atomic_load(&self->starter_done) || joiner_check(self, error);
}

static void run_on_cpu(PairSink out, const Joiner *self, const FeatureSets *sets)
{
    cpu_join(out, sets, self->options.threshold, self->options.threads, vector_loops(INSTRUCTIONS_BEST));
}

static bool run_on_gpu(PairSink out, const Joiner *self, const FeatureSets *sets, Error *error)
{
    return gpu_join(out, &self->gpu, sets, self->options.threshold, self->options.threads, error);
}

/* A wrong kernel would lose pairs in silence, so the GPU must first agree with the CPU on a sample. */
static bool passes_trial(const Joiner *self, const FeatureSets *sets, Error *error)
{
    FeatureSets sample = {0};
    SimilarPairs expected = {0}, found = {0};
    uint64_t stride = MAX(sets->count / (TRIAL_SETS / TRIAL_RUN), TRIAL_RUN);

    for (uint64_t first = 0; first < sets->count; first += stride) {
        for (uint64_t i = first; i < MIN(first + TRIAL_RUN, sets->count); i++)
            feature_sets_add(&sample, sets->items[(uint32_t)i]);
        feature_sets_add(&sample, sets->items[(uint32_t)first]); /* at least one pair a run */
    }
    run_on_cpu(sink_into(&expected), self, &sample);
    bool ok = run_on_gpu(sink_into(&found), self, &sample, error) &&
              (similar_pairs_equal(&expected, &found) ||
               error_set(error, "the GPU and the CPU disagree on a sample of the methods"));
    similar_pairs_release(&expected);
    similar_pairs_release(&found);
    feature_sets_release(&sample);
    return ok;
}

bool joiner_run(PairSink out, Joiner *self, const FeatureSets *sets, Error *error)
{
    self->used_gpu = false;
    if (!joiner_check(self, error))
        return false;
    if (wants_gpu(self, sets->count, sets->total) && wait_for_gpu(ask_for_gpu(self))) {
        Error cause;
        self->used_gpu = passes_trial(self, sets, &cause) && run_on_gpu(out, self, sets, &cause);
        if (self->used_gpu)
            return true;
        out.forget(out.context);
        if (self->options.device == DEVICE_CUDA)
            return error_set(error, "%s; use --device cpu", cause.message);
        error_set(&self->warning, "%s; the CPU was used instead", cause.message);
    }
    run_on_cpu(out, self, sets);
    return true;
}

const char *joiner_device(const Joiner *self)
{
    return self->used_gpu ? self->gpu.name : "the CPU";
}

const char *joiner_warning(const Joiner *self)
{
    return self->warning.message[0] ? self->warning.message : NULL;
}
