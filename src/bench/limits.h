// Sets a benchmark's rows against the peaks of their device.
#ifndef WS_BENCH_LIMITS_H
#define WS_BENCH_LIMITS_H

#include "bench/bench.h"

// For a row that has just run: adds what it moved and did per second, and the limit that binds it.
// A device's first verified row has its peaks looked up, or else measured, which may lose the
// worker.
void ws_limits_note_row(ws_bench *bench, const ws_request *request, ws_row *row);

// After a probe's rows: keeps what they found, for later runs.
void ws_limits_keep_peaks(ws_bench *bench, const ws_workload *probe);

#endif
