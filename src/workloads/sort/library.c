// The public library as a workload, so that --conform can reach what only a caller of it can ask
// for: offsets, ranges of bits, counts on the device, and segments that leave keys out.
#include "workloads/sort/trial.h"

#include "library/device.h"
#include "os/clock.h"
#include "work/numbers/numbers.h"

#include <math.h>

enum {
    CALL,
    ALGORITHM,
    TYPE,
    PATH,
    PAIRS,
    DESCENDING,
    SEGMENTS,
    BEGIN_BIT,
    END_BIT,
    SPACING,
    SPREAD,
    OPERATION,
    EXCLUSIVE_SUM,
    SPARE,
    OFFSET
};

static uint64_t value_of(const ws_job *job, size_t option) {
    return ws_task_value(&job->problem->task, option);
}

static bool check_task(ws_problem *problem, ws_error *error) {
    const ws_task *task = &problem->task;
    const uint64_t width = 8 * ws_key_size((ws_key_type)ws_task_value(task, TYPE));
    const uint64_t begin = ws_task_value(task, BEGIN_BIT), end = ws_task_value(task, END_BIT);
    const uint64_t algorithm = ws_task_value(task, ALGORITHM);
    const bool is_unstable = ws_task_value(task, CALL) != WS_CALL_ARGSORT &&
                             (algorithm == WS_SORT_BITONIC || algorithm == WS_SORT_BITONIC_FUSED);
    ws_sort_device device;
    if (ws_task_value(task, OFFSET) % 8 != 0)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "--offset must be a multiple of 8");
    if (end > width || begin >= (end ? end : width))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the range of bits is empty, or wider than a key");
    if ((begin || end) && is_unstable)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "a range of bits can be checked only with a stable algorithm");
    return ws_sort_device_choose(&problem->device.gl, (ws_sort_path)ws_task_value(task, PATH),
                                 &device, error);
}

typedef struct caller {
    ws_sorter *sorter;
    ws_verdict verdict; // of the latest call
} caller;

static bool create(ws_job *job, ws_error *error) {
    const ws_machine *machine = job->problem->machine;
    ws_sorter *sorter = ws_sorter_create(
        &(ws_sorter_params){machine->context->get_proc_address, (ws_sort_path)value_of(job, PATH)},
        error);
    if (sorter)
        sorter->dispatcher.sources = machine->sources; // so that --source-dir reaches it
    WS_STATE(caller, job->routine_state)->sorter = sorter;
    return sorter != NULL;
}

static void destroy(ws_job *job) {
    ws_sorter_destroy(WS_STATE(caller, job->routine_state)->sorter);
}

static bool run(ws_job *job, double *seconds, ws_error *error) {
    const ws_call_kind kind = (ws_call_kind)value_of(job, CALL);
    const ws_call_trial trial = {(ws_sort_method)value_of(job, ALGORITHM),
                                 (ws_key_type)value_of(job, TYPE),
                                 job->problem->task.size.count,
                                 kind,
                                 .pairs = value_of(job, PAIRS),
                                 .descending = value_of(job, DESCENDING),
                                 .exclusive = value_of(job, EXCLUSIVE_SUM),
                                 .segments = value_of(job, SEGMENTS),
                                 .begin_bit = (uint32_t)value_of(job, BEGIN_BIT),
                                 .end_bit = (uint32_t)value_of(job, END_BIT),
                                 .operation = (ws_operation)value_of(job, OPERATION),
                                 .spare = value_of(job, SPARE),
                                 .seed = job->problem->task.seed,
                                 .key_spacing =
                                     kind == WS_CALL_ARGSORT ? value_of(job, SPACING) : 0,
                                 .spread = (uint32_t)value_of(job, SPREAD),
                                 .offset = value_of(job, OFFSET)};
    caller *self = WS_STATE(caller, job->routine_state);
    const double start = ws_now();
    const bool ok = ws_call_trial_run(self->sorter, &trial, &self->verdict, error);
    *seconds = ws_now() - start;
    job->note = ws_format("this time includes making the input and checking the result");
    return ok;
}

static bool check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    (void)error;
    *verdict = WS_STATE(caller, job->routine_state)->verdict;
    return true;
}

static const ws_routine routine = {WS_STATE_OF(caller), create, destroy, .run = run};
static const ws_method methods[] = {
    {"public", .title = "One call, as a renderer would make it", .routine = &routine}, {0}};

// Defines an option's `applies`, for a range of kinds of call.
#define ONLY_FOR(name, first_call, last_call)                                                      \
    static bool name(const ws_task *task, const ws_method *method) {                               \
        (void)method;                                                                              \
        return ws_task_value(task, CALL) - (first_call) <= (last_call) - (first_call);             \
    }
