// The table of sorting methods.
#include "workloads/sort/workload.h"

#include "work/cuda.h"
#include "work/numbers/numbers.h"

#include <math.h>

// These names are in the order of ws_pattern, as far as gaussian; workload.h numbers the rest.
static const char *const patterns[] = {
    "random",     "sorted",   "reversed", "nearly-sorted", "few-unique", "equal", "sawtooth",
    "organ-pipe", "gaussian", "small",    "depths",        "shuffled",   NULL};
static const char *const lengths[] = {"equal", "power-law", NULL};

static const ws_method methods[] = {
    {"merge", "Merge", "Merge by rank",
     "Every key finds its own place in the merged run by binary search.", ws_sort_plan,
     .variant = WS_SORT_MERGE},
    {"bitonic", "Bitonic", "Bitonic network",
     "A fixed pattern of compare-and-swap steps that never looks at the data to decide what "
     "comes next.",
     ws_sort_plan, .variant = WS_SORT_BITONIC, .is_unstable = true},
    {"batched", "Batched", "Batched merge",
     "One search finds a start on the merge path, and a batch of outputs is merged from there.",
     ws_sort_plan, .variant = WS_SORT_BATCHED},
    {"two-phase", "Two-phase", "Two-phase merge",
     "First the whole merge path is found, coarse to fine. Then one pass gathers the keys.",
     ws_sort_plan, .variant = WS_SORT_TWO_PHASE},
    {"bitonic-fused", "Fused", "Fused bitonic network",
     "The same network, with many steps per dispatch in registers and shared memory.", ws_sort_plan,
     .variant = WS_SORT_BITONIC_FUSED, .is_unstable = true},
    {"merge-path", "Merge path", "Merge path",
     "Tiles are sorted on chip, then merged in equal pieces that each fit shared memory.",
     ws_sort_plan, .variant = WS_SORT_MERGE_PATH},
    {"radix", "Radix", "Radix sort",
     "No comparisons: keys are dealt into 256 bins by one byte at a time, lowest byte first.",
     ws_sort_plan, .variant = WS_SORT_RADIX},
    {"buckets", "Buckets", "Bucket sort",
     "A sample cuts the keys into even buckets, and each bucket is finished on chip.", ws_sort_plan,
     .variant = WS_SORT_BUCKETS},
    {"auto", "Auto", "The library's choice",
     "The fastest stable method for this many keys on this device.", ws_sort_plan, WS_SORT_AUTO,
     .role = WS_ROLE_EXTRA},
    {"argsort", "Argsort", "The library's argsort",
     "As auto, but the first pass reads keys that stay as they are, and numbers them.",
     ws_sort_plan_argsort, WS_SORT_AUTO, .role = WS_ROLE_EXTRA},
    {"qsort", "qsort", "The C library's qsort", "One host core.", .role = WS_ROLE_BASELINE,
     .routine = &ws_qsort, .is_unstable = true},
    {"cub-radix", .title = "CUB's radix sort", .role = WS_ROLE_PEER, .routine = &ws_cub},
    {"cub-merge", .title = "CUB's merge sort", .role = WS_ROLE_PEER, .routine = &ws_cub,
     .variant = WS_CUB_MERGE},
    {"cub-segmented", .title = "CUB's segmented sort", .role = WS_ROLE_PEER, .routine = &ws_cub,
     .variant = WS_CUB_SEGMENTED},
    {0}};

// The narrowest type that holds the input file, or floats for depths.
static uint64_t usual_type(const ws_task *task) {
    if (task->files.count == 0)
        return ws_task_value(task, WS_SORT_PATTERN) == WS_SORT_DEPTHS ? WS_KEY_F32 : WS_KEY_I32;
    return ws_number_type_for(task->files.inputs[0].array.element);
}

// The operations are a comparison sort's, for every method, so that their rates compare.
static ws_cost cost(const ws_task *task) {
    const double keys = (double)task->size.count;
    const size_t size = ws_key_size((ws_key_type)ws_task_value(task, WS_SORT_TYPE)) +
                        4 * ws_task_value(task, WS_SORT_PAIRS);
    return (ws_cost){2 * keys * (double)size,
                     keys * log2(fmax(keys / (double)ws_task_value(task, WS_SORT_SEGMENTS), 2)),
                     .arithmetic = WS_PEAK_INT32};
}

static double host_seconds(const ws_task *task) {
    const double keys = (double)task->size.count;
    return 7e-9 * keys * log2(2 + keys / (double)ws_task_value(task, WS_SORT_SEGMENTS));
}

