// An open OpenCL device: context, queue and kernels.
#ifndef WS_GPU_CL_CL_H
#define WS_GPU_CL_CL_H

#include "gpu/cl/devices.h"
#include "gpu/source.h"

typedef struct ws_cl {
    ws_cl_device device;
    cl_context context;
    cl_command_queue queue; // in order, with profiling
    bool without_guards;    // for a tool that checks every access itself
} ws_cl;

// Turns an OpenCL status into an error: "OpenCL failed while ACTIVITY".
bool ws_cl_check(cl_int status, const char *activity, ws_error *error);

// `properties` may be NULL.
bool ws_cl_open(ws_cl *cl, const ws_cl_device *device, const cl_context_properties *properties,
                ws_error *error);
void ws_cl_close(ws_cl *cl);

// Fails with WS_ERROR_LIMIT if the device cannot hold one buffer of `largest` bytes, or
// `total` bytes in all. Takes doubles so that absurd sizes cannot overflow.
bool ws_cl_check_fits(const ws_cl *cl, double largest, double total, ws_error *error);

// A compiled file, which owns the kernels taken from it.
typedef struct ws_cl_program {
    cl_program program;
    ws_text text; // that the compiler was given
    cl_kernel kernels[8];
    size_t kernel_count;
} ws_cl_program;

// `defines` is "NAME=VALUE NAME=VALUE". The program starts zeroed, and building it again replaces
// it. Destroy it even if this fails.
bool ws_cl_program_build(ws_cl_program *program, const ws_cl *cl, const ws_sources *sources,
                         const char *file, const char *defines, ws_error *error);
cl_kernel ws_cl_program_kernel(ws_cl_program *program, const char *name, ws_error *error);

// The same kernel, from the same text with `prelude` before it.
cl_kernel ws_cl_program_variant(ws_cl_program *program, const ws_cl *cl, cl_kernel kernel,
                                const char *prelude, ws_error *error);
void ws_cl_program_destroy(ws_cl_program *program);

// The most work-items that a group of this kernel may have, which can be fewer than its device's.
size_t ws_cl_kernel_group_limit(const ws_cl *cl, cl_kernel kernel);

#endif
