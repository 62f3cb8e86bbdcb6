// Runs one of the library's methods on a problem.
#include "workloads/sort/workload.h"

#include "gpu/gl/buffer.h"
#include "gpu/gl/timer.h"
#include "os/clock.h"

static bool make_buffers(ws_sort_job *job, const ws_sort_problem *problem, ws_error *error) {
    ws_sorter *sorter = job->sorter;
    ws_sort_params *params = &job->params;
    const size_t key_bytes = params->count * ws_key_size(params->type);
    if (!ws_guarded_create(&job->keys, sorter, "the keys", key_bytes, error))
        return false;
    if (problem->values &&
        !ws_guarded_create(&job->values, sorter, "the values", 4 * params->count, error))
        return false;
    params->keys = job->keys.data;
    params->values = job->values.data;
    sorter->key_margin = job->keys.data.offset;
    sorter->value_margin = job->values.data.offset;
    job->check_result =
        ws_gl_buffer_create(&sorter->gl, sizeof(ws_check_result), "check result", error);
    return job->check_result != 0;
}

// Runs take their input from the GPU. This shows what bringing it there costs.
static void time_upload(ws_sort_job *job, const ws_host_keys *input) {
    const ws_gl *gl = &job->sorter->gl;
    gl->Finish();
    const double start = ws_now();
    ws_guarded_write(&job->keys, gl, input->keys);
    ws_guarded_write(&job->values, gl, input->values);
    gl->Finish();
    job->base.upload_seconds = ws_now() - start;
}

// The sorter would make scratch buffers of its own, but without guard zones.
static bool lend_scratch(ws_sort_job *job, ws_error *error) {
    ws_sorter *sorter = job->sorter;
    for (ws_scratch_kind kind = 0; kind < WS_SCRATCH_COUNT; kind++) {
        ws_guarded *array = &job->scratch[kind];
        const size_t size = ws_sorter_scratch_needed(sorter, kind);
        if (size > 0 && !ws_guarded_create(array, sorter, ws_scratch_name(kind), size, error))
            return false;
        sorter->scratch[kind] = (ws_scratch){array->data.buffer, size, array->data.offset};
    }
    return true;
}

static bool prepare_plan(ws_sort_job *job, ws_error *error) {
    ws_sorter *sorter = job->sorter;
    if (!ws_sorter_begin(sorter, &job->params, NULL, error))
        return false;
    ws_sort_plan_build(&sorter->plan);
    if (!lend_scratch(job, error))
        return false;
    const double start = ws_now();
    if (!ws_sorter_provide(sorter, error))
        return false;
    job->base.compile_seconds = ws_now() - start;
    job->base.step_count = sorter->plan.pass_count;
    return true;
}

static void report_choices(ws_sort_job *job) {
    const ws_sort_plan *plan = &job->sorter->plan;
    ws_fields *fields = &job->base.fields;
    ws_fields_set_count(fields, "passes", plan->pass_count);
    ws_fields_set_count(fields, "scratch_bytes", ws_sorter_scratch_size(job->sorter));
    if (plan->method == WS_SORT_RADIX)
        ws_fields_set_text(fields, "path",
                           ws_sort_workload.options[WS_SORT_PATH].choices[plan->device.path]);
    if (job->params.method == WS_SORT_AUTO)
        ws_fields_set_text(fields, "chosen",
                           plan->method == WS_SORT_AUTO
                               ? "multiway"
                               : ws_sort_workload.built_in[plan->method - WS_SORT_MERGE].name);
}

static void report_findings(ws_sort_job *job, const ws_sort_problem *problem) {
    ws_label *finding = &job->base.finding;
    if (problem->in_order && job->params.count > 1)
        *finding =
            ws_format("the input is already in order, so a sort that does nothing would pass");
    if (job->sorter->probe_failed && job->sorter->plan.method == WS_SORT_RADIX)
        ws_label_append(finding,
                        "%sthe driver's subgroups failed their check, so the core path ran",
                        finding->text[0] ? "; " : "");
}

static bool create(ws_job *base, ws_error *error) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    job->params = (ws_sort_params){
        .type = problem->order.type,
        .count = problem->input.count,
        .descending = problem->order.descending,
        .segment_offsets = {problem->segment_offsets, 0},
        .segment_count = problem->segment_offsets ? problem->order.segment_count : 0,
        .method = (ws_sort_method)base->method->variant,
        .stride = (uint32_t)ws_task_value(&problem->base.task, WS_SORT_STRIDE),
    };
    job->sorter = ws_sort_problem_sorter(
        problem, (ws_sort_path)ws_task_value(&problem->base.task, WS_SORT_PATH), error);
    if (!job->sorter)
        return false;
    job->assistant = ws_sort_problem_sorter(problem, WS_PATH_CORE, error);
    if (!job->assistant)
        return false;
    if (!make_buffers(job, problem, error))
        return false;
    time_upload(job, &problem->input);
    if (!prepare_plan(job, error))
        return false;
    report_choices(job);
    report_findings(job, problem);
    return ws_host_keys_create(&job->result, job->params.type, job->params.count,
                               problem->values != 0, error);
}

