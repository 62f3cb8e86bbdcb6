// Tries the candidates of each tunable method, and keeps the fastest that gives a right result.
#ifndef WS_BENCH_TUNER_H
#define WS_BENCH_TUNER_H

#include "bench/request.h"
#include "bench/terminal.h"

// Searches for `seconds`, and leaves what it finds in machine->tuning.
bool ws_tune(ws_machine *machine, const ws_request *request, const ws_workload *workload,
             double seconds, ws_terminal *terminal, ws_error *error);

#endif
