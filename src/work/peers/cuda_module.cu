// CUB, cuBLAS and cuRAND, each used the way its documentation recommends.
#include "work/peers/cuda_module.h"

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cublas_v2.h>
#include <curand_kernel.h>

namespace {

const char *message(cudaError_t status) {
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// Keeps the GPU busy while the host queues the timed work, so that a peer is not charged for the
// gaps between its launches.
__global__ void stall() {
    const long long start = clock64();
    while (clock64() - start < 400000) {
    }
}

template <typename Work> const char *timed(double *seconds, Work work) {
    cudaEvent_t start = nullptr, end = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    stall<<<1, 1>>>();
    cudaEventRecord(start);
    const char *failure = work();
    cudaEventRecord(end);
    const cudaError_t status = cudaEventSynchronize(end);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, end);
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    *seconds = 1e-3 * milliseconds;
    return failure ? failure : message(status);
}

template <typename Key> cudaError_t sort_as(ws_cuda_sort *work) {
    cub::DoubleBuffer<Key> keys(static_cast<Key *>(work->keys[0]),
                                static_cast<Key *>(work->keys[1]));
    cub::DoubleBuffer<uint32_t> values(static_cast<uint32_t *>(work->values[0]),
                                       static_cast<uint32_t *>(work->values[1]));
    const int count = static_cast<int>(work->count);
    const cuda::std::less<Key> less;
    void *temporary = work->temporary;
    size_t &bytes = work->temporary_bytes;
    cudaError_t status = cudaSuccess;
    if (work->merge && values.Current())
        status = cub::DeviceMergeSort::StableSortPairs(temporary, bytes, keys.Current(),
                                                       values.Current(), count, less);
    else if (work->merge)
        status =
            cub::DeviceMergeSort::StableSortKeys(temporary, bytes, keys.Current(), count, less);
    else if (values.Current())
        status = cub::DeviceRadixSort::SortPairs(temporary, bytes, keys, values, count);
    else
        status = cub::DeviceRadixSort::SortKeys(temporary, bytes, keys, count);
    work->result = keys.selector;
    return status;
}

const char *sort(ws_cuda_sort *work, double *seconds) {
    static cudaError_t (*const sorts[])(ws_cuda_sort *) = {sort_as<int32_t>,  sort_as<uint32_t>,
                                                           sort_as<float>,    sort_as<int64_t>,
                                                           sort_as<uint64_t>, sort_as<double>};
    return timed(seconds, [&] { return message(sorts[work->type](work)); });
}

const char *multiply(size_t m, size_t k, size_t n, const void *a, const void *b, void *c,
                     double *seconds) {
    static cublasHandle_t handle = nullptr;
    if (!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        return "cuBLAS does not start";
    return timed(seconds, [&]() -> const char * {
        // cuBLAS stores columns, so it is asked for the transpose: B times A.
        const float one = 1, zero = 0;
        const cublasStatus_t status =
            cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, int(n), int(m), int(k), &one,
                        static_cast<const float *>(b), int(n), static_cast<const float *>(a),
                        int(k), &zero, static_cast<float *>(c), int(n));
        return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
    });
}

constexpr unsigned block_size = 256;

__device__ unsigned hit(unsigned x, unsigned y) {
    return __fmaf_rn(float(x), float(x), __fmul_rn(float(y), float(y))) <= 0x1p64f;
}

// The same darts as Warpscope's own Philox kernels throw.
__global__ void __launch_bounds__(block_size) throw_kernel(ws_cuda_darts work) {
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

const char *throw_darts(const ws_cuda_darts *work, double *seconds) {
    return timed(seconds, [&] {
        cudaMemsetAsync(work->total, 0, sizeof(uint64_t));
        throw_kernel<<<(work->lanes + block_size - 1) / block_size, block_size>>>(*work);
        return message(cudaGetLastError());
    });
}

const char *finished(cudaError_t status) {
    return message(status == cudaSuccess ? cudaDeviceSynchronize() : status);
}

} // namespace

extern "C" __attribute__((visibility("default"))) const ws_cuda_module ws_cuda_module_1 = {
    [] { return message(cudaFree(nullptr)); },
    [](void **memory, size_t size) { return message(cudaMalloc(memory, size ? size : 1)); },
    [](void *memory) { cudaFree(memory); },
    [](void *to, const void *from, size_t size) {
        return finished(cudaMemcpy(to, from, size, cudaMemcpyDefault));
    },
    [](void *memory, size_t size) { return finished(cudaMemset(memory, 0xff, size)); },
    sort,
    multiply,
    throw_darts,
};
