// ws_sort, ws_argsort and the ws_keys_ functions.
#include "library/sorter.h"

#include "library/device.h"

static bool check_fields(const ws_sort_params *params, ws_error *error) {
    const size_t key_bits = 8 * ws_key_size(params->type);
    const size_t end_bit = params->end_bit ? params->end_bit : key_bits;
    if ((unsigned)params->type > WS_KEY_F64)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_key_type", (int)params->type);
    if ((unsigned)params->method > WS_SORT_BUCKETS)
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

// The arrays are in the order of ws_sort_buffer.
bool ws_describe_sort(const ws_sorter *sorter, const ws_sort_params *params, ws_sorter_call *call,
                      ws_error *error) {
    if (!ws_sorter_accepts(sorter, params, error) || !check_fields(params, error) ||
        !ws_sort_check_count(&sorter->info, params->type, params->count, "keys", error))
        return false;
    const char *const *names = ws_sort_buffer_names;
    const uint32_t key_size = (uint32_t)ws_key_size(params->type);
    const uint64_t count = params->count, offsets = params->segment_count + 1;
    *call = (ws_sorter_call){
        WS_CALL_SORT,
        {{"keys", names[WS_BUFFER_KEYS], params->keys, count * key_size, key_size, WS_ARRAY_WRITTEN,
          true},
         {"values", names[WS_BUFFER_VALUES], params->values, 4 * count, 4, .use = WS_ARRAY_WRITTEN},
         {"segment_offsets", names[WS_BUFFER_OFFSETS], params->segment_offsets, 4 * offsets,
          .alignment = 4},
         {"device_count", names[WS_BUFFER_DEVICE_COUNT], params->device_count, 4, .alignment = 4},
         {"result", names[WS_BUFFER_CHECK_RESULT], .bytes = sizeof(ws_check_result), 4,
          WS_ARRAY_WRITTEN}},
        .sort = *params};
    return true;
}

bool ws_describe_argsort(const ws_sorter *sorter, const ws_argsort_params *params,
                         ws_sorter_call *call, ws_error *error) {
    if (!ws_sorter_accepts(sorter, params, error))
        return false;
    const ws_sort_params pairs = {.keys = params->keys,
                                  .type = params->type,
                                  .count = params->count,
                                  .values = {.buffer = 1}, // planners only ask whether this is 0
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
    call->kind = WS_CALL_ARGSORT;
    call->operand = stride / size;
    ws_call_array *keys = &call->arrays[WS_BUFFER_KEYS], *order = &call->arrays[WS_BUFFER_VALUES];
    keys->buffer = WS_SORT_SOURCE;
    keys->bytes = ws_strided_bytes(params->count, size, stride);
    keys->use = WS_ARRAY_READ;
    order->field = "order";
    order->at = params->order;
    order->is_required = true;
    return true;
}

bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    ws_sorter_call call;
    return ws_describe_sort(sorter, params, &call, error) && ws_sorter_run(sorter, &call, error);
}

bool ws_argsort(ws_sorter *sorter, const ws_argsort_params *params, ws_error *error) {
    ws_sorter_call call;
    return ws_describe_argsort(sorter, params, &call, error) && ws_sorter_run(sorter, &call, error);
}

bool ws_keys_generate(ws_sorter *sorter, const ws_sort_params *params, ws_pattern pattern,
                      uint64_t seed, ws_error *error) {
    if ((unsigned)pattern > WS_PATTERN_DEPTHS)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_pattern", (int)pattern);
    ws_sorter_call call;
    if (!ws_describe_sort(sorter, params, &call, error))
        return false;
    call.kind = WS_CALL_GENERATE;
    call.pattern = pattern;
    call.operand = seed;
    return ws_sorter_run(sorter, &call, error);
}

static bool fill_or_check(ws_sorter *sorter, ws_call_kind kind, const ws_sort_params *params,
                          const void *key, ws_buffer_ref result, ws_error *error) {
    ws_sorter_call call;
    if (!ws_describe_sort(sorter, params, &call, error))
        return false;
    if (!key && kind != WS_CALL_CHECK_SORTED)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the key must not be NULL");
    if (!result.buffer && kind != WS_CALL_FILL)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a check needs a buffer for its result");
    if (key)
        memcpy(&call.operand, key, ws_key_size(params->type));
    call.kind = kind;
    call.arrays[WS_BUFFER_CHECK_RESULT].at = result;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_keys_fill(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                  ws_error *error) {
    return fill_or_check(sorter, WS_CALL_FILL, params, key, (ws_buffer_ref){0}, error);
}

bool ws_keys_check_equal(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                         ws_buffer_ref result, ws_error *error) {
    return fill_or_check(sorter, WS_CALL_CHECK_EQUAL, params, key, result, error);
}

bool ws_keys_check_sorted(ws_sorter *sorter, const ws_sort_params *params, ws_buffer_ref result,
                          ws_error *error) {
    return fill_or_check(sorter, WS_CALL_CHECK_SORTED, params, NULL, result, error);
}
