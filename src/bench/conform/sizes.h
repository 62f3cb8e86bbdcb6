// The sizes at which a setup is tried.
#ifndef WS_BENCH_CONFORM_SIZES_H
#define WS_BENCH_CONFORM_SIZES_H

#include "bench/conform/pairs.h"
#include "bench/worker.h"

// In rising order of volume, with none twice.
typedef struct ws_size_list {
    ws_size items[1024];
    size_t count;
} ws_size_list;

void ws_size_list_add(ws_size_list *list, ws_size size);

// Those on both sides of every power of two and every edge of the setup's plan, apart from any that
// its method has `seen`, and then a few of those again at random. It adds them to `seen`. False
// without a fate means that the device refuses the setup.
bool ws_choose_sizes(ws_worker *worker, const ws_setup *setup, ws_size_list *seen, uint64_t *random,
                     ws_size_list *chosen, ws_error *error);

#endif
