// Checks a call's arguments once, before any work is queued.
#include "library/sorter.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"
#include "library/device.h"

typedef struct array {
    const char *name;
    ws_buffer_ref at;
    size_t count, element_size;
} array;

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
    if (!params->keys.buffer && params->count > 0)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "keys.buffer is 0, but the count is not");
    if (params->segment_count > 0 && !params->segment_offsets.buffer)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "segment_count needs segment_offsets");
    if (params->segment_count >= WS_SORT_MAX_COUNT)
        return WS_FAIL(error, WS_ERROR_LIMIT, "there must be fewer than 2^30 segments");
    return true;
}

static bool check_array(const ws_sorter *sorter, const array *given, ws_error *error) {
    const ws_buffer_ref at = given->at;
    const size_t bytes = given->count * given->element_size;
    if (!sorter->gl.IsBuffer(at.buffer))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s: %u is not a buffer of this context",
                       given->name, at.buffer);
    if (ws_gl_buffer_is_locked(&sorter->gl, at.buffer))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: buffer %u is mapped; unmap it, or map it with GL_MAP_PERSISTENT_BIT",
                       given->name, at.buffer);
    if (at.offset % given->element_size)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s: the offset %zu is not a multiple of %zu",
                       given->name, at.offset, given->element_size);
    const size_t size = ws_gl_buffer_size(&sorter->gl, at.buffer);
    if (at.offset > size || bytes > size - at.offset)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: %zu bytes at offset %zu do not fit a buffer of %zu bytes", given->name,
                       bytes, at.offset, size);
    if (bytes + at.offset % sorter->info.offset_alignment > sorter->info.max_block_bytes)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "%s: %zu bytes at offset %zu need more than the %s of one storage block",
                       given->name, bytes, at.offset,
                       ws_format_bytes((double)sorter->info.max_block_bytes).text);
    return true;
}

static bool overlap(const array *a, const array *b) {
    return a->at.buffer == b->at.buffer &&
           a->at.offset < b->at.offset + b->count * b->element_size &&
           b->at.offset < a->at.offset + a->count * a->element_size;
}

static bool check_arrays(const ws_sorter *sorter, const ws_sort_params *params,
                         ws_buffer_ref result, ws_error *error) {
    enum { WRITTEN = 3 }; // the first three; arrays that are only read may overlap each other
    const array arrays[] = {
        {"keys", params->keys, params->count, ws_key_size(params->type)},
        {"values", params->values, params->count, 4},
        {"result", result, 2, 4},
        {"segment_offsets", params->segment_offsets, params->segment_count + 1, 4},
        {"device_count", params->device_count, 1, 4},
    };
    for (size_t i = 0; i < WS_COUNT(arrays); i++) {
        if (!arrays[i].at.buffer)
            continue;
        if (!check_array(sorter, &arrays[i], error))
            return false;
        for (size_t j = 0; j < WS_MIN(i, WRITTEN); j++)
            if (overlap(&arrays[j], &arrays[i]))
                return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s and %s overlap", arrays[j].name,
                               arrays[i].name);
    }
    return true;
}

bool ws_sorter_check(const ws_sorter *sorter, const ws_sort_params *params,
                     const ws_buffer_ref *result, ws_error *error) {
    if (result && !result->buffer)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a check needs a buffer for its result");
    return check_fields(params, error) &&
           ws_sort_check_count(&sorter->info, params->type, params->count, error) &&
           check_arrays(sorter, params, result ? *result : (ws_buffer_ref){0}, error);
}
