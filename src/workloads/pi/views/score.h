// The count of darts at the point that playback has reached.
#ifndef WS_WORKLOADS_PI_VIEWS_SCORE_H
#define WS_WORKLOADS_PI_VIEWS_SCORE_H

#include "base/number.h"
#include "ui/view.h"
#include "workloads/pi/statistics.h"
#include "workloads/pi/workload.h"

typedef struct ws_score {
    size_t throws;  // throwing steps
    uint64_t depth; // darts per lane
    uint64_t darts, hits;
} ws_score;

static inline ws_score ws_score_after(const ws_pi_job *job, size_t throws) {
    const uint64_t depth = job->depth_after[throws];
    return (ws_score){throws, depth, ws_deal_darts(&job->darts.deal, depth),
                      job->board.hits_after[throws]};
}

static inline ws_score ws_score_now(const ws_playback *playback) {
    const ws_pi_job *job = (const ws_pi_job *)playback->job;
    return ws_score_after(job, WS_MIN(WS_MAX(playback->done, 1) - 1, job->throw_count));
}

#endif
