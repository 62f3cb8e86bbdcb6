// Hands a buffer back and forth. The portable order is glFinish, acquire, kernels, release,
// clFinish.
#include "bridge/bridge.h"

#include "gl/buffer.h"

#include <CL/cl_gl.h>

bool ws_bridge_buffer_create(ws_bridge_buffer *buffer, const ws_bridge *bridge, size_t size,
                             const char *label, ws_error *error) {
    *buffer = (ws_bridge_buffer){.bridge = bridge, .size = size, .with_cl = !bridge->shared};
    if (!bridge->shared) {
        buffer->memory = ws_cl_buffer_create(&bridge->cl, CL_MEM_READ_WRITE, size, error);
        return buffer->memory != NULL;
    }
    buffer->name = ws_gl_buffer_create(&bridge->context->gl, size, label, error);
    if (!buffer->name)
        return false;
    bridge->context->gl.Finish();
    cl_int status = CL_SUCCESS;
    buffer->memory =
        clCreateFromGLBuffer(bridge->cl.context, CL_MEM_READ_WRITE, buffer->name, &status);
    return ws_cl_check(status, "sharing a GL buffer", error);
}

void ws_bridge_buffer_destroy(ws_bridge_buffer *buffer) {
    if (buffer->memory && buffer->bridge->shared)
        ws_bridge_to_gl(buffer, NULL);
    ws_cl_buffer_destroy(buffer->memory);
    if (buffer->name)
        ws_gl_buffer_destroy(&buffer->bridge->context->gl, &buffer->name);
    *buffer = (ws_bridge_buffer){0};
}

bool ws_bridge_to_cl(ws_bridge_buffer *buffer, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    if (bridge->shared && !buffer->with_cl) {
        bridge->context->gl.Finish();
        if (!ws_cl_check(
                clEnqueueAcquireGLObjects(bridge->cl.queue, 1, &buffer->memory, 0, NULL, NULL),
                "acquiring a GL buffer", error))
            return false;
    }
    buffer->with_cl = true;
    return true;
}

static bool release(ws_bridge_buffer *buffer, ws_error *error) {
    const char *activity = "releasing a GL buffer";
    cl_command_queue queue = buffer->bridge->cl.queue;
    return ws_cl_check(clEnqueueReleaseGLObjects(queue, 1, &buffer->memory, 0, NULL, NULL),
                       activity, error) &&
           ws_cl_check(clFinish(queue), activity, error);
}

static bool copy_to_gl(ws_bridge_buffer *buffer, ws_error *error) {
    const char *activity = "copying a result to OpenGL";
    const ws_gl *gl = &buffer->bridge->context->gl;
    cl_command_queue queue = buffer->bridge->cl.queue;
    if (!buffer->name)
        buffer->name = ws_gl_buffer_create(gl, buffer->size, "a copied result", error);
    if (!buffer->name)
        return false;
    cl_int status = CL_SUCCESS;
    void *data = clEnqueueMapBuffer(queue, buffer->memory, CL_TRUE, CL_MAP_READ, 0, buffer->size, 0,
                                    NULL, NULL, &status);
    if (!ws_cl_check(status, activity, error))
        return false;
    ws_gl_buffer_write(gl, buffer->name, 0, buffer->size, data);
    return ws_cl_check(clEnqueueUnmapMemObject(queue, buffer->memory, data, 0, NULL, NULL),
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
        return ws_cl_read(&bridge->cl, buffer->memory, buffer->size, data, error);
    if (!ws_bridge_to_gl(buffer, error))
        return false;
    ws_gl_buffer_read(&bridge->context->gl, buffer->name, 0, buffer->size, data);
    return true;
}
