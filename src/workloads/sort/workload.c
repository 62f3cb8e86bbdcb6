// The table of sorting methods.
#include "workloads/sort/workload.h"

#include "base/number.h"

const char *const ws_key_type_names[] = {"i32", "u32", "f32", "i64", "u64", "f64", NULL};

// In the order of ws_pattern and ws_sort_path.
static const char *const patterns[] = {"random",     "sorted", "reversed", "nearly-sorted",
                                       "few-unique", "equal",  "sawtooth", "organ-pipe",
                                       "gaussian",   NULL};
static const char *const paths[] = {"auto", "subgroup", "core", "software", NULL};

static const ws_method methods[] = {
    {"merge", "Merge", "Merge by rank",
     "Every key finds its own place in the merged run by binary search.", &ws_sort_job_class,
     WS_ROLE_METHOD, WS_SORT_MERGE},
    {"bitonic", "Bitonic", "Bitonic network",
     "A fixed pattern of compare-and-swap steps that never looks at the data to decide what "
     "comes next.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_BITONIC},
    {"batched", "Batched", "Batched merge",
     "One search finds a start on the merge path, and a batch of outputs is merged from there.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_BATCHED},
    {"two-phase", "Two-phase", "Two-phase merge",
     "First the whole merge path is found, coarse to fine. Then one pass gathers the keys.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_TWO_PHASE},
    {"bitonic-fused", "Fused", "Fused bitonic network",
     "The same network, with many steps per dispatch in registers and shared memory.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_BITONIC_FUSED},
    {"merge-path", "Merge path", "Merge path",
     "Tiles are sorted on chip, then merged in equal pieces that each fit shared memory.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_MERGE_PATH},
    {"radix", "Radix", "Radix sort",
     "No comparisons: keys are dealt into 256 bins by one byte at a time, lowest byte first.",
     &ws_sort_job_class, WS_ROLE_METHOD, WS_SORT_RADIX},
    {"auto", "Auto", "The library's choice",
     "The fastest stable method for this many keys on this device.", &ws_sort_job_class,
     WS_ROLE_EXTRA, WS_SORT_AUTO},
    {"qsort", "qsort", "The C library's qsort", "One host core.", &ws_qsort_job_class,
     WS_ROLE_BASELINE, 0},
};

static bool fit_size(const ws_settings *settings, ws_size *size, ws_error *error) {
    const ws_input *file = settings->input_count > 0 ? &settings->inputs[0] : NULL;
    if (file && file->array.rows > 1 && file->array.columns > 1)
        return WS_FAIL(
            error, WS_ERROR_ARGUMENT,
            "%s is %zux%zu, and sort takes one row or one column; choose one with --column N",
            file->name, file->array.rows, file->array.columns);
    if (file)
        *size = (ws_size){.count = ws_array_count(&file->array)};
    if (size->m)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "sort takes a number of keys, not the shape %s",
                       ws_size_name(*size).text);
    return true;
}

static void name_options(const ws_settings *settings, const ws_method *method,
                         ws_case_options *options) {
    const bool ours = method->class == &ws_sort_job_class;
    ws_case_add_choice(options, "type", ws_key_type_names,
                       ws_key_type_names[ws_sort_key_type(settings)]);
    ws_case_add_number(options, "pairs", settings->sort.pairs, 0);
    ws_case_add_number(options, "descending", settings->sort.descending, 0);
    ws_case_add_number(options, "segments", settings->sort.segments, 1);
    if (ours && method->variant == WS_SORT_BATCHED)
        ws_case_add_number(options, "stride", settings->sort.stride, 16);
    if (ours && (method->variant == WS_SORT_RADIX || method->variant == WS_SORT_AUTO))
        ws_case_add_choice(options, "path", paths, settings->path);
}

const ws_workload ws_sort_workload = {
    .name = "sort",
    .title = "Sort",
    .key = 1,
    .things = "keys",
    .methods = methods,
    .method_count = WS_COUNT(methods),
    .patterns = patterns,
    .paths = paths,
    .gpu_size = {.count = 1 << 24},
    .cpu_size = {.count = 1 << 18},
    .window_size = {.count = 256},
    .input_count = 1,
    .input_limit = WS_SORT_MAX_COUNT,
    .quick_items = 1 << 20,
    .fit_size = fit_size,
    .name_options = name_options,
    .problem_size = sizeof(ws_sort_problem),
    .create = ws_sort_problem_create,
    .destroy = ws_sort_problem_destroy,
};
