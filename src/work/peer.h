// For peers: other people's libraries, run on the same problems and judged by the same checks. They
// are opened at run time, so the program starts without any of them.
#ifndef WS_WORK_PEER_H
#define WS_WORK_PEER_H

#include "work/cuda.h"
#include "work/workload.h"

// The first of `names`, which ends with NULL, that loads. It stays loaded.
void *ws_peer_library(const char *const *names);

// Stores the function's address in the function pointer at `function`; false if there is none.
bool ws_peer_function(void *library, const char *name, void *function);

// A peer's use of the CUDA module. It starts zeroed.
typedef struct ws_cuda {
    const ws_cuda_module *module;
    void *blocks[8]; // the device memory that it owns
    size_t block_count;
} ws_cuda;

// Also finds the peer's own function in the module, as ws_peer_function does.
bool ws_cuda_open(ws_cuda *cuda, const char *name, void *function, ws_error *error);
void ws_cuda_close(ws_cuda *cuda);

// Turns the result of one of the module's functions into an error.
bool ws_cuda_check(const char *failure, ws_error *error);

bool ws_cuda_allocate(ws_cuda *cuda, void **memory, size_t size, ws_error *error);
bool ws_cuda_poison(const ws_cuda *cuda, void *memory, size_t size, ws_error *error);

// In any direction. It adds its time to `seconds`, which may be NULL.
bool ws_cuda_copy(const ws_cuda *cuda, void *to, const void *from, size_t size, double *seconds,
                  ws_error *error);

#endif
