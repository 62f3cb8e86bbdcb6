// Sorting as a workload: the library's methods, their input, and the host's qsort.
// With --pairs, each value is its key's position.
#ifndef WS_WORKLOADS_SORT_WORKLOAD_H
#define WS_WORKLOADS_SORT_WORKLOAD_H

#include "workloads/sort/reference.h"

enum {
    WS_SORT_PATTERN,
    WS_SORT_TYPE,
    WS_SORT_PAIRS,
    WS_SORT_DESCENDING,
    WS_SORT_SEGMENTS,
    WS_SORT_STRIDE,
    WS_SORT_PATH,
    WS_SORT_LENGTHS
};

// Only the host makes `small` and `shuffled`.
enum { WS_SORT_SMALL = WS_PATTERN_GAUSSIAN + 1, WS_SORT_DEPTHS, WS_SORT_SHUFFLED };

static inline bool ws_sort_is_dealt_on_host(const ws_task *task) {
    const uint64_t pattern = ws_task_value(task, WS_SORT_PATTERN);
    return pattern == WS_SORT_SMALL || pattern == WS_SORT_SHUFFLED;
}

// The library's pattern for any other.
static inline ws_pattern ws_sort_pattern(const ws_task *task) {
    const uint64_t pattern = ws_task_value(task, WS_SORT_PATTERN);
    return pattern == WS_SORT_DEPTHS ? WS_PATTERN_DEPTHS : (ws_pattern)pattern;
}

typedef struct ws_sort_problem {
    ws_sort_device device;
    bool probe_failed; // The driver's subgroups failed their check, so `device` has the core path.
    ws_sort_order order;
    uint32_t *offsets;     // the memory that order.offsets points to
    ws_array expected;     // the host's stable sort of the input, made by the first check
    ws_array accepted;     // the latest right result of an unstable sort that differs from that
    bool in_order;         // The input is already sorted.
    ws_label device_fault; // how the GPU failed to generate the input, or empty
    double least, most;    // the range of the finite keys
} ws_sort_problem;

static inline ws_sort_problem *ws_sort_problem_of(const ws_job *job) {
    return WS_STATE(ws_sort_problem, job->problem->state);
}

// These are the functions of ws_sort_workload; work/workload.h gives their contracts.
bool ws_sort_create_problem(ws_problem *problem, ws_error *error);
void ws_sort_destroy_problem(ws_problem *problem);
bool ws_sort_create_job(ws_job *job, ws_error *error);
bool ws_sort_plan(ws_job *job, ws_error *error); // the variant is a ws_sort_method
bool ws_sort_plan_argsort(ws_job *job, ws_error *error);
bool ws_sort_check(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_sort_inspect(ws_problem *problem, ws_error *error);
bool ws_sort_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_sort_diagnose(ws_job *job, ws_verdict *verdict, ws_error *error);

extern const ws_routine ws_qsort, ws_cub;

// Adds a step for each pass of the run, with what it does in words.
void ws_sort_add_steps(ws_plan *plan, ws_sort_method method);

// The pass that ran last once `steps_done` steps are done, or NULL before the first step.
static inline const ws_pass *ws_sort_last_pass(const ws_job *job, size_t steps_done) {
    return steps_done > 0 ? ws_step_dispatch(&job->plan, steps_done - 1) : NULL;
}

// How many of the keys' lowest bits a radix sort has put in order once `steps_done` steps are done.
// It is 0 for the other methods, with segments, and once the order is that of the whole keys.
uint32_t ws_sort_bits_done(const ws_job *job, size_t steps_done);

// The position that `position` is compared with in a bitonic pass's first step.
static inline size_t ws_bitonic_partner(const ws_pass *pass, size_t position) {
    const size_t stride = ws_pass_arg(pass, "stride").value;
    return position ^ (ws_pass_arg(pass, "mirrored").value ? 2 * stride - 1 : stride);
}

#endif
