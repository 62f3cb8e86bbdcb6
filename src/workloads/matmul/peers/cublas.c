// cuBLAS's SGEMM, in plain FP32.
#include "work/peer.h"

#include "workloads/matmul/workload.h"

typedef struct cublas_job {
    ws_cuda cuda;
    const char *(*multiply)(size_t m, size_t k, size_t n, const void *a, const void *b, void *c,
                            double *seconds);
    void *operands[2], *c;
} cublas_job;

static size_t bytes_of(const ws_array *matrix) {
    return ws_array_count(matrix) * sizeof(float);
}

static bool create(ws_job *job, ws_error *error) {
    cublas_job *blas = WS_STATE(cublas_job, job->routine_state);
    if (!ws_cuda_open(&blas->cuda, "ws_cublas_multiply", &blas->multiply, error))
        return false;
    for (size_t i = 0; i < 2; i++) {
        const ws_array *host = &ws_matmul_problem_of(job)->host[i];
        if (!ws_cuda_allocate(&blas->cuda, &blas->operands[i], bytes_of(host), error) ||
            !ws_cuda_copy(&blas->cuda, blas->operands[i], host->data, bytes_of(host),
                          &job->upload_seconds, error))
            return false;
    }
    return ws_cuda_allocate(&blas->cuda, &blas->c, bytes_of(&ws_product_of(job)->result), error);
}

static void destroy(ws_job *job) {
    ws_cuda_close(&WS_STATE(cublas_job, job->routine_state)->cuda);
}

static bool load(ws_job *job, ws_error *error) {
    const cublas_job *blas = WS_STATE(cublas_job, job->routine_state);
    return ws_cuda_poison(&blas->cuda, blas->c, bytes_of(&ws_product_of(job)->result), error);
}

static bool run(ws_job *job, double *seconds, ws_error *error) {
    const cublas_job *blas = WS_STATE(cublas_job, job->routine_state);
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    return ws_cuda_check(blas->multiply(size->m, size->k, size->n, blas->operands[0],
                                        blas->operands[1], blas->c, seconds),
                         error);
}

static bool fetch(ws_job *job, ws_error *error) {
    const cublas_job *blas = WS_STATE(cublas_job, job->routine_state);
    const ws_array *result = &ws_product_of(job)->result;
    ws_matmul_poison_result(job, error);
    job->download_seconds = 0;
    return ws_cuda_copy(&blas->cuda, result->data, blas->c, bytes_of(result),
                        &job->download_seconds, error);
}

const ws_routine ws_cublas = {WS_STATE_OF(cublas_job), create, destroy, load, .run = run, fetch};
