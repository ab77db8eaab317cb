/* The exact similarity join, on whichever device is asked for or pays. Every device gives the same pairs. */
#pragma once

#include "base/error.h"
#include "similar/gpu.h"
#include "similar/sets.h"

typedef enum Device {
    DEVICE_AUTO,
    DEVICE_CPU,
    DEVICE_CUDA
} Device;

#define DEVICE_NAMES "auto|cpu|cuda"

typedef struct JoinOptions {
    uint32_t threshold; /* 1 to SIMILARITY_ONE */
    Device device;
    unsigned threads;
    bool (*open_gpu)(Gpu *out, Error *error); /* NULL for gpu_open */
} JoinOptions;

typedef struct Joiner Joiner;

/* With DEVICE_CUDA this begins to start the GPU, on a thread of its own. */
Joiner *joiner_new(const JoinOptions *options);
void joiner_free(Joiner *self);

/* Call it as the sets grow: once a GPU would pay, DEVICE_AUTO starts it while the rest are made. Fails as
 * soon as it is known that DEVICE_CUDA has no GPU. */
bool joiner_expect(Joiner *self, uint64_t set_count, uint64_t feature_count, Error *error);
/* Waits until DEVICE_CUDA has its GPU, or has none. */
bool joiner_check(Joiner *self, Error *error);

/* Delivers every pair whose similarity reaches the threshold, in no fixed order. Only
 * DEVICE_CUDA can fail: DEVICE_AUTO falls back to the CPU. */
bool joiner_run(PairSink out, Joiner *self, const FeatureSets *sets, Error *error);
/* The device that the last run used, as a name for users. */
const char *joiner_device(const Joiner *self);
/* NULL, or why DEVICE_AUTO gave up a GPU that it had opened. */
const char *joiner_warning(const Joiner *self);

/* Whether DEVICE_AUTO would try a GPU for that many sets, with that many features in all. */
bool gpu_pays(uint64_t set_count, uint64_t feature_count, uint32_t threshold, unsigned threads);
