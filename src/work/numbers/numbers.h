// For workloads that combine a column of 32-bit numbers in OpenGL, into one result or into a
// running one for each: their input, their options and their check.
#ifndef WS_WORK_NUMBERS_NUMBERS_H
#define WS_WORK_NUMBERS_NUMBERS_H

#include "library/plan_numbers.h"
#include "work/workload.h"

// The options of such a workload start with these.
enum { WS_NUMBERS_PATTERN, WS_NUMBERS_TYPE, WS_NUMBERS_PATH, WS_NUMBERS_OWN };
extern const char *const ws_number_patterns[], *const ws_number_types[], *const ws_number_paths[];
uint64_t ws_numbers_type_of_file(const ws_task *task);
bool ws_numbers_has_paths(const ws_task *task, const ws_method *method);

// clang-format off
#define WS_NUMBERS_OPTIONS                                                                         \
    {"pattern", WS_OPTION_CHOICE, "of generated input", .choices = ws_number_patterns},            \
    {"type", WS_OPTION_CHOICE, "of the numbers", .choices = ws_number_types,                       \
     .implied = ws_numbers_type_of_file},                                                          \
    {"path", WS_OPTION_CHOICE, "force a code path of tuned", .choices = ws_number_paths,           \
     .applies = ws_numbers_has_paths}
// clang-format on

// The variant of the method that the library plans.
enum { WS_NUMBERS_TUNED = 100 };

// The state of a problem.
typedef struct ws_numbers {
    ws_numbers_params params;
    bool is_running; // there is a result for each number
    ws_sort_device device;
    ws_array input;
    bool is_exact; // no order of combining them rounds
    bool is_bland; // it has zeros, or is mostly repeats, so a wrong index may not show
    bool wraps;
} ws_numbers;

// The state of a job.
typedef struct ws_combined {
    ws_array result;
    ws_numbers_split split; // the planner's to set
    bool adds_in_any_order; // likewise
    uint64_t right_runs, first_hash;
    bool was_tried;
    ws_label trial_failure;
} ws_combined;

static inline ws_numbers *ws_numbers_of(const ws_job *job) {
    return WS_STATE(ws_numbers, job->problem->state);
}

static inline ws_combined *ws_combined_of(const ws_job *job) {
    return WS_STATE(ws_combined, job->state);
}

// A workload's `create_problem` sets the operation or the kind of running result, and calls this.
bool ws_numbers_create(ws_problem *problem, ws_error *error);

// Starts a plan with the input and the result.
void ws_numbers_add_buffers(ws_job *job);
// Reports the library's path, for the tuned method.
void ws_numbers_report_path(ws_job *job);

// These go straight into the workload's table.
bool ws_numbers_size_of_file(const ws_input *file, ws_size *size, ws_error *error);
double ws_numbers_host_seconds(const ws_task *task);
void ws_numbers_destroy(ws_problem *problem);
bool ws_numbers_inspect(ws_problem *problem, ws_error *error);
bool ws_numbers_create_job(ws_job *job, ws_error *error);
void ws_numbers_destroy_job(ws_job *job);
bool ws_numbers_poison_result(ws_job *job, ws_error *error); // a routine's `load`
bool ws_numbers_check(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_numbers_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_numbers_output(const ws_job *job, ws_array *output, ws_error *error);

#endif
