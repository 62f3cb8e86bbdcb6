// A CUDA kernel that draws its darts from cuRAND's Philox.
#include "work/peers/peers.h"

#include "workloads/pi/workload.h"

#include <stdlib.h>

typedef struct curand_job {
    ws_darts_job darts;
    const ws_cuda_module *cuda;
    void *tallies, *total;
    uint64_t *host_tallies;
    size_t tally_bytes;
} curand_job;

static bool create(ws_job *base, ws_error *error) {
    curand_job *job = (curand_job *)base;
    const ws_deal *deal = &((const ws_pi_problem *)base->problem)->deal;
    if (deal->generator != WS_PHILOX || deal->classic)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "cuRAND is run only with Philox and disjoint seeding");
    job->cuda = ws_cuda_open(error);
    job->tally_bytes = deal->lanes * sizeof *job->host_tallies;
    job->host_tallies = ws_allocate(job->tally_bytes, 1, error);
    return job->cuda && job->host_tallies &&
           ws_cuda_check(job->cuda->allocate(&job->tallies, job->tally_bytes), error) &&
           ws_cuda_check(job->cuda->allocate(&job->total, sizeof(uint64_t)), error);
}

static void destroy(ws_job *base) {
    const curand_job *job = (const curand_job *)base;
    if (job->cuda) {
        job->cuda->release(job->tallies);
        job->cuda->release(job->total);
    }
    free(job->host_tallies);
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    const curand_job *job = (const curand_job *)base;
    return ws_darts_begin_loop(base, round, error) &&
           ws_cuda_check(job->cuda->poison(job->tallies, job->tally_bytes), error);
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    const curand_job *job = (const curand_job *)base;
    const ws_deal *deal = &job->darts.deal;
    const ws_cuda_darts work = {deal->seed,  deal->first,  deal->darts, deal->share,
                                deal->lanes, job->tallies, job->total};
    return ws_cuda_check(job->cuda->throw_darts(&work, seconds), error);
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    curand_job *job = (curand_job *)base;
    if (!ws_cuda_check(job->cuda->copy(&job->darts.hits, job->total, sizeof(uint64_t)), error) ||
        !ws_cuda_check(job->cuda->copy(job->host_tallies, job->tallies, job->tally_bytes), error))
        return false;
    *verdict = ws_darts_verify(
        &job->darts,
        (ws_tallies){.type = WS_FP32, .depth = job->darts.deal.share, .lanes = job->host_tallies});
    return true;
}

const ws_job_class ws_curand_class = {
    .size = sizeof(curand_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
};
