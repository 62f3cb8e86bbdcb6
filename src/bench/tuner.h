// Searches the tile shapes of the fast matrix products.
#ifndef WS_BENCH_TUNER_H
#define WS_BENCH_TUNER_H

#include "bench/runner.h"

// Puts the fastest verified shapes in machine->tuning, in under a minute. Without sizes it
// takes one of each class. Fails if no shape gave a right result.
bool ws_tune_matmul(ws_machine *machine, const ws_request *request, ws_terminal *terminal,
                    ws_error *error);

#endif
