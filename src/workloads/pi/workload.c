// The table of number types for darts.
#include "workloads/pi/workload.h"

#include "workloads/pi/scaling.h"

const char *const ws_generator_names[] = {"philox", "mwc", "kiss", "cong", "shr3", NULL};
static const char *const layouts[] = {"tuned", "global", "local", "hybrid", NULL};
static const char *const seedings[] = {"disjoint", "classic", NULL};

static const ws_method methods[] = {
    {"fp32", "FP32", "Darts in FP32",
     "Coordinates are rounded to 24 bits. This is what GPUs are built to do fastest.",
     .class = &ws_pi_job_class, WS_ROLE_METHOD, WS_FP32},
    {"fp64", "FP64", "Darts in FP64",
     "Coordinates keep all 32 bits. Many GPUs run doubles far slower than floats.",
     .class = &ws_pi_job_class, WS_ROLE_METHOD, WS_FP64},
    {"int32", "Int32", "Darts in 32-bit integers",
     "Coordinates keep 15 bits, so that x² + y² fits. The coarse grid biases the estimate.",
     .class = &ws_pi_job_class, WS_ROLE_METHOD, WS_INT32},
    {"int64", "Int64", "Darts in 64-bit integers",
     "Coordinates keep 31 bits and nothing is rounded, but wide multiplications cost more.",
     .class = &ws_pi_job_class, WS_ROLE_METHOD, WS_INT64},
    {"loop", "loop", "A loop on the host", "The same darts in FP32, on one host core.",
     .class = &ws_pi_loop_class, WS_ROLE_BASELINE, WS_FP32},
    {"curand", .title = "cuRAND's Philox", .class = &ws_curand_class, WS_ROLE_PEER},
    {0}};

// Classic seeding comes with the generator that it was first used with.
static uint64_t usual_generator(const ws_task *task) {
    return ws_task_value(task, WS_PI_SEEDING) ? WS_MWC : WS_PHILOX;
}

static bool is_ours(const ws_task *task, const ws_method *method) {
    (void)task;
    return method->role < WS_ROLE_BASELINE;
}

// Under classic seeding, the number of lanes decides which darts are thrown.
static bool has_lanes(const ws_task *task, const ws_method *method) {
    return is_ours(task, method) || ws_task_value(task, WS_PI_SEEDING);
}

static bool has_paths(const ws_task *task, const ws_method *method) {
    return is_ours(task, method) && ws_task_value(task, WS_PI_LAYOUT) == WS_TUNED;
}

static const ws_option options[] = {
    [WS_PI_RNG] = {"rng", WS_OPTION_CHOICE, "generator", .choices = ws_generator_names,
                   .implied = usual_generator},
    [WS_PI_LANES] = {"lanes", WS_OPTION_COUNT,
                     "parallel streams; default: enough to fill the device", .least = 1,
                     .most = 1 << 24, .applies = has_lanes, .summarise = ws_summarise_scaling},
    [WS_PI_LAYOUT] = {"layout", WS_OPTION_CHOICE, "where lanes run", .choices = layouts,
                      .applies = is_ours},
    [WS_PI_SEEDING] = {"seeding", WS_OPTION_CHOICE, "how lanes start", .choices = seedings},
    [WS_PI_PATH] = {"path", WS_OPTION_CHOICE, "force a code path of the tuned layout",
                    .choices = ws_path_names, .applies = has_paths},
    {0}};

static void destroy(ws_problem *problem) {
    (void)problem; // darts need no input
}

extern const struct ws_view ws_board_view, ws_convergence_view, ws_lanes_view, ws_generator_view;
static const struct ws_view *const views[] = {&ws_board_view, &ws_convergence_view, &ws_lanes_view,
                                              &ws_generator_view, NULL};

const ws_workload ws_pi_workload = {
    .name = "pi",
    .title = "Pi",
    .things = "darts",
    .options = options,
    .built_in = methods,
    .views = views,
    .examples = "  warpscope pi --step end --screenshot darts.png\n",
    .size_help = "a number of darts from 1 up",
    .most_bits = 50,
    .uses_opencl = true,
    .gpu_size = {.count = 10000000000},
    .cpu_size = {.count = 100000000},
    .window_size = {.count = 1 << 17},
    .gpu_rounds = 3,
    .cpu_rounds = 2,
    .quick_items = 2e7,
    .problem_size = sizeof(ws_pi_problem),
    .create = ws_pi_problem_create,
    .destroy = destroy,
};
