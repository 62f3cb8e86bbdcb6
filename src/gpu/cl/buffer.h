// OpenCL buffers, each between two guard zones.
#ifndef WS_GPU_CL_BUFFER_H
#define WS_GPU_CL_BUFFER_H

#include "gpu/cl/cl.h"

// Set the first three fields before creating it; the rest starts zeroed.
typedef struct ws_cl_buffer {
    const char *name; // as people read it, such as "C"; it must outlive the buffer
    size_t size;
    uint64_t reach; // how far past it a likely mistake writes, in bytes; or 0

    cl_mem memory; // what kernels are given: the part of `whole` between the zones
    cl_mem whole;
    size_t guard_size;
} ws_cl_buffer;

// Destroy the buffer even if this fails. `flags` are added to CL_MEM_READ_WRITE.
bool ws_cl_buffer_create(ws_cl_buffer *buffer, const ws_cl *cl, cl_mem_flags flags,
                         ws_error *error);
void ws_cl_buffer_destroy(ws_cl_buffer *buffer);

// The size of each zone around a buffer on this device.
size_t ws_cl_guard_size(const ws_cl *cl, size_t size, uint64_t reach);

// If a zone was written to, says so in `breach` and fills it again. Otherwise leaves `breach` as it
// is. A buffer that was never created has no zones. False means that it could not look.
bool ws_cl_buffer_check_guards(const ws_cl_buffer *buffer, const ws_cl *cl, ws_label *breach,
                               ws_error *error);

// These three wait until they are done.
bool ws_cl_write(const ws_cl *cl, cl_mem memory, size_t size, const void *data, ws_error *error);
bool ws_cl_read(const ws_cl *cl, cl_mem memory, size_t size, void *data, ws_error *error);
bool ws_cl_fill(const ws_cl *cl, cl_mem memory, size_t size, uint32_t word, ws_error *error);

#endif
