// One call of <warpscope/sort.h>, described so that the sorter can check it, plan it and queue it
// without knowing which it is.
#ifndef WS_LIBRARY_CALL_H
#define WS_LIBRARY_CALL_H

#include "library/plan_numbers.h"

typedef enum ws_array_use {
    WS_ARRAY_READ,
    WS_ARRAY_WRITTEN,
    WS_ARRAY_COUNT_IN, // read before anything is written
    WS_ARRAY_COUNT_OUT // written last, so it may be that same count
} ws_array_use;

// One of the caller's arrays.
typedef struct ws_call_array {
    const char *field;  // as the header names it
    const char *buffer; // as the plan does
    ws_buffer_ref at;
    uint64_t bytes;
    uint32_t alignment;
    ws_array_use use;
    bool is_required; // unless it has no bytes
} ws_call_array;

typedef enum ws_keys_job {
    WS_JOB_SORT,
    WS_JOB_ARGSORT,
    WS_JOB_FILL,
    WS_JOB_GENERATE,
    WS_JOB_CHECK_EQUAL,
    WS_JOB_CHECK_SORTED
} ws_keys_job;

enum { WS_CALL_ARRAYS = 5 };

typedef struct ws_call {
    ws_call_array arrays[WS_CALL_ARRAYS];

    // Needs no GL context. It takes these three from here, so that they can be varied.
    void (*plan)(ws_plan *plan, const ws_sort_device *device, const struct ws_call *call);
    size_t count, segment_count;
    bool is_misaligned;

    // What else `plan` needs.
    ws_sort_params sort;
    ws_numbers_params numbers;
    ws_selection selection;
    ws_keys_job job;
    ws_pattern pattern;
    uint64_t operand; // a key, a seed, or an argsort's stride in keys
    bool is_in_place;
} ws_call;

// From the first element's start to the last one's end.
static inline uint64_t ws_array_bytes(uint64_t count, uint64_t size, uint64_t stride) {
    return count ? (count - 1) * stride + size : 0;
}

// Each checks the fields of `params`, and fills in `call`. The sorter checks the arrays.
bool ws_describe_sort(const ws_sorter *sorter, const ws_sort_params *params, ws_call *call,
                      ws_error *error);
bool ws_describe_argsort(const ws_sorter *sorter, const ws_argsort_params *params, ws_call *call,
                         ws_error *error);
bool ws_describe_select(const ws_select_params *params, ws_call *call, ws_error *error);
bool ws_describe_reduce(const ws_sorter *sorter, const ws_reduce_params *params, ws_call *call,
                        ws_error *error);
bool ws_describe_scan(const ws_sorter *sorter, const ws_scan_params *params, ws_call *call,
                      ws_error *error);

#endif
