// Judges a product on the OpenCL device: the result, and what else its kernels may have touched.
#include "workloads/matmul/workload.h"

#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

// Up to this K, what rounding is allowed is well under a lost term, or the error of TF32 operands.
enum { TELLING_K = 512 };
enum { LEAST_REPEATS = 20 };

static bool check_guards(ws_matmul_job *job, ws_label *breach, ws_error *error) {
    const ws_bridge_buffer *operands = ws_matmul_problem_of(job)->device;
    const ws_cl_buffer *const buffers[] = {&operands[0].cl, &operands[1].cl, &job->staged[0],
                                           &job->staged[1], &job->c.cl};
    for (size_t i = 0; i < WS_COUNT(buffers); i++)
        if (!ws_cl_buffer_check_guards(buffers[i], ws_matmul_cl_of(job), breach, error))
            return false;
    return true;
}

// An operand that was changed is put right, or the next method would get the blame.
static bool check_operand(ws_matmul_job *job, size_t operand, ws_label *breach, ws_error *error) {
    ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_cl *cl = ws_matmul_cl_of(job);
    const ws_cl_buffer *buffer = &problem->device[operand].cl;
    const void *original = problem->host[operand].data;
    void *copy = ws_allocate(buffer->size, 1, error);
    const bool ok = copy && ws_cl_read(cl, buffer->memory, buffer->size, copy, error);
    const bool changed = ok && memcmp(copy, original, buffer->size) != 0;
    free(copy);
    if (!changed)
        return ok;
    *breach = ws_format("it wrote into its input %s", buffer->name);
    return ws_cl_write(cl, buffer->memory, buffer->size, original, error);
}

// Whether the latest result is a right one that a fault could have hidden in.
static bool leaves_room(const ws_product_job *product) {
    const ws_matmul_errors *errors = &product->latest.errors;
    if (product->base.method->role >= WS_ROLE_BASELINE || !product->latest.verdict.correct)
        return false;
    return errors->is_blurred ||
           (product->base.problem->task.size.shape[1] > TELLING_K && errors->largest > 0);
}

// A failure that does not come again is a rare one, and condemns only some of the runs.
static bool try_for_the_first_time(ws_matmul_job *job, ws_error *error) {
    if (!ws_matmul_run_trials(job, error))
        return false;
    const ws_label failure = job->trial_failure;
    if (!failure.text[0])
        return true;
    job->trial_failure = (ws_label){""};
    if (!ws_matmul_run_trials(job, error))
        return false;
    if (!job->trial_failure.text[0])
        job->rare_failure = ws_format("the kernel fails now and then %s", failure.text);
    return true;
}

// Results that differ within rounding come from atomics, or from a fault that strikes now and then.
// The latter would also strike in several times as many runs of a product that must be exact.
static bool try_test_products(ws_matmul_job *job, bool differs, ws_error *error) {
    if (!leaves_room(&job->product) || job->trial_failure.text[0] || job->rare_failure.text[0])
        return true;
    if (job->trial_runs == 0 && !try_for_the_first_time(job, error))
        return false;
    if (!differs || job->trial_failure.text[0] || job->rare_failure.text[0])
        return true;
    return ws_matmul_repeat_trial(job, LEAST_REPEATS + 4 * job->product.verified_count, error);
}

bool ws_matmul_job_verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    ws_matmul_job *job = (ws_matmul_job *)base;
    ws_label breach = {""};
    if (!check_guards(job, &breach, error))
        return false;
    ws_product_poison(base, 0, error);
    const double start = ws_now();
    if (!ws_bridge_read(&job->c, job->product.result.data, error))
        return false;
    base->download_seconds = ws_now() - start;

    const bool is_new = ws_product_is_new(&job->product);
    const bool looks_at_operands = is_new || job->has_strayed;
    for (size_t operand = 0; looks_at_operands && operand < 2; operand++)
        if (!check_operand(job, operand, &breach, error))
            return false;
    job->has_strayed |= breach.text[0] != '\0';
    const uint64_t unsteady_before = job->product.unsteady_count;
    if (!ws_product_give_verdict(&job->product, is_new, verdict, error))
        return false;
    const bool differs = job->product.unsteady_count > unsteady_before;
    const bool is_suspect = differs || job->trial_runs == 0;
    if (!try_test_products(job, differs, error))
        return false;
    if (job->trial_runs > 0 && job->product.latest.errors.is_blurred)
        ws_label_append(&base->finding, ". The verdict rests on test products of the same shape");
    ws_verdict_overrule(verdict, is_suspect ? job->rare_failure.text : "");
    ws_verdict_overrule(verdict, job->trial_failure.text);
    ws_verdict_overrule(verdict, breach.text);
    return true;
}
