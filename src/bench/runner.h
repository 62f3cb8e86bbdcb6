// Runs every case that the user asked for. One that fails does not stop the others.
#ifndef WS_BENCH_RUNNER_H
#define WS_BENCH_RUNNER_H

#include "bench/catalog.h"
#include "bench/compare.h"
#include "bench/report.h"
#include "bench/terminal.h"

enum { WS_MAX_SWEEP = 128 };

typedef struct ws_sweep {
    ws_size items[WS_MAX_SWEEP];
    size_t count;
} ws_sweep;

// Empty lists mean the defaults.
typedef struct ws_request {
    const ws_workload *workloads[WS_WORKLOAD_COUNT];
    size_t workload_count;
    char methods[2 * WS_MAX_METHODS][24];
    size_t method_count;
    ws_sweep sizes, lanes;
    ws_settings settings;
    uint32_t repeat;
    bool peers, no_baseline;
} ws_request;

// Whether the request covers this workload: it is named, or none is and it has a named method.
bool ws_request_covers(const ws_request *request, const ws_workload *workload);

// Everything that bears on the exit status.
typedef struct ws_outcome {
    bool bad_input, wrong, device_failed, slower;
} ws_outcome;

void ws_outcome_note(ws_outcome *outcome, const ws_error *error);
int ws_outcome_status(const ws_outcome *outcome);

// Prints the error, and returns the status that it calls for.
int ws_exit_with(const ws_error *error);

typedef struct ws_runner {
    ws_machine *machine;
    ws_terminal *terminal;
    const ws_base *base; // what the run will be compared with, or NULL
    ws_report report;    // grows with each run
    ws_outcome outcome;
    bool keeps_result;
    ws_array result; // the last method's, if it was verified
} ws_runner;

void ws_runner_run(ws_runner *runner, const ws_request *request);
void ws_runner_free(ws_runner *runner);

#endif
