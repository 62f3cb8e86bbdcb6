// Running a dispatch a slice at a time: for the window, or to keep clear of a watchdog.
#ifndef WS_GPU_CL_SLICES_H
#define WS_GPU_CL_SLICES_H

#include "gpu/cl/pass.h"

// A kernel that does in any slice of `whole` just what it does there in the whole dispatch.
// `program` is the one that the pass's kernel came from, and owns the result.
cl_kernel ws_cl_sliceable_kernel(ws_cl_program *program, const ws_cl *cl, const ws_cl_pass *whole,
                                 ws_error *error);

// Makes the pass run as several short jobs, if the device has a watchdog and the pass might trip
// it. `fast_seconds` is about how long it takes on an H100.
bool ws_cl_pass_pace(ws_cl_pass *pass, ws_cl_program *program, const ws_cl *cl, double fast_seconds,
                     ws_error *error);

#endif
