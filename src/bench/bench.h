// Runs every case that the user asked for. One that fails does not stop the others.
#ifndef WS_BENCH_BENCH_H
#define WS_BENCH_BENCH_H

#include "bench/compare.h"
#include "bench/outcome.h"
#include "bench/report.h"
#include "bench/request.h"
#include "bench/terminal.h"

typedef struct ws_bench {
    ws_machine *machine;
    ws_terminal *terminal;
    const ws_base *base; // what the run will be compared with, or NULL
    ws_report report;    // grows with each run
    ws_outcome outcome;
    bool keeps_result;
    ws_array result; // the last method's, if it was verified
} ws_bench;

void ws_bench_run(ws_bench *bench, const ws_request *request);
void ws_bench_free(ws_bench *bench);

#endif
