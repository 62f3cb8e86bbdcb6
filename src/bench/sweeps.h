// What a sweep shows, beyond its rows.
#ifndef WS_BENCH_SWEEPS_H
#define WS_BENCH_SWEEPS_H

#include "bench/report.h"
#include "bench/terminal.h"

// For the rows of one size at several lane counts: prints each method's Amdahl fit and where the
// device saturates, and adds both to its rows.
void ws_summarise_lanes(ws_terminal *terminal, ws_row *rows, size_t count);

// For the rows of one workload at several sizes: from which size on each method beats the host.
void ws_summarise_sizes(ws_terminal *terminal, const ws_row *rows, size_t count);

#endif
