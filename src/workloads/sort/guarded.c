#include "workloads/sort/guarded.h"

#include "gpu/gl/buffer.h"
#include "gpu/guard.h"

#include <stdlib.h>
#include <string.h>

bool ws_guarded_create(ws_guarded *array, const ws_sorter *sorter, const char *name, size_t size,
                       ws_error *error) {
    // The zones are bound with the data, so all three must fit one storage block.
    const size_t zone_size = ws_guard_size(size, 0, sorter->info.max_block_bytes);
    *array = (ws_guarded){.name = name, .size = size, .zone = ws_allocate(zone_size, 1, error)};
    if (!array->zone)
        return false;
    const GLuint buffer = ws_gl_buffer_create(&sorter->gl, size + 2 * zone_size, name, error);
    if (!buffer)
        return false;
    array->data = (ws_buffer_ref){buffer, zone_size};
    ws_guarded_fill_zones(array, &sorter->gl);
    return true;
}

void ws_guarded_destroy(ws_guarded *array, const ws_gl *gl) {
    ws_gl_buffer_destroy(gl, &array->data.buffer);
    free(array->zone);
    *array = (ws_guarded){0};
}

static size_t zone_start(const ws_guarded *array, ws_guard_side side) {
    return side == WS_GUARD_BEFORE ? 0 : array->data.offset + array->size;
}

void ws_guarded_fill_zones(const ws_guarded *array, const ws_gl *gl) {
    const size_t size = array->data.offset;
    if (size == 0)
        return;
    const uint32_t word = ws_guard_word(array->name);
    for (size_t i = 0; i < size / sizeof word; i++)
        array->zone[i] = word;
    for (ws_guard_side side = WS_GUARD_BEFORE; side <= WS_GUARD_AFTER; side++)
        ws_gl_buffer_write(gl, array->data.buffer, zone_start(array, side), size, array->zone);
}

bool ws_guarded_is_intact(const ws_guarded *array, const ws_gl *gl, ws_label *breach) {
    const size_t size = array->data.offset;
    for (ws_guard_side side = WS_GUARD_BEFORE; size > 0 && side <= WS_GUARD_AFTER; side++) {
        memset(array->zone, 0, size); // a read that brings nothing must not pass
        ws_gl_buffer_read(gl, array->data.buffer, zone_start(array, side), size, array->zone);
        if (!ws_guard_is_intact(array->zone, size, side, array->name, breach))
            return false;
    }
    return true;
}

void ws_guarded_write(const ws_guarded *array, const ws_gl *gl, const void *data) {
    if (array->data.buffer)
        ws_gl_buffer_write(gl, array->data.buffer, array->data.offset, array->size, data);
}

void ws_guarded_read(const ws_guarded *array, const ws_gl *gl, void *data) {
    if (array->data.buffer)
        ws_gl_buffer_read(gl, array->data.buffer, array->data.offset, array->size, data);
}
