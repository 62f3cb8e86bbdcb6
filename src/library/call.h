// One call of a function in <warpscope/sort.h>, as data. The sorter checks, plans and queues every
// call by the same code.
#ifndef WS_LIBRARY_CALL_H
#define WS_LIBRARY_CALL_H

#include "library/plan_numbers.h"

// What a call does with an array, which decides the arrays that it may overlap.
typedef enum ws_array_use {
    WS_ARRAY_READ,
    WS_ARRAY_WRITTEN,
    WS_ARRAY_COUNT_IN, // a count that is read before anything is written
    WS_ARRAY_COUNT_OUT // a count that is written last, so it may replace a WS_ARRAY_COUNT_IN
} ws_array_use;

// One of the caller's arrays.
typedef struct ws_call_array {
    const char *field;  // its name in the public params, for messages
    const char *buffer; // its name in the plan
    ws_buffer_ref at;
    uint64_t bytes;
    uint32_t alignment;
    ws_array_use use;
    bool is_required; // The caller must give a buffer, unless `bytes` is 0.
} ws_call_array;

typedef enum ws_call_kind {
    WS_CALL_SORT,
    WS_CALL_ARGSORT,
    WS_CALL_SELECT,
    WS_CALL_REDUCE,
    WS_CALL_SCAN,
    WS_CALL_SCAN_IN_PLACE,
    WS_CALL_FILL,
    WS_CALL_GENERATE,
    WS_CALL_CHECK_EQUAL,
    WS_CALL_CHECK_SORTED
} ws_call_kind;

enum { WS_CALL_ARRAYS = 5 };

typedef struct ws_sorter_call {
    ws_call_kind kind;
    ws_call_array arrays[WS_CALL_ARRAYS]; // The unused ones come last, and are zeroed.
    ws_numbers_params numbers;            // for a selection, a reduction or a scan
    ws_sort_params sort;                  // for all the other kinds
    ws_pattern pattern;                   // for WS_CALL_GENERATE
    uint64_t operand; // the key to write or look for, the seed, or an argsort's stride in keys
    uint32_t seed;    // of a sort's random choices, which change only its time
} ws_sorter_call;

// The bytes from the start of the first element to the end of the last.
static inline uint64_t ws_strided_bytes(uint64_t count, uint64_t size, uint64_t stride) {
    return count ? (count - 1) * stride + size : 0;
}

// Each of these checks the sorter and the fields of `params`, and then fills in `call`. The buffers
// need not exist yet.
bool ws_describe_sort(const ws_sorter *sorter, const ws_sort_params *params, ws_sorter_call *call,
                      ws_error *error);
bool ws_describe_argsort(const ws_sorter *sorter, const ws_argsort_params *params,
                         ws_sorter_call *call, ws_error *error);
bool ws_describe_select(const ws_sorter *sorter, const ws_select_params *params,
                        ws_sorter_call *call, ws_error *error);
bool ws_describe_reduce(const ws_sorter *sorter, const ws_reduce_params *params,
                        ws_sorter_call *call, ws_error *error);
bool ws_describe_scan(const ws_sorter *sorter, const ws_scan_params *params, ws_sorter_call *call,
                      ws_error *error);

// Replaces the contents of `plan` by the call's plan. It needs no GL context.
void ws_plan_call(ws_plan *plan, const ws_sort_device *device, const ws_sorter_call *call);

enum { WS_DIGIT_BITS = 8, WS_DIGITS = 1 << WS_DIGIT_BITS }; // The radix sort's digit is a byte.

// Adds the passes of a sort, an argsort or a ws_keys_ function to a plan that has begun. Of `call`
// it reads only the kind, the pattern, the operand and the seed.
void ws_plan_keys(ws_sort_planner *planner, const ws_sorter_call *call);

// The sorting methods. Each needs at least two keys, and may leave them in the scratch buffer.
void ws_plan_merge(ws_sort_planner *planner); // for WS_SORT_BATCHED too
void ws_plan_two_phase(ws_sort_planner *planner);
void ws_plan_merge_path(ws_sort_planner *planner);
void ws_plan_multiway(ws_sort_planner *planner);
void ws_plan_bitonic(ws_sort_planner *planner);
void ws_plan_bitonic_fused(ws_sort_planner *planner);
void ws_plan_radix(ws_sort_planner *planner);
bool ws_plan_radix_single(ws_sort_planner *planner); // false if the keys do not fit one tile
void ws_plan_by_length(ws_sort_planner *planner);    // for segments, up to sweep_max_count keys
void ws_plan_buckets(ws_sort_planner *planner);
void ws_plan_records(ws_sort_planner *planner);

// The sort of records is often faster than the plain radix sort, but takes twice its scratch
// memory.
bool ws_records_win(const ws_sort_planner *planner);
bool ws_has_records(const ws_plan *plan);

// Adds the two passes that come before a sort's sweeps, none of which may have a smaller tile.
void ws_add_histogram(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape tile,
                      uint32_t digit_bits);

// The bucket sort takes keys of 32 bits and no segments. Up to ws_most_slab_keys it needs no
// merging.
bool ws_buckets_can_sort(const ws_sort_planner *planner);
uint32_t ws_most_slab_keys(const ws_sort_device *device);

// Merges sorted runs along the merge path. Unless there is only one, their length must be a
// multiple of ws_merge_tile_keys.
void ws_plan_merge_levels(ws_sort_planner *planner, uint32_t run_length);
uint32_t ws_merge_tile_keys(const ws_sort_planner *planner);

// Rewrites a finished plan to use four storage blocks, if the device has fewer than eight.
void ws_sort_share_blocks(ws_plan *plan, const ws_sort_device *device);

// The shape of the radix passes that move the planner's keys.
ws_tile_shape ws_radix_tile(const ws_sort_planner *planner);

// Lowers the items of `wanted`, by `step` at a time, until a tile of keys and values fits into
// shared memory together with `other_bytes`.
ws_tile_shape ws_fit_merge_tile(const ws_sort_planner *planner, ws_tile_shape wanted, uint32_t step,
                                uint32_t other_bytes);

#endif
