// The host baseline: the same darts, one lane after another on one core.
#include "workloads/pi/workload.h"

#include "os/clock.h"
#include "os/interrupt.h"

enum { MAX_DARTS = 2000000000, PIECES = 64 };

typedef struct loop_job {
    ws_darts_job darts;
    uint64_t tallies[PIECES];
} loop_job;

static bool create(ws_job *job, ws_error *error) {
    if (job->items > MAX_DARTS)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "timing the loop at this size takes minutes");
    return true;
}

// The host has no use for a GPU's many lanes, unless they decide which darts are thrown.
static bool load(ws_job *base, uint32_t round, ws_error *error) {
    ws_deal *deal = &((ws_darts_job *)base)->deal;
    if (!ws_darts_begin_loop(base, round, error))
        return false;
    const uint64_t first = deal->first;
    if (!deal->classic)
        *deal = ws_deal_make(deal->generator, false, deal->seed, PIECES, deal->darts);
    deal->first = first;
    return true;
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    (void)error;
    loop_job *job = (loop_job *)base;
    const ws_deal deal = job->darts.deal;
    const double start = ws_now();
    job->darts.hits = 0;
    for (uint32_t lane = 0; lane < deal.lanes; lane++) {
        const uint64_t darts = ws_deal_lane_darts(&deal, lane, deal.share);
        const uint64_t hits = ws_stream_count(ws_deal_stream(&deal, lane), darts, WS_FP32);
        job->tallies[lane % PIECES] = hits;
        job->darts.hits += hits;
        if (base->progress && !deal.classic)
            base->progress(base->listener, (lane + 1.0) / deal.lanes);
        if (ws_interrupted() && !deal.classic && deal.darts > WS_PI_FULL_CHECK_DARTS) {
            job->darts.deal.lanes = lane + 1; // what was thrown is a shorter loop
            job->darts.darts = job->darts.deal.darts = lane * deal.share + darts;
            base->items = (double)job->darts.darts;
            break;
        }
    }
    *seconds = ws_now() - start;
    return true;
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    (void)error;
    loop_job *job = (loop_job *)base;
    const ws_deal *deal = &job->darts.deal;
    *verdict =
        ws_darts_verify(&job->darts, (ws_tallies){.type = WS_FP32,
                                                  .depth = deal->share,
                                                  .lanes = deal->classic ? NULL : job->tallies});
    return true;
}

const ws_job_class ws_pi_loop_class = {
    .size = sizeof(loop_job),
    .create = create,
    .load = load,
    .run = run,
    .verify = verify,
};
