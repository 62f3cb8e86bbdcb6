// Sorting as a workload: the library's methods, their input, and the host's qsort.
#ifndef WS_WORKLOADS_SORT_WORKLOAD_H
#define WS_WORKLOADS_SORT_WORKLOAD_H

#include "workloads/sort/guarded.h"
#include "workloads/sort/reference.h"

extern const ws_workload ws_sort_workload;
enum {
    WS_SORT_PATTERN,
    WS_SORT_TYPE,
    WS_SORT_PAIRS,
    WS_SORT_DESCENDING,
    WS_SORT_SEGMENTS,
    WS_SORT_STRIDE,
    WS_SORT_PATH
};
extern const char *const ws_key_type_names[]; // in the order of ws_key_type

typedef struct ws_sort_problem {
    ws_problem base;
    ws_sort_order order;
    uint32_t *offsets;
    ws_host_keys input;    // values are the original positions
    ws_host_keys expected; // made when first needed
    ws_host_keys accepted; // the last unstable result that was right and yet not `expected`
    bool in_order;         // the input is its own result
    ws_label device_fault; // how the GPU failed to generate the input, or empty
    double least, most;    // of the finite keys
    GLuint keys, values, segment_offsets; // the input on the GPU; the last two may be 0
} ws_sort_problem;

// Makes `result` wrong in every place, before a result is read into it.
bool ws_sort_problem_poison(ws_sort_problem *problem, ws_host_keys *result, ws_error *error);

// Judges any method's result. One that has been seen to be right costs only a memcmp.
bool ws_sort_problem_verify(ws_sort_problem *problem, const ws_host_keys *result, bool stable,
                            ws_verdict *verdict, ws_error *error);

// The result as a file should hold it: the keys, and with pairs their original positions.
bool ws_sort_problem_output(const ws_sort_problem *problem, const ws_host_keys *result,
                            ws_array *output, ws_error *error);

// A sorter on the problem's context, with the user's sources.
ws_sorter *ws_sort_problem_sorter(const ws_sort_problem *problem, ws_sort_path path,
                                  ws_error *error);

// Has the GPU generate the input that the host has made, and sets `device_fault` if they differ.
bool ws_sort_problem_witness(ws_sort_problem *problem, ws_sorter *sorter, ws_error *error);

bool ws_sort_problem_create(ws_problem *base, ws_error *error);
void ws_sort_problem_destroy(ws_problem *base);

typedef struct ws_sort_job {
    ws_job base;
    ws_sorter *sorter;
    ws_sorter *assistant; // poisons and checks, so that the sorter keeps its plan
    ws_sort_params params;
    ws_guarded keys, values, scratch[WS_SCRATCH_COUNT]; // all zeros where there is none
    bool zones_breached;                                // so the next load fills them again
    GLuint check_result;
    ws_host_keys result;
} ws_sort_job;

extern const ws_job_class ws_sort_job_class, ws_qsort_job_class, ws_cub_class;

// Where the keys and the values are once `steps_done` steps have run.
const ws_guarded *ws_sort_job_keys(const ws_sort_job *job, size_t steps_done);
const ws_guarded *ws_sort_job_values(const ws_sort_job *job, size_t steps_done);

// Reads words [first, first + count) of the plan's tables.
void ws_sort_job_read_table(const ws_sort_job *job, size_t first, size_t count, uint32_t *words);

bool ws_sort_verify(ws_job *base, ws_verdict *verdict, ws_error *error);
bool ws_sort_diagnose(ws_job *base, ws_verdict *verdict, ws_error *error);

// The position that `position` is compared with in a bitonic pass's first step.
static inline size_t ws_bitonic_partner(const ws_sort_pass *pass, size_t position) {
    const size_t stride = pass->args[WS_ARG_STRIDE];
    return position ^ (pass->args[WS_ARG_MIRRORED] ? 2 * stride - 1 : stride);
}

ws_step_info ws_sort_explain(const ws_sort_plan *plan, size_t index);

#endif
