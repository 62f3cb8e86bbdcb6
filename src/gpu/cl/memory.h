// One of a plan's buffers in OpenCL, in whichever kind of memory the plan asks for.
#ifndef WS_GPU_CL_MEMORY_H
#define WS_GPU_CL_MEMORY_H

#include "gpu/bridge/bridge.h"
#include "gpu/plan.h"

// Starts zeroed.
typedef struct ws_cl_memory {
    const ws_buffer *planned;
    ws_bridge_buffer buffer; // shared virtual memory has only its guard size, and an image nothing
    cl_mem image;
    char *shared; // shared virtual memory, between its guard zones
    char *host;   // where the host finds the data; NULL while only the device can
} ws_cl_memory;

// Destroy the memory even if this fails.
bool ws_cl_memory_create(ws_cl_memory *memory, const ws_buffer *planned, const ws_bridge *bridge,
                         ws_error *error);
void ws_cl_memory_destroy(ws_cl_memory *memory);

// These are as in ws_runner_api.
bool ws_cl_memory_fill(ws_cl_memory *memory, uint32_t word, ws_error *error);
bool ws_cl_memory_write(ws_cl_memory *memory, ptrdiff_t offset, size_t size, const void *data,
                        ws_error *error);
bool ws_cl_memory_read(ws_cl_memory *memory, ptrdiff_t offset, size_t size, void *data,
                       ws_error *error);

// The first waits until the host has the memory. `event` may be NULL.
cl_int ws_cl_memory_map(ws_cl_memory *memory, bool keeps_contents, cl_event *event);
cl_int ws_cl_memory_unmap(ws_cl_memory *memory, cl_event *event);

cl_int ws_cl_memory_bind(const ws_cl_memory *memory, cl_kernel kernel, cl_uint index);

#endif
