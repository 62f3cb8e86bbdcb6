// The functions of libwarpscope-cuda.so, which holds NVIDIA's libraries apart from the program.
// Each returns NULL, or a message. Pointers are in device memory.
#ifndef WS_WORK_PEERS_CUDA_MODULE_H
#define WS_WORK_PEERS_CUDA_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <warpscope/sort.h>

typedef struct ws_cuda_sort {
    bool merge; // else radix
    ws_key_type type;
    size_t count;
    void *keys[2], *values[2]; // the input and a spare; values may be NULL
    void *temporary;           // if NULL, only temporary_bytes is worked out
    size_t temporary_bytes;
    int result; // which of the two holds it
} ws_cuda_sort;

typedef struct ws_cuda_darts {
    uint64_t seed, first, darts, share;
    uint32_t lanes;
    void *tallies, *total; // 64-bit
} ws_cuda_darts;

typedef struct ws_cuda_module {
    const char *(*open)(void);
    const char *(*allocate)(void **memory, size_t size);
    void (*release)(void *memory);
    const char *(*copy)(void *to, const void *from, size_t size); // in any direction
    const char *(*poison)(void *memory, size_t size);

    const char *(*sort)(ws_cuda_sort *work, double *seconds);
    const char *(*multiply)(size_t m, size_t k, size_t n, const void *a, const void *b, void *c,
                            double *seconds);
    const char *(*throw_darts)(const ws_cuda_darts *work, double *seconds);
} ws_cuda_module;

// The module's one exported name. The number changes with this header.
#define WS_CUDA_MODULE_SYMBOL "ws_cuda_module_1"

#endif
