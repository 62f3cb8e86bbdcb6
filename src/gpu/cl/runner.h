// The runner for plans of OpenCL kernels.
#ifndef WS_GPU_CL_RUNNER_H
#define WS_GPU_CL_RUNNER_H

#include "gpu/bridge/bridge.h"
#include "gpu/runner.h"

// Close the runner even if this fails.
bool ws_cl_runner_open(ws_runner *runner, const ws_plan *plan, const ws_bridge *bridge,
                       ws_sources sources, ws_error *error);

// For a peer that works on the plan's buffers itself.
cl_mem ws_cl_runner_buffer(const ws_runner *runner, const char *name);

// Device time from the start of one command to the end of another. A driver that cannot say gives
// 0, which the host's clock then contradicts.
double ws_cl_seconds_between(cl_event first, cl_event last);

// Waits for the queue. `last`, if any, is its last command.
cl_int ws_cl_finish(const ws_cl *cl, cl_event last);

#endif
