#include "gpu_emulator.h"

#include <glib.h>
#include <string.h>

Emulator emulator;

/* CUDA's own names, as far as the kernels use them. */
// NOLINTBEGIN(clang-diagnostic-reserved-*)
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(threads)
#define __ldg(pointer) (*(pointer))
#define __popc __builtin_popcount
#define __ffs __builtin_ffs
// NOLINTEND(clang-diagnostic-reserved-*)
#define atomicXor(pointer, bits) __atomic_fetch_xor(pointer, bits, __ATOMIC_RELAXED)
#define atomicAdd(pointer, amount) (running.rehearsal ? ~0ULL : (*(pointer) += (amount)) - (amount))

typedef struct {
    _Alignas(16) uint32_t x;
    uint32_t y, z, w;
} uint4;

static struct {
    uint32_t x, y;
} threadIdx, blockIdx;

enum {
    MOST_MULTIPLIES = 256 * 32, /* by one warp */
    STAGING_SIZE = 1 << 16
};

typedef struct Registers {
    uint32_t a[4], b[2];
} Registers;

/* The lanes of a warp run one after another, lane 0 last. The matrix instruction reads every lane's
 * registers, so a rehearsal, which stores no result, collects them first. */
static struct {
    bool rehearsal;
    unsigned joint_calls; /* by this lane */
    int32_t sum;
    Registers registers[MOST_MULTIPLIES][WARP_LANES];
} running;

static int32_t warp_sum(int32_t value)
{
    running.joint_calls++;
    running.sum += value;
    return threadIdx.x % WARP_LANES == 0 ? running.sum : INT32_MIN;
}

/* mma.m16n8k256 with .b1 operands, by the PTX manual's formulas for its fragments. Each lane has a group,
 * lane / 4, and a place in it, lane % 4.
 *   A's register r: row group + 8 (r % 2), and the 32 columns from 32 place + 128 (r / 2)
 *   B's register r: column group, and the 32 rows from 32 place + 128 r
 *   C's register r: row group + 8 (r / 2), column 2 place + r % 2 */
static void multiply_bits(int32_t *products, uint4 rows, uint32_t column_low, uint32_t column_high)
{
    Registers *all = running.registers[running.joint_calls++];
    unsigned lane = threadIdx.x % WARP_LANES;

    all[lane] = (Registers){{rows.x, rows.y, rows.z, rows.w}, {column_low, column_high}};
    for (unsigned r = 0; r < 4 && !running.rehearsal && !emulator.loses_pairs; r++) {
        unsigned row = lane / 4 + 8 * (r / 2), column = 2 * (lane % 4) + r % 2;
        for (unsigned k = 0; k < 256; k += 32) {
            unsigned place = k % 128 / 32;
            products[r] += __popc(all[row % 8 * 4 + place].a[row / 8 + k / 128 * 2] &
                                  all[column * 4 + place].b[k / 128]);
        }
    }
}

#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#include "similar/kernels.h"

static void run_warp(void (*kernel)(KernelJob), const KernelJob *job, unsigned warp, bool rehearsal)
{
    unsigned joint_calls = 0;

    running.rehearsal = rehearsal;
    running.sum = 0;
    for (unsigned lane = WARP_LANES; lane-- > 0;) {
        threadIdx.x = warp * WARP_LANES + lane;
        running.joint_calls = 0;
        kernel(*job);
        /* On a GPU it is undefined for some lanes to leave while others wait for them. */
        g_assert_true(lane == WARP_LANES - 1 || running.joint_calls == joint_calls);
        joint_calls = running.joint_calls;
    }
}

/* An upload is put off as long as the contract allows, to catch a staging buffer that is reused early. */
static struct {
    void *memory;
    const void *staged;
    size_t size;
} pending;

static bool begin_call(Error *error)
{
    if (pending.size)
        memcpy(pending.memory, pending.staged, pending.size);
    pending.size = 0;
    emulator.calls++;
    return !emulator.failing_call || emulator.calls < emulator.failing_call ||
           error_set(error, "call %u failed", emulator.calls);
}

static bool allocate(void **out, size_t size, Error *error)
{
    if (!begin_call(error))
        return false;
    *out = memset(g_malloc(size), 0xa5, size);
    emulator.allocated = (emulator.allocations++ ? emulator.allocated : 0) + size;
    return true;
}

static bool release(void *memory, Error *error)
{
    bool ok = begin_call(error);

    g_free(memory);
    emulator.allocations--;
    return ok;
}

static bool clear(void *memory, size_t size, Error *error)
{
    return begin_call(error) && memset(memory, 0, size);
}

static bool upload(void *memory, const void *staged, size_t size, Error *error)
{
    if (!begin_call(error))
        return false;
    pending.memory = memory;
    pending.staged = staged;
    pending.size = size;
    return true;
}

static bool download(void *host, const void *memory, size_t size, Error *error)
{
    return begin_call(error) && memcpy(host, memory, size);
}

static bool launch(Kernel kernel, uint32_t blocks_x, uint32_t blocks_y, const KernelJob *job, Error *error)
{
    static void (*const kernels[])(KernelJob) = {[KERNEL_BITMAPS] = make_bitmaps,
                                                 [KERNEL_FILTER_POPC] = filter_popc,
                                                 [KERNEL_FILTER_TENSOR] = filter_tensor,
                                                 [KERNEL_VERIFY] = verify_candidates};

    if (!begin_call(error))
        return false;
    g_assert_true(blocks_x > 0 && blocks_y > 0 && blocks_y <= UINT16_MAX);
    for (blockIdx.y = 0; blockIdx.y < blocks_y; blockIdx.y++) {
        for (blockIdx.x = 0; blockIdx.x < blocks_x; blockIdx.x++) {
            for (unsigned warp = 0; warp < BLOCK_WARPS; warp++) {
                if (kernel == KERNEL_FILTER_TENSOR)
                    run_warp(kernels[kernel], job, warp, true);
                run_warp(kernels[kernel], job, warp, false);
            }
        }
    }
    emulator.overflows += kernel != KERNEL_BITMAPS && job->counts->candidates > job->capacity;
    return true;
}

static bool close_emulator(Gpu *self, Error *error)
{
    g_free(self->staging[0]);
    g_free(self->staging[1]);
    return begin_call(error);
}

bool emulator_open(Gpu *out, Error *error G_GNUC_UNUSED)
{
    static const GpuCalls calls = {allocate, release, clear,      upload,
                                   download, launch,  begin_call, close_emulator};

    *out = (Gpu){.calls = &calls,
                 .name = "the emulator",
                 .memory = 8 << 20,
                 .tensor_cores = true,
                 .staging = {g_malloc(STAGING_SIZE), g_malloc(STAGING_SIZE)},
                 .staging_size = STAGING_SIZE};
    return true;
}
