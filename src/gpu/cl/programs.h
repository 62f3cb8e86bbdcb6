// The kernels that a runner has compiled so far.
#ifndef WS_GPU_CL_PROGRAMS_H
#define WS_GPU_CL_PROGRAMS_H

#include "gpu/cl/cl.h"
#include "gpu/plan.h"
#include "gpu/source.h"

// Set the first two fields; the rest starts zeroed.
typedef struct ws_cl_programs {
    const ws_cl *cl;
    ws_sources sources;
    struct ws_cl_program *list;
} ws_cl_programs;

// Compiles the kernel unless it has been. The programs own the result. `whole_groups` is NULL, or
// the grid of a dispatch: the kernel then does in any slice of that just what it does in the whole.
cl_kernel ws_cl_programs_get(ws_cl_programs *programs, const ws_kernel *wanted,
                             const size_t whole_groups[2], ws_error *error);

// Releases the kernels and keeps their programs, so that the next ones start with no arguments.
void ws_cl_programs_drop_kernels(ws_cl_programs *programs);

void ws_cl_programs_free(ws_cl_programs *programs);

#endif
