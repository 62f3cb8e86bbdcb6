// A whole sorting network as textbooks draw it: a wire for each position, and time going right.
#ifndef WS_WORKLOADS_SORT_VIEWS_CIRCUIT_H
#define WS_WORKLOADS_SORT_VIEWS_CIRCUIT_H

#include "workloads/sort/views/keys.h"

enum { WS_CIRCUIT_WIRES = 32, WS_CIRCUIT_PASSES = 15 };

typedef struct ws_circuit {
    uint64_t keys[WS_CIRCUIT_PASSES + 1][WS_CIRCUIT_WIRES]; // after each number of passes
} ws_circuit;

bool ws_circuit_suits(const ws_job *job);
void ws_circuit_observe(ws_circuit *circuit, const ws_shown_keys *shown,
                        const ws_playback *playback);
void ws_circuit_draw(const ws_circuit *circuit, const ws_shown_keys *shown, ws_stage *stage);

#endif