ONLY_FOR(for_sort, WS_CALL_SORT, WS_CALL_SORT)
ONLY_FOR(for_argsort, WS_CALL_ARGSORT, WS_CALL_ARGSORT)
ONLY_FOR(for_both_sorts, WS_CALL_SORT, WS_CALL_ARGSORT)
ONLY_FOR(for_reduce, WS_CALL_REDUCE, WS_CALL_REDUCE)
ONLY_FOR(for_scan, WS_CALL_SCAN, WS_CALL_SCAN)

static bool sorts_without_radix(const ws_task *task, const ws_method *method) {
    return for_sort(task, method) && ws_task_value(task, ALGORITHM) != WS_SORT_RADIX;
}

// These names are in the order of ws_call_kind and of ws_sort_method.
static const char *const calls[] = {"sort", "argsort", "select", "reduce", "scan", NULL};
static const char *const algorithms[] = {
    "auto",          "merge",      "bitonic", "batched", "two-phase",
    "bitonic-fused", "merge-path", "radix",   "buckets", NULL};

static const ws_option options[] = {
    [CALL] = {"call", WS_OPTION_CHOICE, "the function", .choices = calls},
    [ALGORITHM] = {"algorithm", WS_OPTION_CHOICE, "of ws_sort", .choices = algorithms,
                   .applies = for_sort},
    [TYPE] = {"type", WS_OPTION_CHOICE, "of the elements", .choices = ws_number_types},
    [PATH] = {"path", WS_OPTION_CHOICE, "of the sorter", .choices = ws_sort_path_names,
              .is_idle = sorts_without_radix},
    [PAIRS] = {"pairs", WS_OPTION_FLAG, "carry a 32-bit value with each key", .applies = for_sort,
               .hides_faults = ws_is_zero},
    [DESCENDING] = {"descending", WS_OPTION_FLAG, "largest first", .applies = for_both_sorts},
    [SEGMENTS] = {"segments", WS_OPTION_COUNT, "of random lengths, with keys left out at both ends",
                  .least = 1, .most = 1 << 24, .trials = "1,40", .applies = for_both_sorts,
                  .hides_faults = ws_is_not_zero, .splits_work = true},
    [BEGIN_BIT] = {"begin-bit", WS_OPTION_COUNT, "the lowest bit that decides the order",
                   .most = 63, .trials = "5", .applies = for_both_sorts},
    [END_BIT] = {"end-bit", WS_OPTION_COUNT, "the first bit above those", .most = 64,
                 .trials = "19", .applies = for_both_sorts, .hides_faults = ws_is_not_zero},
    [SPACING] = {"spacing", WS_OPTION_COUNT, "argsort's keys lie this many keys apart", .least = 1,
                 .most = 64, .usual = 1, .trials = "3", .applies = for_argsort},
    [SPREAD] = {"spread", WS_OPTION_COUNT, "the keys' bits lie within this distance of each other",
                .most = 1 << 30, .trials = "100000000", .applies = for_both_sorts,
                .hides_faults = ws_is_not_zero},
    [OPERATION] = {"op", WS_OPTION_CHOICE, "of ws_reduce", .choices = ws_operation_names,
                   .applies = for_reduce},
    [EXCLUSIVE_SUM] = {"exclusive", WS_OPTION_FLAG, "leave each element out of its own sum",
                       .applies = for_scan},
    [SPARE] = {"spare", WS_OPTION_COUNT,
               "read the count on the device, with a bound this much higher", .most = 1 << 24,
               .trials = "5000"},
    [OFFSET] = {"offset", WS_OPTION_COUNT, "bytes before the first array", .most = 1 << 24,
                .trials = "264"},
    {0}};

static ws_cost cost(const ws_task *task) {
    return (ws_cost){8 * (double)task->size.count, (double)task->size.count,
                     .arithmetic = WS_PEAK_INT32};
}

static double host_seconds(const ws_task *task) {
    return 2e-8 * (double)task->size.count * log2(2 + (double)task->size.count);
}

const ws_workload ws_library_workload = {
    .name = "library",
    .title = "The library's calls",
    .things = "elements",
    .options = options,
    .built_in = methods,
    .size_help = "a number of elements from 1 up",
    .only_checks = true,
    .most_bits = 27,
    .gpu_size = {.count = 1 << 16},
    .cpu_size = {.count = 1 << 16},
    .window_size = {.count = 256},
    .cost = cost,
    .host_seconds = host_seconds,
    .create_problem = check_task,
    .check = check,
};
