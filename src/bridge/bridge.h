// Carries OpenCL's results to OpenGL: in shared memory where that works, else by a copy.
#ifndef WS_BRIDGE_BRIDGE_H
#define WS_BRIDGE_BRIDGE_H

#include "cl/buffer.h"
#include "gl/state.h"
#include "platform/context.h"

typedef enum ws_interop { WS_INTEROP_AUTO, WS_INTEROP_SHARE, WS_INTEROP_COPY } ws_interop;

typedef struct ws_bridge {
    ws_cl cl;
    const ws_context *context; // NULL if there is no OpenGL
    bool shared;
    ws_label reason; // why it is, or is not
} ws_bridge;

// Opens the OpenCL device. `context`, if any, must be current and must outlive the bridge.
bool ws_bridge_open(ws_bridge *bridge, const ws_cl_device *device, const ws_context *context,
                    ws_interop interop, ws_error *error);
void ws_bridge_close(ws_bridge *bridge);

// Memory that OpenCL writes and OpenGL reads. It is with one of them at a time.
typedef struct ws_bridge_buffer {
    const ws_bridge *bridge;
    ws_cl_buffer cl;
    ws_gl_range gl; // without sharing, made when GL first asks
    bool with_cl;
} ws_bridge_buffer;

// `wanted` has the name and the sizes. OpenCL has the buffer at first.
// Destroy the buffer even if this fails.
bool ws_bridge_buffer_create(ws_bridge_buffer *buffer, const ws_bridge *bridge, ws_cl_buffer wanted,
                             ws_error *error);
void ws_bridge_buffer_destroy(ws_bridge_buffer *buffer);

// Call before using `cl` or `gl`. Both cost nothing if that side has the buffer already.
bool ws_bridge_to_cl(ws_bridge_buffer *buffer, ws_error *error);
bool ws_bridge_to_gl(ws_bridge_buffer *buffer, ws_error *error);

// Reads shared memory through GL, so that checking a result checks the sharing too.
bool ws_bridge_read(ws_bridge_buffer *buffer, void *data, ws_error *error);

// As ws_cl_buffer_check_guards.
bool ws_bridge_check_guards(ws_bridge_buffer *buffer, ws_label *breach, ws_error *error);

#endif
