// The verdict on a run of one of the library's methods. It trusts neither the shaders nor the
// driver.
#include "workloads/sort/workload.h"

#include "gpu/gl/buffer.h"
#include "os/clock.h"

// No check gives this, since a sort never has so many keys.
static const ws_check_result unanswered = {0x7badf00d, 0x7badf00d};

// If the input was already in order, this is the only sign that the driver runs shaders at all.
static bool check_on_gpu(const ws_sort_job *job, ws_check_result *answer, ws_error *error) {
    const ws_gl *gl = &job->sorter->gl;
    *answer = unanswered;
    ws_gl_buffer_write(gl, job->check_result, 0, sizeof *answer, answer);
    if (!ws_keys_check_sorted(job->assistant, &job->params, (ws_buffer_ref){job->check_result, 0},
                              error))
        return false;
    ws_gl_buffer_read(gl, job->check_result, 0, sizeof *answer, answer);
    return true;
}

static bool is_an_answer(ws_check_result answer, size_t count) {
    if (answer.failures == 0)
        return answer.first_failure == UINT32_MAX;
    return answer.failures <= count && answer.first_failure < count;
}

static bool compare_with_host(ws_sort_job *job, ws_verdict *verdict, ws_error *error) {
    ws_sort_problem *problem = (ws_sort_problem *)job->base.problem;
    const ws_gl *gl = &job->sorter->gl;
    if (!ws_sort_problem_poison(problem, &job->result, error))
        return false;
    const double start = ws_now();
    ws_guarded_read(&job->keys, gl, job->result.keys);
    ws_guarded_read(&job->values, gl, job->result.values);
    job->base.download_seconds = ws_now() - start;
    if (!ws_gl_check(gl, "reading the result", error))
        return false;
    const ws_sort_method method = job->params.method;
    const bool stable = method != WS_SORT_BITONIC && method != WS_SORT_BITONIC_FUSED;
    return ws_sort_problem_verify(problem, &job->result, stable, verdict, error);
}

static bool zones_are_intact(const ws_sort_job *job, ws_label *breach) {
    const ws_gl *gl = &job->sorter->gl;
    if (!ws_guarded_is_intact(&job->keys, gl, breach))
        return false;
    if (!ws_guarded_is_intact(&job->values, gl, breach))
        return false;
    for (size_t i = 0; i < WS_SCRATCH_COUNT; i++)
        if (!ws_guarded_is_intact(&job->scratch[i], gl, breach))
            return false;
    return true;
}

bool ws_sort_verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    ws_sort_job *job = (ws_sort_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    ws_check_result on_gpu;
    if (!check_on_gpu(job, &on_gpu, error))
        return false;
    if (!compare_with_host(job, verdict, error))
        return false;
    ws_label breach;
    job->zones_breached = !zones_are_intact(job, &breach);

    if (!is_an_answer(on_gpu, job->params.count))
        ws_verdict_overrule(
            verdict, "the GPU's own check gave no answer, so the driver may be running nothing");
    else if (job->zones_breached)
        ws_verdict_overrule(verdict, breach.text);
    else if (verdict->correct && on_gpu.failures > 0)
        ws_verdict_overrule(
            verdict,
            ws_format("the GPU's own check wrongly rejects key %u", on_gpu.first_failure).text);
    ws_verdict_overrule(verdict, problem->device_fault.text);
    return true;
}
