// OpenCL work as plain data, and running it against the device's own clock.
#ifndef WS_GPU_CL_PASS_H
#define WS_GPU_CL_PASS_H

#include "gpu/cl/buffer.h"

typedef enum ws_cl_arg_kind {
    WS_CL_ARG_END,
    WS_CL_ARG_MEMORY,
    WS_CL_ARG_SVM,
    WS_CL_ARG_UINT,
    WS_CL_ARG_ULONG,
    WS_CL_ARG_LOCAL
} ws_cl_arg_kind;

typedef struct ws_cl_arg {
    ws_cl_arg_kind kind;
    cl_mem memory;
    const void *pointer;
    uint64_t number; // the value, or bytes of local memory
} ws_cl_arg;

#define WS_MEMORY(object) ((ws_cl_arg){.kind = WS_CL_ARG_MEMORY, .memory = (object)})
#define WS_SVM(address) ((ws_cl_arg){.kind = WS_CL_ARG_SVM, .pointer = (address)})
#define WS_UINT(value) ((ws_cl_arg){.kind = WS_CL_ARG_UINT, .number = (value)})
#define WS_ULONG(value) ((ws_cl_arg){.kind = WS_CL_ARG_ULONG, .number = (value)})
#define WS_LOCAL(bytes) ((ws_cl_arg){.kind = WS_CL_ARG_LOCAL, .number = (bytes)})

typedef struct ws_cl_pass {
    const char *label, *sentence; // for people
    cl_kernel kernel;
    size_t groups[2], group_size[2];
    size_t first_group[2]; // not 0 in a slice of a larger dispatch
    size_t groups_per_job; // if not 0, it is launched in slices of at most this many
    ws_cl_arg args[12];
} ws_cl_pass;

// Times passes from the start of the first to the end of the last. Starts zeroed but for `cl`.
typedef struct ws_cl_batch {
    const ws_cl *cl;
    cl_event first, last;
} ws_cl_batch;

bool ws_cl_batch_add(ws_cl_batch *batch, const ws_cl_pass *pass, ws_error *error);

// The same, but then waits for the pass before. The device stays busy, and a long run of passes
// can still be stopped.
bool ws_cl_batch_add_paced(ws_cl_batch *batch, const ws_cl_pass *pass, ws_error *error);

// Waits for the passes. Call it even if adding failed, passing that on as `ok`.
bool ws_cl_batch_finish(ws_cl_batch *batch, bool ok, double *seconds, ws_error *error);

// All of that for a list of passes. `seconds` may be NULL.
bool ws_cl_run(const ws_cl *cl, const ws_cl_pass *passes, size_t count, double *seconds,
               ws_error *error);

#endif
