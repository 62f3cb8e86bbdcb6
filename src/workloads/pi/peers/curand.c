// A CUDA kernel that draws its darts from cuRAND's Philox.
#include "workloads/pi/peers/curand.h"

#include "work/peer.h"
#include "workloads/pi/workload.h"

typedef struct curand_job {
    ws_cuda cuda;
    const char *(*throw_darts)(const ws_cuda_darts *work, double *seconds);
    void *tallies, *total;
    size_t tally_bytes;
} curand_job;

static bool create(ws_job *job, ws_error *error) {
    curand_job *peer = WS_STATE(curand_job, job->routine_state);
    const ws_split *split = &ws_pi_problem_of(job)->split;
    if (split->generator != WS_PHILOX || split->classic)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "cuRAND is run only with Philox and disjoint seeding");
    peer->tally_bytes = split->lanes * sizeof(uint64_t);
    if (!ws_cuda_open(&peer->cuda, "ws_curand_throw", &peer->throw_darts, error))
        return false;
    return ws_cuda_allocate(&peer->cuda, &peer->tallies, peer->tally_bytes, error) &&
           ws_cuda_allocate(&peer->cuda, &peer->total, sizeof(uint64_t), error);
}

static void destroy(ws_job *job) {
    ws_cuda_close(&WS_STATE(curand_job, job->routine_state)->cuda);
}

static bool load(ws_job *job, ws_error *error) {
    const curand_job *peer = WS_STATE(curand_job, job->routine_state);
    return ws_cuda_poison(&peer->cuda, peer->tallies, peer->tally_bytes, error);
}

static bool run(ws_job *job, double *seconds, ws_error *error) {
    const curand_job *peer = WS_STATE(curand_job, job->routine_state);
    const ws_split *split = &ws_darts_of(job)->split;
    const ws_cuda_darts work = {split->seed,  split->first,  split->darts, split->share,
                                split->lanes, peer->tallies, peer->total};
    return ws_cuda_check(peer->throw_darts(&work, seconds), error);
}

static bool fetch(ws_job *job, ws_error *error) {
    const curand_job *peer = WS_STATE(curand_job, job->routine_state);
    ws_darts *own = ws_darts_of(job);
    return ws_cuda_copy(&peer->cuda, &own->hits, peer->total, sizeof own->hits, NULL, error) &&
           ws_cuda_copy(&peer->cuda, own->tallies, peer->tallies, peer->tally_bytes, NULL, error);
}

const ws_routine ws_curand = {WS_STATE_OF(curand_job), create, destroy, load, .run = run, fetch};
