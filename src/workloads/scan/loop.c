// The host baseline: one running sum on one core.
#include "workloads/scan/workload.h"

static void scan_whole(const uint32_t *values, size_t count, uint32_t *sums) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        sums[i] = sum;
    }
}

// A running float would stop growing once it was 2^24 times its terms, and a double is as fast.
static void scan_floats(const float *values, size_t count, float *sums) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        sums[i] = (float)sum;
    }
}

static void compute(ws_job *job) {
    const ws_numbers *numbers = ws_numbers_of(job);
    const size_t shift = numbers->params.is_exclusive, count = numbers->params.count - shift;
    void *sums = ws_combined_of(job)->result.data;
    ws_fill_words(sums, 4 * shift, 0);
    if (numbers->params.type == WS_KEY_F32)
        scan_floats(numbers->input.data, count, (float *)sums + shift);
    else
        scan_whole(numbers->input.data, count, (uint32_t *)sums + shift);
}

const ws_routine ws_scan_loop = {.load = ws_numbers_poison_result, .compute = compute};
