// The table of ways to multiply matrices.
#include "workloads/matmul/workload.h"

#include "base/number.h"

static const char *const patterns[] = {"random", "integers", "identity", "banded", "waves", NULL};
static const char *const paths[] = {"auto", "gpu", "cpu", NULL};

static const ws_method methods[] = {
    {"naive", "Naive", "Naive product",
     "Each work-item reads its own row of A and column of B from global memory.",
     &ws_matmul_job_class, WS_ROLE_METHOD, WS_MATMUL_NAIVE},
    {"tiled", "Tiled", "Tiled product",
     "A work group reads each square of A and B once, into local memory sized at compile time.",
     &ws_matmul_job_class, WS_ROLE_METHOD, WS_MATMUL_TILED},
    {"tiled-dynamic", "Dynamic", "Tiled, sized at launch",
     "The same tiles, in local memory that the host passes as an argument.", &ws_matmul_job_class,
     WS_ROLE_METHOD, WS_MATMUL_TILED_DYNAMIC},
    {"image", "Image", "Through the texture cache",
     "A and B are read as 2D images, whose cache favours neighbours in both directions.",
     &ws_matmul_job_class, WS_ROLE_METHOD, WS_MATMUL_IMAGE},
    {"tuned", "Tuned", "Register-blocked product",
     "Each work-item keeps a block of C in registers, so every number read is used many times.",
     &ws_matmul_job_class, WS_ROLE_METHOD, WS_MATMUL_TUNED},
    {"tensor", "Tensor", "On tensor cores",
     "Each number is split into two TF32 halves, and three fast products recover FP32's accuracy.",
     &ws_matmul_job_class, WS_ROLE_METHOD, WS_MATMUL_TENSOR},
    {"loop", "loop", "Three nested loops", "One host core.", &ws_matmul_loop_class,
     WS_ROLE_BASELINE, 0},
};

static bool size_of_files(const ws_input *inputs, ws_size *size, ws_error *error) {
    const ws_array *a = &inputs[0].array, *b = &inputs[1].array;
    *size = (ws_size){.m = a->rows, .k = a->columns, .n = b->columns};
    return a->columns == b->rows ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "%s is %zux%zu and %s is %zux%zu, but the first needs as many columns as the "
                   "second has rows",
                   inputs[0].name, a->rows, a->columns, inputs[1].name, b->rows, b->columns);
}

static bool fit_size(const ws_settings *settings, ws_size *size, ws_error *error) {
    if (settings->input_count > 0 && !size_of_files(settings->inputs, size, error))
        return false;
    if (size->count)
        *size = (ws_size){.m = size->count, .k = size->count, .n = size->count};
    return (size->m && size->k && size->n) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "a matrix needs at least one row and one column");
}

static void name_options(const ws_settings *settings, const ws_method *method,
                         ws_case_options *options) {
    if (method->class != &ws_matmul_job_class)
        return;
    if (method->variant != WS_MATMUL_TUNED && method->variant != WS_MATMUL_TENSOR)
        ws_case_add_number(options, "tile", settings->matmul.tile, 16);
    if (method->variant == WS_MATMUL_TUNED)
        ws_case_add_choice(options, "path", paths, settings->path);
}

const ws_workload ws_matmul_workload = {
    .name = "matmul",
    .title = "Matmul",
    .key = 2,
    .things = "FLOP",
    .methods = methods,
    .method_count = WS_COUNT(methods),
    .patterns = patterns,
    .paths = paths,
    .uses_opencl = true,
    .gpu_size = {.m = 1024, .k = 512, .n = 768},
    .cpu_size = {.m = 1024, .k = 512, .n = 768},
    .window_size = {.m = 64, .k = 48, .n = 128},
    .input_count = 2,
    .input_limit = UINT64_C(1) << 31,
    .quick_items = 1e9,
    .fit_size = fit_size,
    .name_options = name_options,
    .problem_size = sizeof(ws_matmul_problem),
    .create = ws_matmul_problem_create,
    .destroy = ws_matmul_problem_destroy,
};
