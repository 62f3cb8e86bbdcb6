// Darts from cuRAND's Philox, used the way its documentation recommends.
#include "workloads/pi/peers/curand.h"

#include <cub/block/block_reduce.cuh>
#include <curand_kernel.h>

constexpr unsigned block_size = 256;

static __device__ unsigned hit(unsigned x, unsigned y) {
    return __fmaf_rn(float(x), float(x), __fmul_rn(float(y), float(y))) <= 0x1p64f;
}

// The same darts as Warpscope's own Philox kernels throw.
static __global__ void __launch_bounds__(block_size) throw_kernel(ws_cuda_darts work) {
    const unsigned lane = blockIdx.x * block_size + threadIdx.x;
    const uint64_t before = min(lane * work.share, work.darts);
    uint64_t left = min(work.share, work.darts - before);
    curandStatePhilox4_32_10_t state;
    curand_init(work.seed, 0, 2 * (work.first + before), &state);
    unsigned long long hits = 0;
    while (left >= 2) {
        const unsigned pairs = unsigned(min(left / 2, uint64_t{1} << 30));
        unsigned scored = 0;
#pragma unroll 4
        for (unsigned i = 0; i < pairs; i++) {
            const uint4 words = curand4(&state);
            scored += hit(words.x, words.y) + hit(words.z, words.w);
        }
        hits += scored;
        left -= 2 * uint64_t{pairs};
    }
    if (left > 0) {
        const uint4 words = curand4(&state);
        hits += hit(words.x, words.y);
    }
    if (lane < work.lanes)
        static_cast<unsigned long long *>(work.tallies)[lane] = hits;
    hits = cub::BlockReduce<unsigned long long, block_size>().Sum(hits);
    if (threadIdx.x == 0)
        atomicAdd(static_cast<unsigned long long *>(work.total), hits);
}

WS_CUDA_EXPORT const char *ws_curand_throw(const ws_cuda_darts *work, double *seconds) {
    return ws_cuda_timed(seconds, [&] {
        cudaMemsetAsync(work->total, 0, sizeof(uint64_t));
        throw_kernel<<<(work->lanes + block_size - 1) / block_size, block_size>>>(*work);
        return ws_cuda_message(cudaGetLastError());
    });
}
