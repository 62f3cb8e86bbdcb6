// The table of number types for darts.
#include "workloads/pi/workload.h"

#include "base/number.h"

const char *const ws_generator_names[] = {"philox", "mwc", "kiss", "cong", "shr3", NULL};
const char *const ws_layout_names[] = {"tuned", "global", "local", "hybrid", NULL};
const char *const ws_seeding_names[] = {"disjoint", "classic", NULL};

static const char *const no_patterns[] = {NULL};
static const char *const paths[] = {"auto", "gpu", "cpu", NULL};

static const ws_method methods[] = {
    {"fp32", "FP32", "Darts in FP32",
     "Coordinates are rounded to 24 bits. This is what GPUs are built to do fastest.",
     &ws_pi_job_class, WS_ROLE_METHOD, WS_FP32},
    {"fp64", "FP64", "Darts in FP64",
     "Coordinates keep all 32 bits. Many GPUs run doubles far slower than floats.",
     &ws_pi_job_class, WS_ROLE_METHOD, WS_FP64},
    {"int32", "Int32", "Darts in 32-bit integers",
     "Coordinates keep 15 bits, so that x² + y² fits. The coarse grid biases the estimate.",
     &ws_pi_job_class, WS_ROLE_METHOD, WS_INT32},
    {"int64", "Int64", "Darts in 64-bit integers",
     "Coordinates keep 31 bits and nothing is rounded, but wide multiplications cost more.",
     &ws_pi_job_class, WS_ROLE_METHOD, WS_INT64},
    {"loop", "loop", "A loop on the host", "The same darts in FP32, on one host core.",
     &ws_pi_loop_class, WS_ROLE_BASELINE, WS_FP32},
};

ws_generator ws_pi_generator(const ws_settings *settings) {
    if (!settings->pi.rng && ws_choice(ws_seeding_names, settings->pi.seeding))
        return WS_MWC;
    return (ws_generator)ws_choice(ws_generator_names, settings->pi.rng);
}

static const char *generator_name(const ws_settings *settings) {
    return ws_generator_names[ws_pi_generator(settings)];
}

static void next_generator(ws_settings *settings) {
    const char *next = ws_generator_names[ws_pi_generator(settings) + 1];
    settings->pi.rng = next ? next : ws_generator_names[0];
}

static bool fit_size(const ws_settings *settings, ws_size *size, ws_error *error) {
    (void)settings;
    if (size->m || size->count == 0)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "pi takes a number of darts from 1 up, not %s",
                       ws_size_name(*size).text);
    return size->count <= UINT64_C(1) << 50 ||
           WS_FAIL(error, WS_ERROR_LIMIT, "a loop throws at most 2^50 darts");
}

static void name_options(const ws_settings *settings, const ws_method *method,
                         ws_case_options *options) {
    const bool classic = ws_choice(ws_seeding_names, settings->pi.seeding);
    ws_case_add_choice(options, "rng", ws_generator_names, generator_name(settings));
    ws_case_add_choice(options, "seeding", ws_seeding_names, settings->pi.seeding);
    if (method->class == &ws_pi_job_class || classic)
        ws_case_add_number(options, "lanes", settings->pi.lanes, 0);
    if (method->class != &ws_pi_job_class)
        return;
    ws_case_add_choice(options, "layout", ws_layout_names, settings->pi.layout);
    if (ws_choice(ws_layout_names, settings->pi.layout) == WS_TUNED)
        ws_case_add_choice(options, "path", paths, settings->path);
}

static void destroy(ws_problem *problem) {
    (void)problem; // darts need no input
}

const ws_workload ws_pi_workload = {
    .name = "pi",
    .title = "Pi",
    .key = 4,
    .things = "darts",
    .methods = methods,
    .method_count = WS_COUNT(methods),
    .patterns = no_patterns,
    .paths = paths,
    .uses_opencl = true,
    .gpu_size = {.count = 10000000000},
    .cpu_size = {.count = 100000000},
    .window_size = {.count = 1 << 17},
    .gpu_rounds = 3,
    .cpu_rounds = 2,
    .quick_items = 2e7,
    .fit_size = fit_size,
    .name_options = name_options,
    .input_name = generator_name,
    .next_input = next_generator,
    .problem_size = sizeof(ws_pi_problem),
    .create = ws_pi_problem_create,
    .destroy = destroy,
};
