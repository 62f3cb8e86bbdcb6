// The sizes at which a setup is tried.
#ifndef WS_CONFORM_SIZES_H
#define WS_CONFORM_SIZES_H

#include "conform/pairs.h"
#include "worker/worker.h"

// In rising order of volume, with none twice.
typedef struct ws_size_list {
    ws_size items[1024];
    size_t count;
} ws_size_list;

void ws_size_list_add(ws_size_list *list, ws_size size);

// Those that a method has run: in any setup, and in one that hides no faults.
typedef struct ws_seen_sizes {
    ws_size_list at_all, in_full;
} ws_seen_sizes;

void ws_note_sizes(ws_seen_sizes *seen, const ws_setup *setup, const ws_size_list *sizes);

// `edges` gets those on both sides of every power of two and every edge of the setup's plan, apart
// from any that its method has `seen`. `chosen` gets those and one of each kind: tiny, and small
// and large ones that are odd and even. False without a fate means that the device refuses the
// setup.
bool ws_choose_sizes(ws_worker *worker, const ws_setup *setup, const ws_seen_sizes *seen,
                     uint64_t *random, ws_size_list *edges, ws_size_list *chosen, ws_error *error);

#endif
