// ws_sort, ws_argsort and the ws_keys_ functions.
#include "library/sorter.h"

#include "library/device.h"
#include "library/plans.h"

#include <string.h>

static bool check_fields(const ws_sort_params *params, ws_error *error) {
    const size_t key_bits = 8 * ws_key_size(params->type);
    const size_t end_bit = params->end_bit ? params->end_bit : key_bits;
    if ((unsigned)params->type > WS_KEY_F64)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_key_type", (int)params->type);
    if ((unsigned)params->method > WS_SORT_RADIX)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_sort_method", (int)params->method);
    if (params->begin_bit >= end_bit || end_bit > key_bits)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "bits [%u, %zu) are no range of a %zu-bit key",
                       params->begin_bit, end_bit, key_bits);
    if (params->stride > WS_SORT_MAX_STRIDE)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the stride is %u, and at most %d is allowed",
                       params->stride, WS_SORT_MAX_STRIDE);
    if (params->segment_count > 0 && !params->segment_offsets.buffer)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "segment_count needs segment_offsets");
    if (params->segment_count >= WS_SORT_MAX_COUNT)
        return WS_FAIL(error, WS_ERROR_LIMIT, "there must be fewer than 2^30 segments");
    return true;
}

static void plan_keys(ws_plan *plan, const ws_sort_device *device, const ws_call *call) {
    ws_sort_params params = call->sort;
    params.count = call->count;
    params.segment_count = call->segment_count;
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, plan, device, &params);
    switch (call->job) {
    case WS_JOB_SORT: ws_plan_sort(&planner); break;
    case WS_JOB_ARGSORT: ws_plan_argsort(&planner, (uint32_t)call->operand); break;
    case WS_JOB_FILL: ws_plan_fill(&planner, call->operand); break;
    case WS_JOB_GENERATE: ws_plan_generate(&planner, call->pattern, call->operand); break;
    case WS_JOB_CHECK_EQUAL: ws_plan_check_equal(&planner, call->operand); break;
    case WS_JOB_CHECK_SORTED: ws_plan_check_sorted(&planner); break;
    }
    ws_sort_share_blocks(plan, device);
}

// The arrays are in the order of ws_sort_buffer.
bool ws_describe_sort(const ws_sorter *sorter, const ws_sort_params *params, ws_call *call,
                      ws_error *error) {
    if (!check_fields(params, error) ||
        !ws_sort_check_count(&sorter->info, params->type, params->count, error))
        return false;
    const char *const *names = ws_sort_buffer_names;
    const uint32_t key_size = (uint32_t)ws_key_size(params->type);
    const uint64_t count = params->count, offsets = params->segment_count + 1;
    *call = (ws_call){
        {{"keys", names[WS_BUFFER_KEYS], params->keys, count * key_size, key_size, WS_ARRAY_WRITTEN,
          true},
         {"values", names[WS_BUFFER_VALUES], params->values, 4 * count, 4, .use = WS_ARRAY_WRITTEN},
         {"segment_offsets", names[WS_BUFFER_OFFSETS], params->segment_offsets, 4 * offsets,
          .alignment = 4},
         {"device_count", names[WS_BUFFER_DEVICE_COUNT], params->device_count, 4, .alignment = 4},
         {"result",
          names[WS_BUFFER_CHECK_RESULT],
          {0, 0},
          sizeof(ws_check_result),
          4,
          .use = WS_ARRAY_WRITTEN}},
        plan_keys,
        params->count,
        params->segment_count,
        .sort = *params};
    return true;
}

bool ws_describe_argsort(const ws_sorter *sorter, const ws_argsort_params *params, ws_call *call,
                         ws_error *error) {
    const ws_sort_params pairs = {
        .keys = params->keys,
        .type = params->type,
        .count = params->count,
        .values = {.buffer = 1}, // planners only ask whether there are any
        .descending = params->descending,
        .segment_offsets = params->segment_offsets,
        .segment_count = params->segment_count,
        .begin_bit = params->begin_bit,
        .end_bit = params->end_bit,
        .device_count = params->device_count};
    if (!ws_describe_sort(sorter, &pairs, call, error))
        return false;
    const size_t size = ws_key_size(params->type),
                 stride = params->key_stride ? params->key_stride : size;
    if (stride % size || stride > WS_SORT_MAX_COUNT)
        return WS_FAIL(
            error, WS_ERROR_ARGUMENT,
            "key_stride is %zu, and must be a multiple of the key's %zu bytes, up to 2^30", stride,
            size);
    call->job = WS_JOB_ARGSORT;
    call->operand = stride / size;
    ws_call_array *keys = &call->arrays[WS_BUFFER_KEYS], *order = &call->arrays[WS_BUFFER_VALUES];
    keys->buffer = WS_SORT_SOURCE;
    keys->bytes = ws_array_bytes(params->count, size, stride);
    keys->use = WS_ARRAY_READ;
    order->field = "order";
    order->at = params->order;
    order->is_required = true;
    return true;
}

static bool begin_keys(const ws_sorter *sorter, const ws_sort_params *params, ws_call *call,
                       ws_error *error) {
    return ws_sorter_accepts(sorter, params, error) &&
           ws_describe_sort(sorter, params, call, error);
}

static bool take_key(ws_call *call, const void *key, ws_error *error) {
    if (!key)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the key must not be NULL");
    memcpy(&call->operand, key, ws_key_size(call->sort.type));
    return true;
}

static bool run_check(ws_sorter *sorter, ws_call *call, ws_buffer_ref result, ws_error *error) {
    if (!result.buffer)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a check needs a buffer for its result");
    call->arrays[WS_BUFFER_CHECK_RESULT].at = result;
    return ws_sorter_run(sorter, call, error);
}

bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    ws_call call;
    return begin_keys(sorter, params, &call, error) && ws_sorter_run(sorter, &call, error);
}

bool ws_argsort(ws_sorter *sorter, const ws_argsort_params *params, ws_error *error) {
    ws_call call;
    if (!ws_sorter_accepts(sorter, params, error) ||
        !ws_describe_argsort(sorter, params, &call, error))
        return false;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_keys_fill(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                  ws_error *error) {
    ws_call call;
    if (!begin_keys(sorter, params, &call, error) || !take_key(&call, key, error))
        return false;
    call.job = WS_JOB_FILL;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_keys_generate(ws_sorter *sorter, const ws_sort_params *params, ws_pattern pattern,
                      uint64_t seed, ws_error *error) {
    if ((unsigned)pattern > WS_PATTERN_GAUSSIAN)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_pattern", (int)pattern);
    ws_call call;
    if (!begin_keys(sorter, params, &call, error))
        return false;
    call.job = WS_JOB_GENERATE;
    call.pattern = pattern;
    call.operand = seed;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_keys_check_equal(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                         ws_buffer_ref result, ws_error *error) {
    ws_call call;
    if (!begin_keys(sorter, params, &call, error) || !take_key(&call, key, error))
        return false;
    call.job = WS_JOB_CHECK_EQUAL;
    return run_check(sorter, &call, result, error);
}

bool ws_keys_check_sorted(ws_sorter *sorter, const ws_sort_params *params, ws_buffer_ref result,
                          ws_error *error) {
    ws_call call;
    if (!begin_keys(sorter, params, &call, error))
        return false;
    call.job = WS_JOB_CHECK_SORTED;
    return run_check(sorter, &call, result, error);
}
