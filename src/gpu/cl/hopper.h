// Hopper's own instructions in an OpenCL kernel.
//
// No build option makes NVIDIA's compiler target sm_90a, which they need. But a program's binary is
// PTX text. So a kernel hides those lines behind WS_HOPPER_MARK, which is a comment in PTX. Its
// binary then gets the other target, loses the marks, and is loaded again.
#ifndef WS_GPU_CL_HOPPER_H
#define WS_GPU_CL_HOPPER_H

#include "gpu/cl/cl.h"

#define WS_HOPPER_MARK "//sm_90a "

// The caller frees the result, which has failed if `ptx` is not for sm_90.
ws_text ws_hopper_reveal(const char *ptx);

// Replaces a program that has been built. On failure it still has one to release.
cl_int ws_hopper_rebuild(const ws_cl *cl, cl_program *program, const char *options);

#endif
