// One of the library's plans, with the problem's data in its buffers.
#include "workloads/sort/workload.h"

#include "library/plans.h"

static void attach_data(ws_job *job) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    const ws_host_keys *result = WS_STATE(ws_host_keys, job->state);
    ws_buffer *buffers = job->plan.buffers;
    buffers[WS_BUFFER_KEYS].input = problem->input.keys;
    buffers[WS_BUFFER_KEYS].output = result->keys;
    buffers[WS_BUFFER_VALUES].input = problem->input.values;
    buffers[WS_BUFFER_VALUES].output = result->values;
    buffers[WS_BUFFER_OFFSETS].input = problem->offsets;
    buffers[WS_BUFFER_KEYS].start = buffers[WS_BUFFER_VALUES].start = WS_START_WITH_INPUT;
    buffers[WS_BUFFER_SCRATCH_KEYS].start = buffers[WS_BUFFER_SCRATCH_VALUES].start =
        WS_START_POISONED;
}

// The share of the keys that lie in segments too long for the pass that sorts on chip.
static double long_share(const ws_sort_problem *problem, const ws_pass *on_chip) {
    double keys = 0;
    for (size_t i = 0; i < problem->order.segment_count; i++) {
        const uint32_t length = problem->offsets[i + 1] - problem->offsets[i];
        keys += length > on_chip->group_size[0] * on_chip->items ? length : 0;
    }
    return keys / (double)problem->input.count;
}

// A pass that moves keys reads and writes them all. A search's own reads are left out.
static double bytes_moved(const ws_sort_problem *problem, const ws_plan *plan) {
    const double keys = (double)plan->buffers[WS_BUFFER_KEYS].size;
    const double all = keys + (double)(plan->buffers[WS_BUFFER_VALUES].size +
                                       plan->buffers[WS_BUFFER_LABELS].size);
    double swept = 0;
    double bytes = 0;
    for (const ws_pass *pass = plan->passes; pass < plan->passes + plan->run_length; pass++) {
        switch (pass->role) {
        case WS_SHADER_RADIX_COUNT:
        case WS_SHADER_RADIX_SERIAL_COUNT:
        case WS_SHADER_RADIX_HISTOGRAM: bytes += keys; break;
        case WS_SHADER_SEGMENT_SORT:
            swept = long_share(problem, pass);
            bytes += 2 * all * (1 - swept);
            break;
        case WS_SHADER_SEGMENT_HISTOGRAM: bytes += keys * swept; break;
        case WS_SHADER_SEGMENT_SWEEP: bytes += 2 * all * swept; break;
        case WS_SHADER_SEGMENT_SURVEY:
        case WS_SHADER_TWO_PHASE_SEARCH:
        case WS_SHADER_PARTITION:
        case WS_SHADER_RADIX_LABEL:
        case WS_SHADER_RADIX_RESET:
        case WS_SHADER_RADIX_SCAN:
        case WS_SHADER_RADIX_SERIAL_SCAN:
            bytes += 4.0 * (double)(pass->groups[0] * pass->group_size[0]);
            break;
        default: bytes += 2 * all;
        }
    }
    return bytes;
}

static void report_choices(ws_job *job, const ws_sort_planner *planner) {
    const ws_workload *workload = job->problem->task.workload;
    const char *own_plan = planner->variant.segmented ? "by-length" : "multiway";
    size_t scratch_bytes = 0;
    for (size_t i = WS_BUFFER_SCRATCH_KEYS; i < WS_SORT_BUFFERS; i++)
        scratch_bytes += job->plan.buffers[i].size;
    ws_fields_set_count(&job->fields, "passes", job->plan.run_length);
    ws_fields_set_count(&job->fields, "scratch_bytes", scratch_bytes);
    if (planner->method == WS_SORT_RADIX)
        ws_fields_set_text(&job->fields, "path",
                           workload->options[WS_SORT_PATH].choices[planner->device.path]);
    if (job->method->variant == WS_SORT_AUTO)
        ws_fields_set_text(&job->fields, "chosen",
                           planner->method == WS_SORT_AUTO
                               ? own_plan
                               : workload->built_in[planner->method - WS_SORT_MERGE].name);
}

static void report_findings(ws_job *job, const ws_sort_planner *planner) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    if (problem->in_order && planner->count > 1)
        job->finding =
            ws_format("the input is already in order, so a sort that does nothing would pass");
    if (problem->probe_failed && planner->method == WS_SORT_RADIX)
        ws_label_append(&job->finding,
                        "%sthe driver's subgroups failed their check, so the core path ran",
                        job->finding.text[0] ? "; " : "");
}

// An argsort's sorted keys are scratch to the library. The check looks at them all the same.
static void plan_argsort(ws_sort_planner *planner, const ws_sort_problem *problem) {
    ws_plan_argsort(planner, 1);
    ws_buffer *source = &planner->plan->buffers[ws_plan_find(planner->plan, WS_SORT_SOURCE)];
    source->input = problem->input.keys;
}

// Whoever has edited one of the two shaders that stretch_merge.comp replaces wants to see it run.
static bool wants_partitions(const ws_job *job) {
    const ws_machine *machine = job->problem->machine;
    return machine &&
           (ws_source_is_edited(&machine->sources, ws_sort_shader_file(WS_SHADER_PARTITION)) ||
            ws_source_is_edited(&machine->sources, ws_sort_shader_file(WS_SHADER_TILE_MERGE)));
}

static void plan_job(ws_job *job, bool is_argsort) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    ws_sort_params params = ws_sort_params_of(problem);
    params.method = (ws_sort_method)job->method->variant;
    params.stride = (uint32_t)ws_task_value(&job->problem->task, WS_SORT_STRIDE);
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, &job->plan, &problem->device, &params);
    planner.is_watched = job->wants_steps;
    if (ws_merges_in_stretches(&planner) && wants_partitions(job))
        planner.device.stretch_tile = (ws_tile_shape){0};
    if (is_argsort)
        plan_argsort(&planner, problem);
    else
        ws_plan_sort(&planner);
    ws_plan_check_sorted(&planner); // for ws_sort_cross_check
    if (job->wants_steps)
        ws_sort_add_steps(&job->plan, planner.method);
    attach_data(job);
    job->cost.bytes = bytes_moved(problem, &job->plan);
    report_choices(job, &planner);
    report_findings(job, &planner);
}

bool ws_sort_plan(ws_job *job, ws_error *error) {
    (void)error;
    plan_job(job, false);
    return true;
}

bool ws_sort_plan_argsort(ws_job *job, ws_error *error) {
    if (!ws_sort_problem_of(job)->input.values)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "argsort gives each key's position, so it needs --pairs");
    plan_job(job, true);
    return true;
}
