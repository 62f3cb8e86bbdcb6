// One of the library's plans, with the problem's data in its buffers.
#include "workloads/sort/workload.h"

#include "library/call.h"

static void attach_data(ws_job *job) {
    const ws_array *result = &job->result;
    ws_buffer *buffers = job->plan.buffers;
    buffers[WS_BUFFER_KEYS].input = ws_job_input(job)->data;
    buffers[WS_BUFFER_KEYS].output = result->data;
    buffers[WS_BUFFER_VALUES].input = ws_job_input(job)->positions;
    buffers[WS_BUFFER_VALUES].output = result->positions;
    buffers[WS_BUFFER_OFFSETS].input = ws_sort_problem_of(job)->offsets;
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
    return keys / problem->offsets[problem->order.segment_count];
}

// A pass that moves keys reads and writes them all. The reads of binary searches are left out.
static double bytes_moved(const ws_sort_problem *problem, const ws_plan *plan) {
    const double keys = (double)plan->buffers[WS_BUFFER_KEYS].size;
    const double all = keys + (double)(plan->buffers[WS_BUFFER_VALUES].size +
                                       plan->buffers[WS_BUFFER_LABELS].size);
    double bytes = 0, share = 1; // of the keys, which the next pass works on
    for (const ws_pass *pass = plan->passes; pass < plan->passes + plan->run_length; pass++) {
        const ws_shader_effect effect = ws_sort_shader_effect((ws_sort_shader)pass->role);
        if (pass->role == WS_SHADER_SEGMENT_SORT) {
            share = long_share(problem, pass);
            bytes += 2 * all * (1 - share);
        } else if (effect == WS_FILLS_TABLE) {
            bytes += 4.0 * (double)(pass->groups[0] * pass->group_size[0]);
        } else {
            bytes += share * (effect == WS_COUNTS_KEYS ? keys : 2 * all);
        }
    }
    // Which sweeps of records run, and how many words they move, is decided on the GPU. This is the
    // least.
    return ws_has_records(plan)
               ? keys + (ws_plan_find(plan, WS_SORT_SOURCE) < plan->buffer_count ? 4 : 6) * all
               : bytes;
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
        ws_label_add_item(&job->finding, "; ",
                          "the driver's subgroups failed their check, so the core path ran");
}

static bool plan_job(ws_job *job, ws_call_kind kind) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    const ws_sort_order *order = &problem->order;
    const bool is_segmented = order->segment_count > 1;
    // Of a buffer, the planner asks only whether its name is 0.
    const ws_sort_params params = {
        .values = {.buffer = ws_job_input(job)->positions != NULL},
        .type = order->type,
        .count = ws_job_input(job)->rows,
        .descending = order->descending,
        .segment_offsets = {.buffer = is_segmented},
        .segment_count = is_segmented ? order->segment_count : 0,
        .method = (ws_sort_method)job->method->variant,
        .stride = (uint32_t)ws_task_value(&job->problem->task, WS_SORT_STRIDE)};
    ws_plan *plan = &job->plan;
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, plan, &problem->device, &params);
    planner.is_watched = job->wants_steps;
    ws_plan_keys(&planner, &(ws_sorter_call){kind, .operand = 1, // an argsort's keys are packed
                                             .seed = (uint32_t)job->problem->task.seed});
    ws_plan_end_run(plan);
    ws_plan_keys(&planner, &(ws_sorter_call){.kind = WS_CALL_CHECK_SORTED}); // see cross_check.c
    if (job->wants_steps)
        ws_sort_add_steps(plan, planner.method);
    attach_data(job);
    if (kind == WS_CALL_ARGSORT)
        plan->buffers[ws_plan_find(plan, WS_SORT_SOURCE)].input = ws_job_input(job)->data;
    job->cost.bytes = bytes_moved(problem, plan);
    report_choices(job, &planner);
    report_findings(job, &planner);
    return true;
}

bool ws_sort_plan(ws_job *job, ws_error *error) {
    const ws_sort_order *order = &ws_sort_problem_of(job)->order;
    if (job->method->variant == WS_SORT_BUCKETS &&
        (ws_key_size(order->type) > 4 || order->segment_count > 1))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "buckets sorts only keys of 32 bits, with no segments");
    return plan_job(job, WS_CALL_SORT);
}

bool ws_sort_plan_argsort(ws_job *job, ws_error *error) {
    if (!ws_job_input(job)->positions)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "argsort gives each key's position, so it needs --pairs");
    return plan_job(job, WS_CALL_ARGSORT);
}