// The segments keep their length until there is only one.
static void halve_segments(ws_task *task) {
    ws_task_set(task, WS_SORT_SEGMENTS, ws_divide_up(ws_task_value(task, WS_SORT_SEGMENTS), 2));
}

// A few keys are shown with their numbers, which should be short.
static uint64_t usual_pattern(const ws_task *task) {
    const bool shows_numbers =
        task->is_for_picture && task->files.count == 0 && task->size.count <= 64;
    return shows_numbers ? WS_SORT_SMALL : WS_PATTERN_RANDOM;
}

static bool is_several(uint64_t segments) {
    return segments > 1;
}

static bool has_one_segment(const ws_task *task, const ws_method *method) {
    (void)method;
    return !is_several(ws_task_value(task, WS_SORT_SEGMENTS));
}

static bool may_be_no_radix(const ws_task *task, const ws_method *method) {
    (void)task;
    return method->variant != WS_SORT_RADIX;
}

// Without values, neither a lost value nor an unstable order shows. Segments have shorter runs to
// merge, and some shaders of their own.
static const ws_option options[] = {
    [WS_SORT_PATTERN] = {"pattern", WS_OPTION_CHOICE, "the shape of generated input",
                         .choices = patterns, .implied = usual_pattern},
    [WS_SORT_TYPE] = {"type", WS_OPTION_CHOICE, "of the keys", .choices = ws_number_types,
                      .implied = usual_type},
    [WS_SORT_PAIRS] = {"pairs", WS_OPTION_FLAG, .help = "carry a 32-bit value with each key",
                       .hides_faults = ws_is_zero},
    [WS_SORT_DESCENDING] = {"descending", WS_OPTION_FLAG, .help = "largest first"},
    [WS_SORT_SEGMENTS] = {"segments", WS_OPTION_COUNT, "sort N ranges, each by itself", .least = 1,
                          .most = 1 << 24, .usual = 1, .trials = "3,700",
                          .hides_faults = is_several, .splits_work = true},
    [WS_SORT_STRIDE] = {"stride", WS_OPTION_COUNT, "batched's outputs per invocation", .least = 1,
                        .most = WS_SORT_MAX_STRIDE, .usual = 16, .trials = "1,7,1024",
                        .only_for = {"batched"}, .hides_faults = ws_is_one, .splits_work = true},
    [WS_SORT_PATH] = {"path", WS_OPTION_CHOICE, "force a code path of radix and buckets",
                      .choices = ws_sort_path_names,
                      .only_for = {"radix", "buckets", "auto", "argsort"},
                      .is_idle = may_be_no_radix},
    [WS_SORT_LENGTHS] = {"lengths", WS_OPTION_CHOICE, "of the segments", .choices = lengths,
                         .is_idle = has_one_segment},
    {0}};

extern const struct ws_view ws_bars_view, ws_history_view, ws_network_view, ws_density_view,
    ws_path_view, ws_picture_view;

const ws_workload ws_sort_workload = {
    .name = "sort",
    .title = "Sort",
    .things = "keys",
    .options = options,
    .built_in = methods,
    .views = {&ws_bars_view, &ws_history_view, &ws_network_view, &ws_density_view, &ws_path_view,
              &ws_picture_view},
    .examples = "  warpscope sort --method bitonic          watch a sorting network\n"
                "  warpscope --bench sort --method radix --input prices.csv --output sorted.csv\n"
                "  warpscope --bench sort --size 2^10..2^20 --plot rates.png\n",
    .size_help = "a number of keys",
    .may_be_empty = true,
    .takes_column = true,
    .size_of_files = ws_numbers_size_of_file,
    .gpu_size = {.count = 1 << 24},
    .cpu_size = {.count = 1 << 18},
    .window_size = {.count = 256},
    .input_count = 1,
    .input_limit = WS_SORT_MAX_COUNT,
    .cost = cost,
    .host_seconds = host_seconds,
    .halve_options = halve_segments,
    .problem_state = WS_STATE_OF(ws_sort_problem),
    .create_problem = ws_sort_create_problem,
    .destroy_problem = ws_sort_destroy_problem,
    .create_job = ws_sort_create_job,
    .check = ws_sort_check,
    .output = ws_output_like_file, // with --pairs, it has the keys' original positions too
    .inspect = ws_sort_inspect,
    .cross_check = ws_sort_cross_check,
    .diagnose = ws_sort_diagnose,
};
