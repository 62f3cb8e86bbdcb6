// Other people's libraries, run on the same problems and judged by the same checks.
// cglm is only headers. The others are opened at run time, so the program starts without any of
// them.
#ifndef WS_WORK_PEERS_PEERS_H
#define WS_WORK_PEERS_PEERS_H

#include "work/peers/cuda_module.h"
#include "work/workload.h"

// The first of `names`, which ends with NULL, that loads. It stays loaded.
void *ws_peer_library(const char *const *names);

// Stores the function's address in the function pointer at `function`; false if there is none.
bool ws_peer_function(void *library, const char *name, void *function);

const ws_cuda_module *ws_cuda_open(ws_error *error);

// Turns the result of one of the module's functions into an error.
bool ws_cuda_check(const char *failure, ws_error *error);

#endif
