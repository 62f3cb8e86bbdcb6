// The host baseline: the same darts, one lane after another on one core.
#include "workloads/pi/workload.h"

#include "os/interrupt.h"

// The host has no use for a GPU's many lanes, unless they decide which darts are thrown.
static bool load(ws_job *job, ws_error *error) {
    (void)error;
    ws_split *split = &ws_darts_of(job)->split;
    const uint64_t first = split->first;
    if (!split->classic)
        *split =
            ws_split_make(split->generator, false, split->seed, WS_PI_HOST_LANES, split->darts);
    split->first = first;
    return true;
}

static void compute(ws_job *job) {
    ws_darts *own = ws_darts_of(job);
    const ws_split split = own->split;
    own->hits = 0;
    for (uint32_t lane = 0; lane < split.lanes; lane++) {
        const uint64_t darts = ws_split_lane_darts(&split, lane, split.share);
        own->tallies[lane] = ws_stream_count(ws_split_stream(&split, lane), darts, WS_FP32);
        own->hits += own->tallies[lane];
        if (job->progress && !split.classic)
            job->progress(job->listener, (lane + 1.0) / split.lanes);
        if (ws_interrupted() && !split.classic && split.darts > WS_PI_FULL_CHECK_DARTS) {
            own->split.lanes = lane + 1; // what was thrown is a shorter loop
            own->split.darts = lane * split.share + darts;
            job->share_done = (double)own->split.darts / (double)split.darts;
            return;
        }
    }
}

const ws_routine ws_pi_loop = {.load = load, .compute = compute};
