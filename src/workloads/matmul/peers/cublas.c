// cuBLAS's SGEMM, in plain FP32.
#include "work/peers/peers.h"

#include "os/clock.h"
#include "workloads/matmul/workload.h"

enum { A, B, C, MATRICES };

typedef struct cublas_job {
    ws_product_job product;
    const ws_cuda_module *cuda;
    void *matrices[MATRICES];
} cublas_job;

static size_t bytes_of(const ws_array *matrix) {
    return ws_array_count(matrix) * sizeof(float);
}

static bool create(ws_job *base, ws_error *error) {
    cublas_job *job = (cublas_job *)base;
    const ws_array *host = ((const ws_matmul_problem *)base->problem)->host;
    job->cuda = ws_cuda_open(error);
    bool ok = job->cuda && ws_product_create(base, error) &&
              ws_cuda_check(job->cuda->allocate(&job->matrices[C], bytes_of(&job->product.result)),
                            error);
    for (size_t i = A; ok && i <= B; i++) {
        ok = ws_cuda_check(job->cuda->allocate(&job->matrices[i], bytes_of(&host[i])), error);
        const double start = ws_now();
        ok = ok && ws_cuda_check(
                       job->cuda->copy(job->matrices[i], host[i].data, bytes_of(&host[i])), error);
        base->upload_seconds += ws_now() - start;
    }
    return ok;
}

static void destroy(ws_job *base) {
    const cublas_job *job = (const cublas_job *)base;
    for (size_t i = 0; job->cuda && i < MATRICES; i++)
        job->cuda->release(job->matrices[i]);
    ws_product_destroy(base);
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    const cublas_job *job = (const cublas_job *)base;
    return ws_cuda_check(job->cuda->poison(job->matrices[C], bytes_of(&job->product.result)),
                         error);
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    const cublas_job *job = (const cublas_job *)base;
    const ws_size size = base->problem->task.size;
    return ws_cuda_check(job->cuda->multiply(size.shape[0], size.shape[1], size.shape[2],
                                             job->matrices[A], job->matrices[B], job->matrices[C],
                                             seconds),
                         error);
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    const cublas_job *job = (const cublas_job *)base;
    const ws_array *result = &job->product.result;
    ws_product_poison(base, 0, error);
    const double start = ws_now();
    const char *failure = job->cuda->copy(result->data, job->matrices[C], bytes_of(result));
    base->download_seconds = ws_now() - start;
    return ws_cuda_check(failure, error) && ws_product_verify(base, verdict, error);
}

const ws_job_class ws_cublas_class = {
    .size = sizeof(cublas_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
    .output = ws_product_output,
};
