// A device's peaks: kernels that each do one thing as fast as it can be done. A method's variant is
// its ws_peak, and the size is that of the buffers, in bytes.
#ifndef WS_WORKLOADS_PEAKS_WORKLOAD_H
#define WS_WORKLOADS_PEAKS_WORKLOAD_H

#include "work/workload.h"

enum { WS_PEAK_STEPS = 32, WS_PEAK_LAUNCHES = 256 }; // multiply-adds to a turn; dispatches to a run

// The state of a problem.
typedef struct ws_peak_input {
    uint32_t *words;
    size_t count;
} ws_peak_input;

// The state of a job. The planner fills in what the check needs.
typedef struct ws_peak_job {
    uint32_t *output;
    size_t output_words;
    size_t width; // words to a vector
    size_t chunks, each, chains;
    uint32_t turns, most_turns, factor;
    double items_per_turn;
} ws_peak_job;

static inline const ws_peak_input *ws_peak_input_of(const ws_job *job) {
    return WS_STATE(ws_peak_input, job->problem->state);
}

static inline ws_peak_job *ws_peak_job_of(const ws_job *job) {
    return WS_STATE(ws_peak_job, job->state);
}

bool ws_peak_plan(ws_job *job, ws_error *error);
bool ws_peak_calibrate(ws_job *job, ws_error *error);
bool ws_peak_check(ws_job *job, ws_verdict *verdict, ws_error *error);

#endif
