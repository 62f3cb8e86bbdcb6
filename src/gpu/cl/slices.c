#include "gpu/cl/slices.h"

#include "base/number.h"

#include <string.h>

// An integrated GPU is a hundred times slower, and a desktop resets it after two seconds.
static const double longest_fast_job = 0.008;

// A slice is launched with a global offset. That moves get_global_id, but the other functions still
// describe the slice alone. The prelude makes them describe the whole dispatch.
static const char *const misled_functions[] = {"get_group_id", "get_num_groups", "get_global_size",
                                               "get_global_offset", "get_global_linear_id"};

static const char prelude[] =
    "static inline size_t ws_group_id(uint axis) {\n"
    "    return get_global_id(axis) / get_local_size(axis);\n"
    "}\n"
    "static inline size_t ws_num_groups(uint axis) {\n"
    "    return axis == 0 ? WS_GROUPS_0 : axis == 1 ? WS_GROUPS_1 : 1;\n"
    "}\n"
    "static inline size_t ws_global_size(uint axis) {\n"
    "    return ws_num_groups(axis) * get_local_size(axis);\n"
    "}\n"
    "#define get_group_id ws_group_id\n"
    "#define get_num_groups ws_num_groups\n"
    "#define get_global_size ws_global_size\n"
    "#define get_global_offset(axis) ((size_t)0)\n"
    "#define get_global_linear_id() (get_global_id(1) * ws_global_size(0) + get_global_id(0))\n";

cl_kernel ws_cl_sliceable_kernel(ws_cl_program *program, const ws_cl *cl, const ws_cl_pass *whole,
                                 ws_error *error) {
    bool is_misled = false;
    for (size_t i = 0; i < WS_COUNT(misled_functions); i++)
        is_misled |= strstr(program->text.chars, misled_functions[i]) != NULL;
    if (!is_misled)
        return whole->kernel;
    ws_text text = {0};
    ws_text_print(&text, "#define WS_GROUPS_0 %zu\n#define WS_GROUPS_1 %zu\n%s", whole->groups[0],
                  whole->groups[1], prelude);
    cl_kernel kernel = NULL;
    if (text.failed)
        ws_error_set(error, WS_ERROR_MEMORY, "out of memory");
    else
        kernel = ws_cl_program_variant(program, cl, whole->kernel, text.chars, error);
    ws_text_free(&text);
    return kernel;
}

bool ws_cl_pass_pace(ws_cl_pass *pass, ws_cl_program *program, const ws_cl *cl, double fast_seconds,
                     ws_error *error) {
    const ws_cl_device *device = &cl->device;
    if (!device->has_watchdog || fast_seconds <= longest_fast_job)
        return true;
    const double groups = (double)pass->groups[0] * (double)pass->groups[1];
    // On a card, a job with fewer groups than compute units would be no shorter.
    const size_t fewest = device->gpu.kind == WS_GPU_DISCRETE ? device->compute_units : 1;
    pass->groups_per_job = WS_MAX((size_t)(groups * longest_fast_job / fast_seconds), fewest);
    pass->kernel = ws_cl_sliceable_kernel(program, cl, pass, error);
    return pass->kernel != NULL;
}
