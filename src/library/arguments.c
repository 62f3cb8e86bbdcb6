// Checks a call's arrays once, before any work is queued.
#include "library/sorter.h"

#include "gpu/gl/objects.h"

#include <inttypes.h>

static bool check_block(const ws_sorter *sorter, const ws_call_array *array, size_t offset,
                        ws_error *error) {
    const ws_gl_info *info = &sorter->info;
    return array->bytes + offset % info->offset_alignment <= info->max_block_bytes ||
           WS_FAIL(error, WS_ERROR_LIMIT,
                   "%s: %" PRIu64 " bytes at offset %zu need more than the %s of one storage block",
                   array->field, array->bytes, offset,
                   ws_format_bytes((double)info->max_block_bytes).text);
}

bool ws_call_check_sizes(const ws_sorter *sorter, const ws_sorter_call *call, ws_error *error) {
    for (size_t i = 0; i < WS_CALL_ARRAYS; i++) {
        const ws_call_array *array = &call->arrays[i];
        if ((array->at.buffer || array->is_required) && !check_block(sorter, array, 0, error))
            return false;
    }
    return true;
}

static bool check_array(const ws_sorter *sorter, const ws_call_array *array, ws_error *error) {
    const ws_buffer_ref at = array->at;
    if (!sorter->gl.IsBuffer(at.buffer))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s: %u is not a buffer of this context",
                       array->field, at.buffer);
    if (ws_gl_buffer_is_locked(&sorter->gl, at.buffer))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: buffer %u is mapped; unmap it, or map it with GL_MAP_PERSISTENT_BIT",
                       array->field, at.buffer);
    if (at.offset % array->alignment)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s: the offset %zu is not a multiple of %u",
                       array->field, at.offset, array->alignment);
    const size_t size = ws_gl_buffer_size(&sorter->gl, at.buffer);
    if (at.offset > size || array->bytes > size - at.offset)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: %" PRIu64 " bytes at offset %zu do not fit a buffer of %zu bytes",
                       array->field, array->bytes, at.offset, size);
    return check_block(sorter, array, at.offset, error);
}

// Whether two arrays overlap while the call writes one of them.
static bool clash(const ws_call_array *a, const ws_call_array *b) {
    const bool is_written = a->use == WS_ARRAY_WRITTEN || b->use == WS_ARRAY_WRITTEN ||
                            (a->use == WS_ARRAY_COUNT_OUT && b->use != WS_ARRAY_COUNT_IN) ||
                            (b->use == WS_ARRAY_COUNT_OUT && a->use != WS_ARRAY_COUNT_IN);
    return is_written && a->at.buffer == b->at.buffer && a->at.offset < b->at.offset + b->bytes &&
           b->at.offset < a->at.offset + a->bytes;
}

bool ws_call_check_buffers(const ws_sorter *sorter, const ws_sorter_call *call, ws_error *error) {
    const ws_call_array *arrays = call->arrays;
    for (size_t i = 0; i < WS_CALL_ARRAYS; i++) {
        if (!arrays[i].at.buffer && arrays[i].is_required && arrays[i].bytes > 0)
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s.buffer is 0, but the call needs it",
                           arrays[i].field);
        if (!arrays[i].at.buffer)
            continue;
        if (!check_array(sorter, &arrays[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (clash(&arrays[j], &arrays[i]))
                return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s and %s overlap", arrays[j].field,
                               arrays[i].field);
    }
    return true;
}

bool ws_sorter_accepts(const ws_sorter *sorter, const void *params, ws_error *error) {
    if (!sorter || !params)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the sorter and the params must not be NULL");
    return ws_context_mark_is_here(&sorter->gl, &sorter->mark) ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                   "the context that the sorter was made in is not current on this thread, "
                   "or it was lost");
}
