// The table of ways for small matrices to reach the device and come back.
#include "workloads/mat4/workload.h"

#include <stdlib.h>

static const char *const patterns[] = {"markov", "integers", NULL};
static const char *const paths[] = {"auto", "gpu", "cpu", NULL};

static const ws_method methods[] = {
    {"copy", "Copy", "Copied both ways",
     "The matrices are copied from ordinary memory to the device, and the results back.",
     &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_COPY},
    {"mapped", "Mapped", "In mapped memory",
     "The host works in the buffers themselves. A device that shares its memory copies nothing.",
     &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_MAPPED},
    {"svm", "SVM", "In shared virtual memory",
     "Host and device use the very same pointers, and take turns.", &ws_mat4_job_class,
     WS_ROLE_METHOD, WS_MAT4_SVM},
    {"tuned", "Tuned", "Tuned for the device",
     "A CPU squares sixteen matrices per instruction, in place. A GPU is fed from pinned memory.",
     &ws_mat4_job_class, WS_ROLE_METHOD, WS_MAT4_TUNED},
    {"loop", "loop", "A loop on the host", "The same source, on one host core.",
     &ws_mat4_loop_class, WS_ROLE_BASELINE, 0},
};

static bool fit_size(const ws_settings *settings, ws_size *size, ws_error *error) {
    (void)settings;
    if (size->m || size->count == 0)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "mat4 takes a number of matrices from 1 up, not %s",
                       ws_size_name(*size).text);
    return size->count <= 1 << 28 ||
           WS_FAIL(error, WS_ERROR_LIMIT, "mat4 takes at most 2^28 matrices");
}

static void name_options(const ws_settings *settings, const ws_method *method,
                         ws_case_options *options) {
    ws_case_add_number(options, "squarings", settings->mat4.squarings, 100);
    if (method->variant == WS_MAT4_TUNED)
        ws_case_add_choice(options, "path", paths, settings->path);
}

static bool create(ws_problem *base, ws_error *error) {
    ws_mat4_problem *problem = (ws_mat4_problem *)base;
    problem->pattern = (ws_mat4_pattern)ws_choice(patterns, base->settings.pattern);
    problem->squarings =
        base->settings.mat4.squarings ? (uint32_t)base->settings.mat4.squarings : 100;
    problem->count = base->size.count;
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

const ws_workload ws_mat4_workload = {
    .name = "mat4",
    .title = "Mat4",
    .key = 3,
    .things = "matrices",
    .methods = methods,
    .method_count = WS_COUNT(methods),
    .patterns = patterns,
    .paths = paths,
    .uses_opencl = true,
    .gpu_size = {.count = 102400},
    .cpu_size = {.count = 102400},
    .window_size = {.count = 84},
    .gpu_rounds = 25,
    .cpu_rounds = 3,
    .shows_rounds = true,
    .quick_items = 1 << 16,
    .fit_size = fit_size,
    .name_options = name_options,
    .problem_size = sizeof(ws_mat4_problem),
    .create = create,
    .destroy = destroy,
};
