// CUB's radix sort, merge sort and segmented sort.
#include "workloads/sort/peers/cub.h"

#include "work/peer.h"
#include "workloads/sort/workload.h"

#include <math.h>

enum { KEYS, VALUES };

typedef struct cub_job {
    ws_cuda cuda;
    const char *(*sort)(ws_cuda_sort *work, double *seconds);
    ws_cuda_sort work;
    size_t bytes[2]; // of the keys, and of the values if there are any
    void *input[2];
} cub_job;

static bool has_nan(const ws_sort_problem *problem) {
    const ws_key_type type = problem->order.type;
    for (size_t i = 0; ws_key_is_float(type) && i < problem->input.count; i++)
        if (isnan(ws_number_value(type, ws_number_at(type, problem->input.keys, i))))
            return true;
    return false;
}

static bool upload(ws_job *job, size_t array, const void *host, void *sides[2], ws_error *error) {
    cub_job *cub = WS_STATE(cub_job, job->routine_state);
    void **const blocks[] = {&cub->input[array], &sides[0], &sides[1]};
    for (size_t i = 0; i < WS_COUNT(blocks); i++)
        if (!ws_cuda_allocate(&cub->cuda, blocks[i], cub->bytes[array], error))
            return false;
    return ws_cuda_copy(&cub->cuda, cub->input[array], host, cub->bytes[array],
                        &job->upload_seconds, error);
}

static bool upload_offsets(ws_job *job, ws_error *error) {
    cub_job *cub = WS_STATE(cub_job, job->routine_state);
    const ws_sort_order *order = &ws_sort_problem_of(job)->order;
    const size_t bytes = (order->segment_count + 1) * sizeof *order->offsets;
    cub->work.segment_count = order->segment_count;
    return ws_cuda_allocate(&cub->cuda, &cub->work.offsets, bytes, error) &&
           ws_cuda_copy(&cub->cuda, cub->work.offsets, order->offsets, bytes, &job->upload_seconds,
                        error);
}

static bool create(ws_job *job, ws_error *error) {
    cub_job *cub = WS_STATE(cub_job, job->routine_state);
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    const ws_host_keys *input = &problem->input;
    const bool is_segmented = job->method->variant == WS_CUB_SEGMENTED;
    if (problem->order.descending || has_nan(problem))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "CUB is run only ascending, without NaNs");
    if (is_segmented != (problem->order.segment_count > 1))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "it is run only %s --segments",
                       is_segmented ? "with" : "without");
    ws_cuda_sort *work = &cub->work;
    *work = (ws_cuda_sort){job->method->variant, problem->order.type, .count = input->count};
    cub->bytes[KEYS] = input->count * ws_key_size(work->type);
    cub->bytes[VALUES] = input->count * sizeof *input->values;
    if (!ws_cuda_open(&cub->cuda, "ws_cub_sort", &cub->sort, error) ||
        !upload(job, KEYS, input->keys, work->keys, error))
        return false;
    if (input->values && !upload(job, VALUES, input->values, work->values, error))
        return false;
    if (is_segmented && !upload_offsets(job, error))
        return false;
    double seconds = 0;
    return ws_cuda_check(cub->sort(work, &seconds), error) &&
           ws_cuda_allocate(&cub->cuda, &work->temporary, work->temporary_bytes, error);
}

static void destroy(ws_job *job) {
    ws_cuda_close(&WS_STATE(cub_job, job->routine_state)->cuda);
}

static bool reset(const cub_job *cub, size_t array, void *const sides[2], ws_error *error) {
    if (!sides[0])
        return true;
    return ws_cuda_copy(&cub->cuda, sides[0], cub->input[array], cub->bytes[array], NULL, error) &&
           ws_cuda_poison(&cub->cuda, sides[1], cub->bytes[array], error);
}

static bool load(ws_job *job, ws_error *error) {
    const cub_job *cub = WS_STATE(cub_job, job->routine_state);
    return reset(cub, KEYS, cub->work.keys, error) && reset(cub, VALUES, cub->work.values, error);
}

static bool run(ws_job *job, double *seconds, ws_error *error) {
    cub_job *cub = WS_STATE(cub_job, job->routine_state);
    return ws_cuda_check(cub->sort(&cub->work, seconds), error);
}

static bool fetch(ws_job *job, ws_error *error) {
    const cub_job *cub = WS_STATE(cub_job, job->routine_state);
    const ws_host_keys *result = WS_STATE(ws_host_keys, job->state);
    const ws_cuda_sort *work = &cub->work;
    double *seconds = &job->download_seconds;
    *seconds = 0;
    if (!ws_cuda_copy(&cub->cuda, result->keys, work->keys[work->result], cub->bytes[KEYS], seconds,
                      error))
        return false;
    return !result->values || ws_cuda_copy(&cub->cuda, result->values, work->values[work->result],
                                           cub->bytes[VALUES], seconds, error);
}

const ws_routine ws_cub = {WS_STATE_OF(cub_job), create, destroy, load, .run = run, fetch};
