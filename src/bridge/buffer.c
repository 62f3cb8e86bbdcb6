// Hands a buffer back and forth. The portable order is glFinish, acquire, kernels, release,
// clFinish.
#include "bridge/bridge.h"

#include "gl/buffer.h"

#include <CL/cl_gl.h>

static bool create_shared(ws_bridge_buffer *buffer, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    const ws_gl *gl = &bridge->context->gl;
    ws_cl_buffer *cl = &buffer->cl;
    cl->guard_size = ws_cl_guard_size(&bridge->cl, cl->size, cl->row_size);
    buffer->gl.offset = (GLint64)cl->guard_size;
    buffer->gl.buffer = ws_gl_buffer_create(gl, cl->size + 2 * cl->guard_size, cl->name, error);
    if (!buffer->gl.buffer)
        return false;
    gl->Finish();
    cl_int status = CL_SUCCESS;
    cl->whole =
        clCreateFromGLBuffer(bridge->cl.context, CL_MEM_READ_WRITE, buffer->gl.buffer, &status);
    if (!ws_cl_check(status, "sharing a GL buffer", error))
        return false;
    return ws_cl_buffer_divide(cl, error) && ws_bridge_to_cl(buffer, error) &&
           ws_cl_buffer_fill_guards(cl, &bridge->cl, error);
}

bool ws_bridge_buffer_create(ws_bridge_buffer *buffer, const ws_bridge *bridge, ws_cl_buffer wanted,
                             ws_error *error) {
    *buffer = (ws_bridge_buffer){.bridge = bridge,
                                 .cl = wanted,
                                 .gl.size = (GLint64)wanted.size,
                                 .with_cl = !bridge->shared};
    return bridge->shared ? create_shared(buffer, error)
                          : ws_cl_buffer_create(&buffer->cl, &bridge->cl, 0, error);
}

void ws_bridge_buffer_destroy(ws_bridge_buffer *buffer) {
    if (buffer->cl.whole && buffer->bridge->shared)
        ws_bridge_to_gl(buffer, NULL);
    ws_cl_buffer_destroy(&buffer->cl);
    if (buffer->gl.buffer)
        ws_gl_buffer_destroy(&buffer->bridge->context->gl, &buffer->gl.buffer);
    *buffer = (ws_bridge_buffer){0};
}

bool ws_bridge_to_cl(ws_bridge_buffer *buffer, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    if (bridge->shared && !buffer->with_cl) {
        bridge->context->gl.Finish();
        if (!ws_cl_check(
                clEnqueueAcquireGLObjects(bridge->cl.queue, 1, &buffer->cl.whole, 0, NULL, NULL),
                "acquiring a GL buffer", error))
            return false;
    }
    buffer->with_cl = true;
    return true;
}

static bool release(ws_bridge_buffer *buffer, ws_error *error) {
    const char *activity = "releasing a GL buffer";
    cl_command_queue queue = buffer->bridge->cl.queue;
    return ws_cl_check(clEnqueueReleaseGLObjects(queue, 1, &buffer->cl.whole, 0, NULL, NULL),
                       activity, error) &&
           ws_cl_check(clFinish(queue), activity, error);
}

static bool copy_to_gl(ws_bridge_buffer *buffer, ws_error *error) {
    const char *activity = "copying a result to OpenGL";
    const ws_gl *gl = &buffer->bridge->context->gl;
    cl_command_queue queue = buffer->bridge->cl.queue;
    if (!buffer->gl.buffer)
        buffer->gl.buffer = ws_gl_buffer_create(gl, buffer->cl.size, "a copied result", error);
    if (!buffer->gl.buffer)
        return false;
    cl_int status = CL_SUCCESS;
    void *data = clEnqueueMapBuffer(queue, buffer->cl.memory, CL_TRUE, CL_MAP_READ, 0,
                                    buffer->cl.size, 0, NULL, NULL, &status);
    if (!ws_cl_check(status, activity, error))
        return false;
    ws_gl_buffer_write(gl, buffer->gl.buffer, 0, buffer->cl.size, data);
    return ws_cl_check(clEnqueueUnmapMemObject(queue, buffer->cl.memory, data, 0, NULL, NULL),
                       activity, error);
}

bool ws_bridge_to_gl(ws_bridge_buffer *buffer, ws_error *error) {
    if (buffer->with_cl &&
        !(buffer->bridge->shared ? release(buffer, error) : copy_to_gl(buffer, error)))
        return false;
    buffer->with_cl = false;
    return true;
}

bool ws_bridge_read(ws_bridge_buffer *buffer, void *data, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    if (!bridge->shared)
        return ws_cl_read(&bridge->cl, buffer->cl.memory, buffer->cl.size, data, error);
    if (!ws_bridge_to_gl(buffer, error))
        return false;
    ws_gl_buffer_read(&bridge->context->gl, buffer->gl.buffer, (size_t)buffer->gl.offset,
                      buffer->cl.size, data);
    return true;
}

bool ws_bridge_check_guards(ws_bridge_buffer *buffer, ws_label *breach, ws_error *error) {
    if (buffer->bridge->shared && !ws_bridge_to_cl(buffer, error))
        return false;
    return ws_cl_buffer_check_guards(&buffer->cl, &buffer->bridge->cl, breach, error);
}
