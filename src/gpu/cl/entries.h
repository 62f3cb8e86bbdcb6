// Which functions an OpenCL driver really has.
//
// The loader exports every function and hands out an address for each. But it only jumps through
// the driver's own table, and where the driver has left an entry empty, the call crashes.
#ifndef WS_GPU_CL_ENTRIES_H
#define WS_GPU_CL_ENTRIES_H

#include <CL/cl.h>

typedef enum ws_cl_entries { WS_CL_ESSENTIALS, WS_CL_GL_SHARING, WS_CL_SVM } ws_cl_entries;

// The name of a function of that set that the driver lacks, or NULL if it has them all.
// Ask about WS_CL_SVM only from OpenCL 2.0 on, since an older driver's table ends before it.
const char *ws_cl_missing_entry(cl_platform_id platform, ws_cl_entries set);

#endif