static void destroy(ws_job *base) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_gl *gl = &base->problem->machine->context->gl;
    for (size_t i = 0; job->sorter && i < WS_SCRATCH_COUNT; i++) {
        job->sorter->scratch[i] = (ws_scratch){0}; // it was only lent
        ws_guarded_destroy(&job->scratch[i], gl);
    }
    ws_guarded_destroy(&job->keys, gl);
    ws_guarded_destroy(&job->values, gl);
    ws_gl_buffer_destroy(gl, &job->check_result);
    ws_host_keys_destroy(&job->result);
    ws_sorter_destroy(job->assistant);
    ws_sorter_destroy(job->sorter);
}

static bool poison_scratch(ws_sort_job *job, ws_error *error) {
    static const uint32_t poison = 0x7badf00d;
    static const ws_scratch_kind kinds[] = {WS_SCRATCH_KEYS, WS_SCRATCH_VALUES};
    for (size_t i = 0; i < WS_COUNT(kinds); i++) {
        const ws_guarded *array = &job->scratch[kinds[i]];
        const ws_sort_params all = {.keys = array->data, .count = array->size / 4};
        if (array->size > 0 && !ws_keys_fill(job->assistant, &all, &poison, error))
            return false;
    }
    return true;
}

// Zones are filled again only once a verdict has named the breach, so that none goes unseen.
static void mend_zones(ws_sort_job *job) {
    const ws_gl *gl = &job->sorter->gl;
    ws_guarded_fill_zones(&job->keys, gl);
    ws_guarded_fill_zones(&job->values, gl);
    for (size_t i = 0; i < WS_SCRATCH_COUNT; i++)
        ws_guarded_fill_zones(&job->scratch[i], gl);
    job->zones_breached = false;
}

static void copy_in(const ws_gl *gl, GLuint input, const ws_guarded *array) {
    ws_gl_buffer_copy(gl, input, array->data.buffer, array->data.offset, array->size);
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    const ws_gl *gl = &job->sorter->gl;
    if (job->zones_breached)
        mend_zones(job);
    copy_in(gl, problem->keys, &job->keys);
    if (problem->values)
        copy_in(gl, problem->values, &job->values);
    if (!poison_scratch(job, error))
        return false;
    gl->Finish();
    job->sorter->queued_cost = 0; // so that every run flushes at the same points
    return true;
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_gl *gl = &job->sorter->gl;
    const ws_gl_timer timer = ws_gl_timer_start(gl);
    const bool ok = ws_sort(job->sorter, &job->params, error);
    *seconds = ws_gl_timer_stop(gl, timer);
    return ok && ws_gl_check(gl, "sorting", error);
}

static bool step(ws_job *base, size_t index, ws_error *error) {
    const ws_sort_job *job = (const ws_sort_job *)base;
    ws_sorter_run(job->sorter, index, index + 1);
    job->sorter->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    return ws_gl_check(&job->sorter->gl, "sorting", error);
}

static bool profile(ws_job *base, double *step_seconds, ws_error *error) {
    const ws_gl *gl = &((const ws_sort_job *)base)->sorter->gl;
    bool ok = true;
    for (size_t i = 0; ok && i < base->step_count; i++) {
        const ws_gl_timer timer = ws_gl_timer_start(gl);
        ok = step(base, i, error);
        step_seconds[i] = ws_gl_timer_stop(gl, timer);
    }
    return ok;
}

static bool output(const ws_job *base, ws_array *result, ws_error *error) {
    return ws_sort_problem_output((const ws_sort_problem *)base->problem,
                                  &((const ws_sort_job *)base)->result, result, error);
}

static ws_step_info explain(const ws_job *base, size_t index) {
    return ws_sort_explain(&((const ws_sort_job *)base)->sorter->plan, index);
}

static bool is_at_home(const ws_sort_job *job, size_t steps_done) {
    return steps_done == 0 || job->sorter->plan.passes[steps_done - 1].to == WS_SIDE_CALLER;
}

const ws_guarded *ws_sort_job_keys(const ws_sort_job *job, size_t steps_done) {
    return is_at_home(job, steps_done) ? &job->keys : &job->scratch[WS_SCRATCH_KEYS];
}

const ws_guarded *ws_sort_job_values(const ws_sort_job *job, size_t steps_done) {
    return is_at_home(job, steps_done) ? &job->values : &job->scratch[WS_SCRATCH_VALUES];
}

void ws_sort_job_read_table(const ws_sort_job *job, size_t first, size_t count, uint32_t *words) {
    const ws_buffer_ref table = job->scratch[WS_SCRATCH_WORK].data;
    ws_gl_buffer_read(&job->sorter->gl, table.buffer, table.offset + first * sizeof *words,
                      count * sizeof *words, words);
}

const ws_job_class ws_sort_job_class = {
    .size = sizeof(ws_sort_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = ws_sort_verify,
    .output = output,
    .step = step,
    .profile = profile,
    .diagnose = ws_sort_diagnose,
    .explain = explain,
};
