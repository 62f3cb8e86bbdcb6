#include "gpu/cl/buffer.h"

#include "gpu/guard.h"

#include <stdlib.h>
#include <string.h>

size_t ws_cl_guard_size(const ws_cl *cl, size_t size, uint64_t reach) {
    return cl->without_guards ? 0 : ws_guard_size(size, reach, cl->device.max_buffer_bytes);
}

void ws_cl_buffer_destroy(ws_cl_buffer *buffer) {
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    if (buffer->whole)
        clReleaseMemObject(buffer->whole);
    *buffer = (ws_cl_buffer){0};
}

static bool fill_at(const ws_cl *cl, cl_mem memory, size_t offset, size_t size, uint32_t word,
                    ws_error *error) {
    cl_int status =
        clEnqueueFillBuffer(cl->queue, memory, &word, sizeof word, offset, size, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        status = clFinish(cl->queue);
    return ws_cl_check(status, "filling a buffer", error);
}

static bool read_at(const ws_cl *cl, cl_mem memory, size_t offset, size_t size, void *data,
                    ws_error *error) {
    return ws_cl_check(
        clEnqueueReadBuffer(cl->queue, memory, CL_TRUE, offset, size, data, 0, NULL, NULL),
        "copying from the device", error);
}

static size_t zone_offset(const ws_cl_buffer *buffer, ws_guard_side side) {
    return side == WS_GUARD_BEFORE ? 0 : buffer->guard_size + buffer->size;
}

static bool fill_guards(const ws_cl_buffer *buffer, const ws_cl *cl, ws_error *error) {
    for (ws_guard_side side = WS_GUARD_BEFORE; buffer->guard_size && side <= WS_GUARD_AFTER; side++)
        if (!fill_at(cl, buffer->whole, zone_offset(buffer, side), buffer->guard_size,
                     ws_guard_word(buffer->name), error))
            return false;
    return true;
}

bool ws_cl_buffer_create(ws_cl_buffer *buffer, const ws_cl *cl, cl_mem_flags flags,
                         ws_error *error) {
    cl_int status = CL_SUCCESS;
    buffer->guard_size = ws_cl_guard_size(cl, buffer->size, buffer->reach);
    const cl_buffer_region middle = {buffer->guard_size, buffer->size};
    buffer->whole = clCreateBuffer(cl->context, CL_MEM_READ_WRITE | flags,
                                   buffer->size + 2 * buffer->guard_size, NULL, &status);
    if (status == CL_SUCCESS)
        buffer->memory = clCreateSubBuffer(buffer->whole, CL_MEM_READ_WRITE,
                                           CL_BUFFER_CREATE_TYPE_REGION, &middle, &status);
    return ws_cl_check(status, "allocating a buffer", error) && fill_guards(buffer, cl, error);
}

bool ws_cl_buffer_check_guards(const ws_cl_buffer *buffer, const ws_cl *cl, ws_label *breach,
                               ws_error *error) {
    if (buffer->guard_size == 0)
        return true;
    uint32_t *zone = ws_allocate(buffer->guard_size, 1, error);
    bool ok = zone != NULL, intact = true;
    for (ws_guard_side side = WS_GUARD_BEFORE; ok && side <= WS_GUARD_AFTER; side++) {
        memset(zone, 0, buffer->guard_size);
        ok = read_at(cl, buffer->whole, zone_offset(buffer, side), buffer->guard_size, zone, error);
        if (ok && !ws_guard_is_intact(zone, buffer->guard_size, side, buffer->name, breach))
            intact = false;
    }
    free(zone);
    return ok && (intact || fill_guards(buffer, cl, error));
}

bool ws_cl_write(const ws_cl *cl, cl_mem memory, size_t size, const void *data, ws_error *error) {
    cl_int status = clEnqueueWriteBuffer(cl->queue, memory, CL_TRUE, 0, size, data, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        status = clFinish(cl->queue);
    return ws_cl_check(status, "copying to the device", error);
}

bool ws_cl_read(const ws_cl *cl, cl_mem memory, size_t size, void *data, ws_error *error) {
    return read_at(cl, memory, 0, size, data, error);
}

bool ws_cl_fill(const ws_cl *cl, cl_mem memory, size_t size, uint32_t word, ws_error *error) {
    return fill_at(cl, memory, 0, size, word, error);
}
