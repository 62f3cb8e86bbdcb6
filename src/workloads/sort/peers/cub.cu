// CUB's sorts, used the way its documentation recommends.
#include "workloads/sort/peers/cub.h"

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>

template <typename Key> static cudaError_t sort_as(ws_cuda_sort *work) {
    cub::DoubleBuffer<Key> keys(static_cast<Key *>(work->keys[0]),
                                static_cast<Key *>(work->keys[1]));
    cub::DoubleBuffer<uint32_t> values(static_cast<uint32_t *>(work->values[0]),
                                       static_cast<uint32_t *>(work->values[1]));
    const int count = static_cast<int>(work->count);
    const cuda::std::less<Key> less;
    void *temporary = work->temporary;
    size_t &bytes = work->temporary_bytes;
    cudaError_t status = cudaSuccess;
    const int *offsets = static_cast<const int *>(work->offsets);
    const int segments = static_cast<int>(work->segment_count);
    if (work->variant == WS_CUB_SEGMENTED && values.Current())
        status = cub::DeviceSegmentedSort::StableSortPairs(temporary, bytes, keys, values, count,
                                                           segments, offsets, offsets + 1);
    else if (work->variant == WS_CUB_SEGMENTED)
        status = cub::DeviceSegmentedSort::StableSortKeys(temporary, bytes, keys, count, segments,
                                                          offsets, offsets + 1);
    else if (work->variant == WS_CUB_MERGE && values.Current())
        status = cub::DeviceMergeSort::StableSortPairs(temporary, bytes, keys.Current(),
                                                       values.Current(), count, less);
    else if (work->variant == WS_CUB_MERGE)
        status =
            cub::DeviceMergeSort::StableSortKeys(temporary, bytes, keys.Current(), count, less);
    else if (values.Current())
        status = cub::DeviceRadixSort::SortPairs(temporary, bytes, keys, values, count);
    else
        status = cub::DeviceRadixSort::SortKeys(temporary, bytes, keys, count);
    work->result = keys.selector;
    return status;
}

WS_CUDA_EXPORT const char *ws_cub_sort(ws_cuda_sort *work, double *seconds) {
    static cudaError_t (*const sorts[])(ws_cuda_sort *) = {sort_as<int32_t>,  sort_as<uint32_t>,
                                                           sort_as<float>,    sort_as<int64_t>,
                                                           sort_as<uint64_t>, sort_as<double>};
    return ws_cuda_timed(seconds, [&] { return ws_cuda_message(sorts[work->type](work)); });
}
