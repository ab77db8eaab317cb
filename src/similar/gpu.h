/* What the tiled join needs from a GPU. cuda.cu provides it, and so does the tests' emulator. */
#pragma once

#include "base/error.h"
#include "similar/measure.h"

#include <stddef.h>

enum {
    WARP_LANES = 32,
    BLOCK_WARPS = 4,
    BLOCK_THREADS = BLOCK_WARPS * WARP_LANES,
    TILE_SETS = 128, /* a block filters this many sets against as many */
    STEP_BITS = 256, /* a bitmap's width is a multiple of this */
    GPU_NAME_SIZE = 256
};

/* A run of sets on the device. A set's position is its rank by size, after enough empty sets to make the
 * count a multiple of TILE_SETS. */
typedef struct Slab {
    uint32_t *features;
    uint64_t *starts; /* offsets into `features`: one for each set, and one more */
    uint32_t first;   /* the position of its first set */
} Slab;

/* The bitmaps of a run of tiles in one slab. */
typedef struct Panel {
    Slab slab;
    uint32_t *words; /* laid out as kernels.h says */
    int32_t *biases; /* one for each set */
    uint32_t first;  /* the position of its first set */
    uint32_t steps;  /* the width of each bitmap */
} Panel;

/* Positions; column < row. */
typedef struct Candidate {
    uint32_t row, column;
} Candidate;

typedef struct GpuCounts {
    unsigned long long candidates; /* all that passed the filter, even those with no room in the buffer */
    unsigned long long pairs;
} GpuCounts;

/* The one argument of every kernel. */
typedef struct KernelJob {
    Panel rows, columns;
    uint32_t row_tile, column_tile; /* those of the filter's block (0, 0) */
    uint32_t threshold;
    uint32_t capacity; /* of both `candidates` and `pairs` */
    Candidate *candidates;
    SimilarPair *pairs; /* of positions */
    GpuCounts *counts;
} KernelJob;

typedef enum Kernel {
    KERNEL_BITMAPS,       /* fills `rows`, whose words must be zero: a warp for each set */
    KERNEL_FILTER_POPC,   /* a block for each row tile (x) and column tile (y) */
    KERNEL_FILTER_TENSOR, /* the same */
    KERNEL_VERIFY,        /* a warp for each candidate */
} Kernel;

typedef struct Gpu Gpu;

/* Work is done in the order of the calls, but only `wait` and `download` wait for it. */
typedef struct GpuCalls {
    bool (*allocate)(void **out, size_t size, Error *error);
    bool (*release)(void *memory, Error *error);
    bool (*clear)(void *memory, size_t size, Error *error);
    /* `staged` must not change before the next wait. */
    bool (*upload)(void *memory, const void *staged, size_t size, Error *error);
    bool (*download)(void *host, const void *memory, size_t size, Error *error);
    bool (*launch)(Kernel kernel, uint32_t blocks_x, uint32_t blocks_y, const KernelJob *job, Error *error);
    bool (*wait)(Error *error);
    bool (*close)(Gpu *self, Error *error);
} GpuCalls;

struct Gpu {
    const GpuCalls *calls;
    char name[GPU_NAME_SIZE];
    size_t memory;     /* bytes that the join may allocate */
    bool tensor_cores; /* it has the one-bit matrix instruction in hardware */
    char *staging[2];  /* pinned host memory */
    size_t staging_size;
};

/* Starts the first CUDA device. Fails if there is none, or no driver, or if the build has no kernels. */
bool gpu_open(Gpu *out, Error *error);
