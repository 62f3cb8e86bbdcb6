// The table of ways for small matrices to reach the device and come back.
#include "workloads/mat4/workload.h"

#include <stdlib.h>

static const char *const patterns[] = {"markov", "integers", NULL};

static const ws_method methods[] = {
    {"copy", "Copy", "Copied both ways",
     "The matrices are copied from ordinary memory to the device, and the results back.",
     .class = &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_COPY},
    {"mapped", "Mapped", "In mapped memory",
     "The host works in the buffers themselves. A device that shares its memory copies nothing.",
     .class = &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_MAPPED},
    {"svm", "SVM", "In shared virtual memory",
     "Host and device use the very same pointers, and take turns.", .class = &ws_mat4_job_class,
     WS_ROLE_METHOD, WS_MAT4_SVM},
    {"tuned", "Tuned", "Tuned for the device",
     "A CPU squares sixteen matrices per instruction, in place. A GPU is fed from pinned memory.",
     .class = &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_TUNED},
    {"loop", "loop", "A loop on the host", "The same source, on one host core.",
     .class = &ws_mat4_loop_class, WS_ROLE_BASELINE, 0},
    {"cglm", .title = "cglm on one core", .class = &ws_cglm_class, WS_ROLE_PEER},
    {0}};

static bool has_paths(const ws_task *task, const ws_method *method) {
    (void)task;
    return method->variant == WS_MAT4_TUNED;
}

static const ws_option options[] = {
    [WS_MAT4_PATTERN] = {"pattern", WS_OPTION_CHOICE, "of the matrices", .choices = patterns},
    [WS_MAT4_SQUARINGS] = {"squarings", WS_OPTION_COUNT, "of each matrix", .least = 1,
                           .most = 10000, .usual = 100},
    [WS_MAT4_PATH] = {"path", WS_OPTION_CHOICE, "force a code path of tuned",
                      .choices = ws_path_names, .applies = has_paths},
    {0}};

static bool create(ws_problem *base, ws_error *error) {
    ws_mat4_problem *problem = (ws_mat4_problem *)base;
    problem->pattern = (ws_mat4_pattern)ws_task_value(&base->task, WS_MAT4_PATTERN);
    problem->squarings = (uint32_t)ws_task_value(&base->task, WS_MAT4_SQUARINGS);
    problem->count = base->task.size.count;
    problem->bytes = problem->count * sizeof(ws_mat4);
    if (!ws_cl_check_fits(&base->machine->bridge.cl, (double)problem->bytes,
                          2 * (double)problem->bytes, error))
        return false;
    problem->scratch = ws_allocate(problem->bytes, 1, error);
    return problem->scratch != NULL;
}

static void destroy(ws_problem *base) {
    ws_mat4_problem *problem = (ws_mat4_problem *)base;
    free(problem->scratch);
    for (size_t i = 0; i < WS_MAT4_KEPT_ROUNDS; i++)
        free(problem->expected[i]);
}

extern const struct ws_view ws_mosaic_view, ws_rounds_view;
static const struct ws_view *const views[] = {&ws_mosaic_view, &ws_rounds_view, NULL};

const ws_workload ws_mat4_workload = {
    .name = "mat4",
    .title = "Mat4",
    .things = "matrices",
    .options = options,
    .built_in = methods,
    .views = views,
    .size_help = "a number of matrices from 1 up",
    .most_bits = 28,
    .uses_opencl = true,
    .gpu_size = {.count = 102400},
    .cpu_size = {.count = 102400},
    .window_size = {.count = 84},
    .gpu_rounds = 25,
    .cpu_rounds = 3,
    .shows_rounds = true,
    .quick_items = 1 << 16,
    .problem_size = sizeof(ws_mat4_problem),
    .create = create,
    .destroy = destroy,
};
