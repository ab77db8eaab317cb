/* The Gpu calls, on the CUDA runtime's default stream. The runtime is linked statically and looks for the
 * driver at its first call, so the program starts where there is none. */
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>

extern "C" {
#include "similar/gpu.h"
}

/* Only lane 0 gets the sum. The whole warp calls it together. */
static __device__ __forceinline__ int32_t warp_sum(int32_t value)
{
    for (unsigned distance = WARP_LANES / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffffU, value, distance);
    return value;
}

/* Adds ones(row AND column) to the lane's four products. The whole warp calls it together. */
static __device__ __forceinline__ void multiply_bits(int32_t *products, uint4 rows, uint32_t column_low,
                                                     uint32_t column_high)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+r"(products[0]), "+r"(products[1]), "+r"(products[2]), "+r"(products[3])
                 : "r"(rows.x), "r"(rows.y), "r"(rows.z), "r"(rows.w), "r"(column_low), "r"(column_high));
#else
    __trap();
#endif
}

#include "similar/kernels.h"

static const size_t STAGING_SIZE = 32 << 20;
static const int BLACKWELL_MAJOR = 10; /* of the compute capability */

static bool check(cudaError_t status, const char *action, Error *error)
{
    return status == cudaSuccess ||
           error_set(error, "CUDA could not %s: %s", action, cudaGetErrorString(status));
}

static bool allocate(void **out, size_t size, Error *error)
{
    return check(cudaMalloc(out, size), "allocate device memory", error);
}

static bool release(void *memory, Error *error)
{
    return check(cudaFree(memory), "free device memory", error);
}

static bool clear(void *memory, size_t size, Error *error)
{
    return check(cudaMemsetAsync(memory, 0, size), "clear device memory", error);
}

static bool upload(void *memory, const void *staged, size_t size, Error *error)
{
    return check(cudaMemcpyAsync(memory, staged, size, cudaMemcpyHostToDevice), "copy to the device", error);
}

static bool download(void *host, const void *memory, size_t size, Error *error)
{
    return check(cudaMemcpy(host, memory, size, cudaMemcpyDeviceToHost), "copy from the device", error);
}

static bool launch(Kernel kernel, uint32_t blocks_x, uint32_t blocks_y, const KernelJob *job, Error *error)
{
    dim3 blocks(blocks_x, blocks_y);

    switch (kernel) {
    case KERNEL_BITMAPS:
        make_bitmaps<<<blocks, BLOCK_THREADS>>>(*job);
        break;
    case KERNEL_FILTER_POPC:
        filter_popc<<<blocks, BLOCK_THREADS>>>(*job);
        break;
    case KERNEL_FILTER_TENSOR:
        filter_tensor<<<blocks, BLOCK_THREADS>>>(*job);
        break;
    case KERNEL_VERIFY:
        verify_candidates<<<blocks, BLOCK_THREADS>>>(*job);
        break;
    }
    return check(cudaGetLastError(), "start a kernel", error);
}

static bool wait_for_device(Error *error)
{
    return check(cudaDeviceSynchronize(), "finish its work", error);
}

static bool close_device(Gpu *self, Error *error)
{
    return check(cudaFreeHost(self->staging[0]), "free pinned memory", error);
}

bool gpu_open(Gpu *out, Error *error)
{
    static const GpuCalls calls = {allocate, release, clear,           upload,
                                   download, launch,  wait_for_device, close_device};
    int driver = 0;
    cudaDeviceProp properties;
    cudaFuncAttributes filter;
    size_t free_bytes = 0, total_bytes = 0;
    void *staging = NULL;

    if (!check(cudaDriverGetVersion(&driver), "find its driver", error))
        return false;
    if (driver == 0)
        return error_set(error, "no NVIDIA driver is installed");
    if (driver / 1000 < CUDART_VERSION / 1000)
        return error_set(
            error, "this build needs an NVIDIA driver for CUDA %d, but the installed one is for CUDA %d",
            CUDART_VERSION / 1000, driver / 1000);
    if (!check(cudaSetDevice(0), "open a GPU", error) ||
        !check(cudaGetDeviceProperties(&properties, 0), "describe the GPU", error) ||
        !check(cudaFuncGetAttributes(&filter, filter_tensor), "load the kernels for this GPU", error) ||
        !check(cudaMemGetInfo(&free_bytes, &total_bytes), "measure device memory", error) ||
        !check(cudaMallocHost(&staging, 2 * STAGING_SIZE), "allocate pinned memory", error))
        return false;
    out->calls = &calls;
    snprintf(out->name, sizeof out->name, "%s", properties.name);
    out->memory = free_bytes / 5 * 4;
    /* The loaded code may have been compiled for an older card. From Blackwell on, each one-bit product is
     * a call to a routine that unpacks the bits into bytes. */
    out->tensor_cores = filter.ptxVersion >= 80 && properties.major < BLACKWELL_MAJOR;
    out->staging[0] = (char *)staging;
    out->staging[1] = (char *)staging + STAGING_SIZE;
    out->staging_size = STAGING_SIZE;
    return true;
}
