// CUB's radix sort and merge sort.
#include "work/peers/peers.h"

#include "os/clock.h"
#include "workloads/sort/workload.h"

#include <math.h>

enum { KEYS, VALUES };

typedef struct cub_job {
    ws_job base;
    const ws_cuda_module *cuda;
    ws_cuda_sort work;
    size_t bytes[2]; // of the keys, and of the values if there are any
    void *input[2];
    ws_host_keys result;
} cub_job;

static bool has_nan(const ws_sort_problem *problem) {
    const ws_key_type type = problem->order.type;
    for (size_t i = 0; ws_key_is_float(type) && i < problem->input.count; i++)
        if (isnan(ws_key_value(type, ws_key_bits(type, problem->input.keys, i))))
            return true;
    return false;
}

static bool upload(cub_job *job, size_t array, const void *host, void *sides[2], ws_error *error) {
    const ws_cuda_module *cuda = job->cuda;
    const size_t bytes = job->bytes[array];
    if (!ws_cuda_check(cuda->allocate(&job->input[array], bytes), error) ||
        !ws_cuda_check(cuda->allocate(&sides[0], bytes), error) ||
        !ws_cuda_check(cuda->allocate(&sides[1], bytes), error))
        return false;
    const double start = ws_now();
    const char *failure = cuda->copy(job->input[array], host, bytes);
    job->base.upload_seconds += ws_now() - start;
    return ws_cuda_check(failure, error);
}

static bool create(ws_job *base, ws_error *error) {
    cub_job *job = (cub_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    const ws_host_keys *input = &problem->input;
    if (problem->order.descending || problem->order.segment_count > 1 || has_nan(problem))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "CUB is run only ascending, on one segment, without NaNs");
    job->cuda = ws_cuda_open(error);
    ws_cuda_sort *work = &job->work;
    *work = (ws_cuda_sort){
        .merge = base->method->variant, .type = problem->order.type, .count = input->count};
    job->bytes[KEYS] = input->count * ws_key_size(work->type);
    job->bytes[VALUES] = input->count * sizeof *input->values;
    double seconds = 0;
    return job->cuda && upload(job, KEYS, input->keys, work->keys, error) &&
           (!input->values || upload(job, VALUES, input->values, work->values, error)) &&
           ws_cuda_check(job->cuda->sort(work, &seconds), error) &&
           ws_cuda_check(job->cuda->allocate(&work->temporary, work->temporary_bytes), error) &&
           ws_host_keys_create(&job->result, work->type, input->count, input->values != NULL,
                               error);
}

static void destroy(ws_job *base) {
    cub_job *job = (cub_job *)base;
    void *const memory[] = {job->input[KEYS],   job->input[VALUES],  job->work.keys[0],
                            job->work.keys[1],  job->work.values[0], job->work.values[1],
                            job->work.temporary};
    for (size_t i = 0; job->cuda && i < WS_COUNT(memory); i++)
        job->cuda->release(memory[i]);
    ws_host_keys_destroy(&job->result);
}

static bool reset(const cub_job *job, size_t array, void *const sides[2], ws_error *error) {
    return !sides[0] ||
           (ws_cuda_check(job->cuda->copy(sides[0], job->input[array], job->bytes[array]), error) &&
            ws_cuda_check(job->cuda->poison(sides[1], job->bytes[array]), error));
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    const cub_job *job = (const cub_job *)base;
    return reset(job, KEYS, job->work.keys, error) && reset(job, VALUES, job->work.values, error);
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    cub_job *job = (cub_job *)base;
    return ws_cuda_check(job->cuda->sort(&job->work, seconds), error);
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    cub_job *job = (cub_job *)base;
    const ws_cuda_sort *work = &job->work;
    const double start = ws_now();
    const char *failure =
        job->cuda->copy(job->result.keys, work->keys[work->result], job->bytes[KEYS]);
    if (!failure && job->result.values)
        failure =
            job->cuda->copy(job->result.values, work->values[work->result], job->bytes[VALUES]);
    base->download_seconds = ws_now() - start;
    return ws_cuda_check(failure, error) &&
           ws_sort_problem_verify((ws_sort_problem *)base->problem, &job->result, true, verdict,
                                  error);
}

static bool output(const ws_job *base, ws_array *result, ws_error *error) {
    return ws_sort_problem_output((const ws_sort_problem *)base->problem,
                                  &((const cub_job *)base)->result, result, error);
}

const ws_job_class ws_cub_class = {
    .size = sizeof(cub_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
    .output = output,
};
