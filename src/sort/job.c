// Runs one of the library's methods on a problem.
#include "sort/workload.h"

#include "base/clock.h"
#include "gl/buffer.h"
#include "gl/timer.h"

static size_t key_bytes(const ws_sort_job *job) {
    return job->params.count * ws_key_size(job->params.type);
}

static bool make_buffers(ws_sort_job *job, const ws_sort_problem *problem, ws_error *error) {
    const ws_gl *gl = &job->sorter->gl;
    ws_sort_params *params = &job->params;
    params->keys.buffer = ws_gl_buffer_create(gl, key_bytes(job), "keys", error);
    job->check_result = ws_gl_buffer_create(gl, sizeof(ws_check_result), "check result", error);
    if (problem->values)
        params->values.buffer = ws_gl_buffer_create(gl, 4 * params->count, "values", error);
    if (!params->keys.buffer || !job->check_result || (problem->values && !params->values.buffer))
        return false;

    // Runs take their input from the GPU. This shows what bringing it there costs.
    gl->Finish();
    const double start = ws_now();
    ws_gl_buffer_write(gl, params->keys.buffer, 0, key_bytes(job), problem->input.keys);
    if (problem->values)
        ws_gl_buffer_write(gl, params->values.buffer, 0, 4 * params->count, problem->input.values);
    gl->Finish();
    job->base.upload_seconds = ws_now() - start;
    return true;
}

static void report_choices(ws_sort_job *job) {
    const ws_sort_plan *plan = &job->sorter->plan;
    ws_fields *fields = &job->base.fields;
    ws_fields_set_count(fields, "passes", plan->pass_count);
    ws_fields_set_count(fields, "scratch_bytes", ws_sorter_scratch_size(job->sorter));
    if (plan->method == WS_SORT_RADIX)
        ws_fields_set_text(fields, "path", ws_sort_workload.paths[plan->device.path]);
    if (job->params.method == WS_SORT_AUTO)
        ws_fields_set_text(fields, "chosen",
                           plan->method == WS_SORT_AUTO
                               ? "multiway"
                               : ws_sort_workload.methods[plan->method - WS_SORT_MERGE].name);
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
        .stride = (uint32_t)problem->base.settings.sort.stride,
    };
    job->sorter = ws_sort_problem_sorter(problem, error);
    if (!job->sorter || !make_buffers(job, problem, error) ||
        !ws_host_keys_create(&job->result, job->params.type, job->params.count,
                             problem->values != 0, error))
        return false;
    const double start = ws_now();
    if (!ws_sorter_prepare(job->sorter, &job->params, error))
        return false;
    base->compile_seconds = ws_now() - start;
    base->step_count = job->sorter->plan.pass_count;
    report_choices(job);
    return true;
}

static void destroy(ws_job *base) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_gl *gl = &base->problem->machine->context->gl;
    ws_gl_buffer_destroy(gl, &job->params.keys.buffer);
    ws_gl_buffer_destroy(gl, &job->params.values.buffer);
    ws_gl_buffer_destroy(gl, &job->check_result);
    ws_host_keys_destroy(&job->result);
    ws_sorter_destroy(job->sorter);
}

static bool poison_scratch(ws_sort_job *job, ws_error *error) {
    static const uint32_t poison = 0x7badf00d;
    static const ws_scratch_kind kinds[] = {WS_SCRATCH_KEYS, WS_SCRATCH_VALUES};
    for (size_t i = 0; i < WS_COUNT(kinds); i++) {
        const ws_scratch scratch = job->sorter->scratch[kinds[i]];
        const ws_sort_params all = {.keys = {scratch.buffer, 0}, .count = scratch.size / 4};
        if (scratch.buffer && !ws_keys_fill(job->sorter, &all, &poison, error))
            return false;
    }
    return true;
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    const ws_gl *gl = &job->sorter->gl;
    ws_gl_buffer_copy(gl, problem->keys, job->params.keys.buffer, 0, key_bytes(job));
    if (problem->values)
        ws_gl_buffer_copy(gl, problem->values, job->params.values.buffer, 0, 4 * job->params.count);
    const bool ok =
        poison_scratch(job, error) && ws_sorter_prepare(job->sorter, &job->params, error);
    gl->Finish();
    return ok;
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

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_gl *gl = &job->sorter->gl;
    const ws_sort_params *params = &job->params;
    ws_check_result on_gpu = {0};
    if (!ws_keys_check_sorted(job->sorter, params, (ws_buffer_ref){job->check_result, 0}, error) ||
        !ws_sorter_prepare(job->sorter, params, error))
        return false;
    ws_gl_buffer_read(gl, job->check_result, 0, sizeof on_gpu, &on_gpu);

    const double start = ws_now();
    ws_gl_buffer_read(gl, params->keys.buffer, 0, key_bytes(job), job->result.keys);
    if (job->result.values)
        ws_gl_buffer_read(gl, params->values.buffer, 0, 4 * params->count, job->result.values);
    base->download_seconds = ws_now() - start;

    const bool stable =
        params->method != WS_SORT_BITONIC && params->method != WS_SORT_BITONIC_FUSED;
    if (!ws_gl_check(gl, "reading the result", error) ||
        !ws_sort_problem_verify((ws_sort_problem *)base->problem, &job->result, stable, verdict,
                                error))
        return false;
    if (verdict->correct && on_gpu.failures > 0)
        *verdict = (ws_verdict){.message = ws_format("the GPU's own check wrongly rejects key %u",
                                                     on_gpu.first_failure)};
    return true;
}

static bool output(const ws_job *base, ws_array *result, ws_error *error) {
    return ws_sort_problem_output((const ws_sort_problem *)base->problem,
                                  &((const ws_sort_job *)base)->result, result, error);
}

static ws_step_info explain(const ws_job *base, size_t index) {
    return ws_sort_explain(&((const ws_sort_job *)base)->sorter->plan, index);
}

GLuint ws_sort_job_keys(const ws_sort_job *job, size_t steps_done) {
    const ws_sort_plan *plan = &job->sorter->plan;
    const bool at_home = steps_done == 0 || plan->passes[steps_done - 1].to == WS_SIDE_CALLER;
    return at_home ? job->params.keys.buffer : job->sorter->scratch[WS_SCRATCH_KEYS].buffer;
}

const ws_job_class ws_sort_job_class = {
    .size = sizeof(ws_sort_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
    .output = output,
    .step = step,
    .profile = profile,
    .diagnose = ws_sort_diagnose,
    .explain = explain,
};
