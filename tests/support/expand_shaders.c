// Writes shaders to the current folder as a driver would get them, for glslang to validate:
// every shader, for every key type, option and code path, those that need a GPU included.
// A file is called VARIANT-FOLDER-NAME.
#include "gpu/source.h"
#include "library/call.h"
#include "library/device.h"
#include "support/support.h"
#include "work/types.h"

#include <stdio.h>
#include <string.h>

static bool write_shader(const char *name, const char *defines, size_t variant, bool is_for_es) {
    ws_error error;
    ws_source source;
    if (!ws_source_expand(&(ws_sources){ws_app_files, .is_for_es = is_for_es}, name, defines,
                          &source, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    ws_label path = ws_format("%zu-%s", variant, strchr(name, '/') + 1);
    *strchr(path.text, '/') = '-';
    FILE *file = fopen(path.text, "w");
    const bool written = file && fputs(source.text.chars, file) >= 0;
    ws_text_free(&source.text);
    return file && fclose(file) == 0 && written;
}

enum { DESKTOP_VARIANTS = 24, SORT_VARIANTS = 36 };

// These take their defines from their own planners.
static bool is_planned(const char *name) {
    return strstr(name, "/reduce/") || strstr(name, "/scan/") || strstr(name, "/peaks/") ||
           strstr(name, "/select/");
}

static bool is_new(const ws_kernel *kernel, size_t *variant) {
    static ws_kernel seen[1024];
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(seen[i].file, kernel->file) == 0 &&
            strcmp(seen[i].defines.text, kernel->defines.text) == 0)
            return false;
    WS_ASSERT(count < WS_COUNT(seen));
    *variant = SORT_VARIANTS + count;
    seen[count++] = *kernel;
    return true;
}

static bool write_kernels(const ws_plan *plan, bool is_for_es) {
    for (size_t i = 0, variant = 0; i < plan->kernel_count; i++) {
        const ws_kernel *kernel = &plan->kernels[i];
        if (is_new(kernel, &variant) &&
            !write_shader(kernel->file, kernel->defines.text, variant, is_for_es))
            return false;
    }
    return true;
}

// What only the library's calls reach.
static bool write_library_shaders(const ws_gl_info *info) {
    static ws_plan plan;
    ws_sort_device device;
    bool ok = ws_sort_device_choose(info, WS_PATH_AUTO, &device, NULL);
    for (uint32_t i = 0; ok && i < (info->is_es ? 3 : 6); i++) {
        const ws_numbers_params numbers = {(ws_key_type)i, .count = 99999,
                                           .has_device_count = i > 0, .is_misaligned = i % 3 == 1};
        device.one_pass_max_count = i % 2 * numbers.count;
        ws_plan_clear(&plan);
        ws_plan_reduce(&plan, &device, &numbers);
        ws_plan_scan(&plan, &device, &numbers);
        ws_plan_select(&plan, &device, &(ws_numbers_params){.count = 99999, .words = i});
        ok = write_kernels(&plan, info->is_es);
    }
    return ok;
}

static bool write_plans(const ws_task *task, const ws_device *device) {
    ws_error error;
    ws_problem *problem = ws_problem_describe(task, device, &error);
    bool ok = problem != NULL;
    for (size_t m = 0; ok && m < task->workload->method_count; m++) {
        const ws_method *method = &task->workload->methods[m];
        if (method->routine)
            continue;
        ws_job *job = ws_job_plan(problem, method, true, &error);
        ok = job ? write_kernels(&job->plan, false) : error.status == WS_ERROR_UNSUPPORTED;
        ws_job_destroy(job);
    }
    ws_problem_destroy(problem);
    return ok;
}

static bool write_planned_shaders(const ws_device *device) {
    static const char *const lines[] = {"reduce", "reduce --op min", "reduce --op max", "scan",
                                        "scan --exclusive"};
    for (size_t i = 0; i < 12 * WS_COUNT(lines); i++) {
        const ws_task task = task_of("%s --type %s --size %d", lines[i / 12],
                                     ws_number_types[i / 2 % 6], i % 2 ? 99999 : 9);
        if (!write_plans(&task, device))
            return false;
    }
    const ws_task peaks = {ws_catalog_peaks(built_in_catalog(), false), .size.count = 1 << 20};
    return write_plans(&peaks, device);
}

static bool takes_only_plain_words(const char *file) {
    return strstr(file, "/bucket_") || strstr(file, "/record_");
}

static bool write_sort_variant(size_t i) {
    static ws_plan plan;
    const ws_sort_params params = {
        .type = (ws_key_type)(i % 6),
        .descending = i / 2 % 2,
        .values = {i / 6 % 2, 0},
        .segment_offsets = {i < DESKTOP_VARIANTS ? i >= 12 : i % 4 >= 2, 0},
        .end_bit = i % 5 == 0 ? 9 : 0};
    ws_sort_device device = {.subgroups = (ws_subgroup_api)(i / 3 % 3),
                             .subgroup_size = 8u << i % 4};
    device.is_es = i >= DESKTOP_VARIANTS;
    device.has_few_blocks = device.is_es && i % 5 < 2;
    if (device.is_es && device.subgroups == WS_SUBGROUPS_ARB)
        device.subgroups = WS_SUBGROUPS_KHR;
    device.team_size = WS_MIN(device.subgroup_size, 32);
    device.orders_atomics = device.subgroups && i % 4 == 1;
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, &plan, &device, &params);
    const ws_defines defines =
        ws_define("%s LEVELS=256u RUNS=8u DIGIT_BITS=7u SIDE_BITS=9 Element=uvec2 READS_ARRAYS=%d "
                  "WRITES_ARRAYS=%d PACKS=%d%s%s",
                  ws_sort_pass_defines(&planner, (ws_tile_shape){256, .items = 16}).text,
                  i % 3 == 0, i % 3 == 2, i % 4 > 1, i % 7 == 6 ? " STRIDED FROM_SOURCE" : "",
                  !device.is_es && i % 4 ? " TEXTURED" : "");
    for (const ws_embedded_file *file = ws_app_files; file->name; file++) {
        const bool computes =
            ws_ends_with(file->name, ".comp") && !is_planned(file->name) &&
            (ws_buckets_can_sort(&planner) || !takes_only_plain_words(file->name)) &&
            (!device.is_es || ws_embedded_find(ws_sort_files, file->name));
        const bool draws = ws_ends_with(file->name, ".vert") || ws_ends_with(file->name, ".frag");
        if ((computes || (draws && i == 0)) &&
            !write_shader(file->name, computes ? defines.text : "", i, device.is_es))
            return false;
    }
    return true;
}

int main(void) {
    ws_device devices[] = {large_gpu(), large_gpu(), small_cpu()};
    devices[1].gl.subgroup_size = 0;
    for (size_t i = 0; i < WS_COUNT(devices); i++) {
        ws_gl_info es = devices[i].gl;
        es.is_es = true;
        es.max_blocks = i == 1 ? 4 : 8;
        if (!write_planned_shaders(&devices[i]) || !write_library_shaders(&devices[i].gl) ||
            !write_library_shaders(&es))
            return 1;
    }
    for (size_t i = 0; i < SORT_VARIANTS; i++)
        if (!write_sort_variant(i))
            return 1;
    return 0;
}
