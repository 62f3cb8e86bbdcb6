// Brings what OpenCL wrote to a GL buffer.
//
// Kernels never write to the shared buffer itself. They are given the part of a buffer that lies
// between its guard zones, and NVIDIA's driver crashes on such a part of a GL buffer. So the device
// copies the result over, which never leaves its memory.
#include "gpu/bridge/bridge.h"

#include "gpu/gl/transfer.h"

#include <CL/cl_gl.h>

bool ws_bridge_buffer_create(ws_bridge_buffer *buffer, const ws_bridge *bridge, ws_cl_buffer wanted,
                             ws_error *error) {
    *buffer = (ws_bridge_buffer){.bridge = bridge, .cl = wanted};
    return ws_cl_buffer_create(&buffer->cl, &bridge->cl, 0, error);
}

void ws_bridge_buffer_destroy(ws_bridge_buffer *buffer) {
    if (buffer->shared)
        clReleaseMemObject(buffer->shared);
    ws_cl_buffer_destroy(&buffer->cl);
    if (buffer->name)
        ws_gl_buffer_destroy(&buffer->bridge->context->gl, &buffer->name);
    *buffer = (ws_bridge_buffer){0};
}

// The portable order is glFinish, acquire, OpenCL's work, release, clFinish.
static bool copy_on_device(ws_bridge_buffer *buffer, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    cl_command_queue queue = bridge->cl.queue;
    cl_int status = CL_SUCCESS;
    bridge->context->gl.Finish();
    if (!buffer->shared)
        buffer->shared =
            clCreateFromGLBuffer(bridge->cl.context, CL_MEM_READ_WRITE, buffer->name, &status);
    if (status == CL_SUCCESS)
        status = clEnqueueAcquireGLObjects(queue, 1, &buffer->shared, 0, NULL, NULL);
    if (!ws_cl_check(status, "sharing a GL buffer", error))
        return false;
    const cl_int copied = clEnqueueCopyBuffer(queue, buffer->cl.memory, buffer->shared, 0, 0,
                                              buffer->cl.size, 0, NULL, NULL);
    status = clEnqueueReleaseGLObjects(queue, 1, &buffer->shared, 0, NULL, NULL);
    if (status == CL_SUCCESS)
        status = clFinish(queue);
    return ws_cl_check(copied != CL_SUCCESS ? copied : status, "filling a GL buffer", error);
}

static bool copy_through_host(ws_bridge_buffer *buffer, ws_error *error) {
    const char *activity = "copying a result to OpenGL";
    const ws_cl_buffer *from = &buffer->cl;
    cl_command_queue queue = buffer->bridge->cl.queue;
    cl_int status = CL_SUCCESS;
    void *data = clEnqueueMapBuffer(queue, from->memory, CL_TRUE, CL_MAP_READ, 0, from->size, 0,
                                    NULL, NULL, &status);
    if (!ws_cl_check(status, activity, error))
        return false;
    ws_gl_buffer_write(&buffer->bridge->context->gl, buffer->name, 0, from->size, data);
    return ws_cl_check(clEnqueueUnmapMemObject(queue, from->memory, data, 0, NULL, NULL), activity,
                       error);
}

bool ws_bridge_to_gl(ws_bridge_buffer *buffer, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    if (!buffer->name)
        buffer->name =
            ws_gl_buffer_create(&bridge->context->gl, buffer->cl.size, buffer->cl.name, error);
    if (buffer->name && !buffer->is_current)
        buffer->is_current =
            bridge->shared ? copy_on_device(buffer, error) : copy_through_host(buffer, error);
    return buffer->is_current;
}

bool ws_bridge_read(ws_bridge_buffer *buffer, void *data, ws_error *error) {
    const ws_bridge *bridge = buffer->bridge;
    if (!bridge->shared)
        return ws_cl_read(&bridge->cl, buffer->cl.memory, 0, buffer->cl.size, data, error);
    if (!ws_bridge_to_gl(buffer, error))
        return false;
    ws_gl_buffer_read(&bridge->context->gl, buffer->name, 0, buffer->cl.size, data);
    return true;
}
