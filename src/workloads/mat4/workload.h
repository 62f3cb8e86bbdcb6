// Many small matrices, each squared many times. The methods differ in how the data travels, so
// the clock runs from input in host memory to a result that the host can read.
#ifndef WS_WORKLOADS_MAT4_WORKLOAD_H
#define WS_WORKLOADS_MAT4_WORKLOAD_H

#include "gpu/cl/pass.h"
#include "work/workload.h"
#include "workloads/mat4/reference.h"

enum { WS_MAT4_PATTERN, WS_MAT4_SQUARINGS, WS_MAT4_PATH };

enum { WS_MAT4_KEPT_ROUNDS = 32, WS_MAT4_SHORT_CHAIN = 3 };

typedef struct ws_mat4_problem {
    ws_problem base;
    ws_mat4_pattern pattern;
    uint32_t squarings;
    size_t count, bytes;
    ws_mat4 *scratch;
    ws_mat4 *expected[WS_MAT4_KEPT_ROUNDS]; // the host's results, shared by the methods
} ws_mat4_problem;

typedef struct ws_mat4_job ws_mat4_job;

// What every way of squaring has. `in` and `out` are in host memory between calls of `power`.
struct ws_mat4_job {
    ws_job base;
    ws_mat4 *in, *out;
    bool (*power)(ws_mat4_job *job, uint32_t squarings, ws_error *error);
    uint32_t round;
    bool is_on_short_chain; // the check's own input is loaded in place of the round's
    uint64_t total, total_matches, total_finite;
    ws_mat4_tally tally; // of the round verified last
};

// A ws_job_class's functions for any such job, in rounds.c.
bool ws_mat4_load(ws_job *base, uint32_t round, ws_error *error);
bool ws_mat4_run(ws_job *base, double *seconds, ws_error *error);
bool ws_mat4_verify(ws_job *base, ws_verdict *verdict, ws_error *error);
bool ws_mat4_output(const ws_job *base, ws_array *result, ws_error *error);

// For those that work in plain host memory.
bool ws_mat4_host_create(ws_job *base, ws_error *error);
void ws_mat4_host_destroy(ws_job *base);

typedef enum ws_mat4_route {
    WS_MAT4_COPY,
    WS_MAT4_MAPPED,
    WS_MAT4_SVM,
    WS_MAT4_TUNED
} ws_mat4_route;

extern const ws_job_class ws_mat4_job_class, ws_mat4_loop_class, ws_cglm_class;

static inline ws_mat4_problem *ws_mat4_problem_of(const ws_mat4_job *job) {
    return (ws_mat4_problem *)job->base.problem;
}

#endif
