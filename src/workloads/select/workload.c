// Selection, as ws_select does it: the odd numbers of an array, in order. It is here to be verified
// and timed beside its peer, and has no picture.
#include "base/random.h"
#include "library/device.h"
#include "work/numbers/numbers.h"

enum { PATTERN_OPTION, SPARSE_OPTION };
enum { RANDOM, RARE, ALL, NONE };

// The loop has no branch to mispredict: a number that is not kept is overwritten by the next.
static uint32_t keep_odd(const uint32_t *numbers, size_t count, uint32_t *odd) {
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        odd[kept] = numbers[i];
        kept += numbers[i] & 1;
    }
    return kept;
}

static size_t count_odd(const ws_array *input) {
    const uint32_t *numbers = input->data;
    size_t odd = 0;
    for (size_t i = 0; i < input->rows; i++)
        odd += numbers[i] & 1;
    return odd;
}

static bool create_problem(ws_problem *problem, ws_error *error) {
    ws_numbers *own = WS_STATE(ws_numbers, problem->state);
    const size_t count = problem->task.size.count;
    const ws_gl_info *gl = &problem->device.gl;
    own->params = (ws_numbers_params){WS_KEY_U32, .count = (uint32_t)count, .words = 1,
                                      .flag_stride = 1, .flag_mask = 1};
    problem->input = (ws_array){{WS_UNSIGNED, 4}, .rows = count, .columns = 1};
    own->result_count = count + 1; // room for every number, and then for how many were kept
    if (!ws_sort_check_count(gl, WS_KEY_U32, count, "elements", error) ||
        !ws_sort_device_choose(gl, WS_PATH_AUTO, &own->device, error) ||
        !ws_array_allocate(&problem->input, error))
        return false;
    const uint64_t pattern = ws_task_value(&problem->task, PATTERN_OPTION);
    uint32_t *numbers = problem->input.data;
    uint64_t state = problem->task.seed;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = ws_random_next(&state);
        const bool is_odd =
            pattern == ALL || (pattern != NONE && (bits >> 32) % (pattern == RARE ? 64 : 2) == 0);
        numbers[i] = ((uint32_t)bits & ~1u) | is_odd;
    }
    return true;
}

static bool plan_tuned(ws_job *job, ws_error *error) {
    (void)error;
    const ws_numbers *own = ws_numbers_of(job);
    const size_t count = ws_job_input(job)->rows;
    uint32_t *result = job->result.data;
    ws_plan *plan = &job->plan;
    plan->has_sparse_arrays = ws_task_value(&job->problem->task, SPARSE_OPTION);
    ws_plan_add_buffer(plan, (ws_buffer){WS_NUMBERS_INPUT, 4 * count,
                                         .input = ws_job_input(job)->data, .is_constant = true});
    ws_plan_add_buffer(
        plan, (ws_buffer){WS_NUMBERS_RESULT, 4 * count, WS_START_POISONED, .output = result});
    ws_plan_add_buffer(
        plan, (ws_buffer){WS_SELECT_COUNT, 4, WS_START_POISONED, .output = result + count});
    ws_plan_select(plan, &own->device, &own->params);
    if (!job->wants_steps) // as in all of a sorter's calls but the first
        ws_skip_clearing(plan, 1);
    ws_plan_end_run(plan);
    for (size_t i = 0; i < plan->pass_count; i++) {
        for (ws_arg *arg = plan->passes[i].args; arg->kind == WS_ARG_BUFFER; arg++)
            if (strcmp(arg->buffer, WS_SELECT_FLAGS) == 0) // each number is its own flag
                arg->buffer = WS_NUMBERS_INPUT;
        if (job->wants_steps)
            ws_plan_show_pass(plan, i, plan->kernels[plan->passes[i].kernel].file,
                              job->method->summary);
    }
    job->cost.bytes = 4.0 * (double)(count + count_odd(ws_job_input(job)));
    return true;
}

static bool check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    (void)error;
    const uint32_t *found = job->result.data, *numbers = ws_job_input(job)->data;
    const size_t count = ws_job_input(job)->rows, kept = count_odd(ws_job_input(job));
    size_t right = 0;
    // This loop has no branch on a number's parity, which would be slow to predict.
    for (size_t i = 0; i < count && (found[right] ^ numbers[i]) * (numbers[i] & 1) == 0; i++)
        right += numbers[i] & 1;
    // A plan must also leave the rest of the output as it was.
    while (job->method->plan && right >= kept && right < count && found[right] == WS_POISON)
        right++;
    *verdict = (ws_verdict){.correct = false};
    if (found[count] != kept)
        verdict->message =
            ws_format("%u numbers were counted, and %zu are odd", found[count], kept);
    else if (right < (job->method->plan ? count : kept))
        verdict->message =
            ws_format("place %zu has %u, which does not belong there", right, found[right]);
    else
        *verdict = (ws_verdict){
            true, .message = ws_format("the %s in order",
                                       ws_counted(kept, "odd number is", "odd numbers are").text)};
    return true;
}

static void compute(ws_job *job) {
    const ws_array *input = ws_job_input(job);
    uint32_t *result = job->result.data;
    result[input->rows] = keep_odd(input->data, input->rows, result);
}

static const ws_routine loop = {.compute = compute};

static const ws_method methods[] = {
    {"tuned", "Tuned", "The library's selection",
     "An element's place is the number kept before it, which a scan of the flags gives.",
     .plan = plan_tuned},
    {"loop", "loop", "A loop on the host", "One host core.", .role = WS_ROLE_BASELINE,
     .routine = &loop},
    {"cub", .title = "CUB's selection", .role = WS_ROLE_PEER, .routine = &ws_numbers_cub},
    {0}};

static const char *const patterns[] = {"random", "rare", "all", "none", NULL};
static const ws_option options[] = {
    {"pattern", WS_OPTION_CHOICE, "how many numbers are odd", .choices = patterns},
    WS_SPARSE_OPTION,
    {0}};

static ws_cost cost(const ws_task *task) {
    static const double shares[] = {[RANDOM] = 0.5, [RARE] = 1.0 / 64, [ALL] = 1, [NONE] = 0};
    const double count = (double)task->size.count;
    return (ws_cost){4 * count * (1 + shares[ws_task_value(task, PATTERN_OPTION)]), count,
                     .arithmetic = WS_PEAK_INT32};
}

const ws_workload ws_select_workload = {
    .name = "select",
    .title = "Select",
    .things = "elements",
    .options = options,
    .built_in = methods,
    .size_help = "a number of elements from 1 up",
    .gpu_size = {.count = 1 << 24},
    .cpu_size = {.count = 1 << 18},
    .window_size = {.count = 1 << 12},
    .cost = cost,
    .host_seconds = ws_numbers_host_seconds,
    .problem_state = WS_STATE_OF(ws_numbers),
    .job_state = WS_STATE_OF(ws_numbers_job),
    .create_problem = create_problem,
    .create_job = ws_numbers_create_job,
    .check = check,
    .inspect = ws_numbers_inspect,
};
