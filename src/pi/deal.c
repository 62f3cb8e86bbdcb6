#include "pi/deal.h"

#include "base/number.h"
#include "base/random.h"

#include <inttypes.h>

ws_deal ws_deal_make(ws_generator generator, bool classic, uint64_t seed, uint32_t lanes,
                     uint64_t darts) {
    ws_deal deal = {generator, classic, seed, lanes, darts, ws_divide_up(darts, lanes), 0};
    if (classic)
        deal.darts = deal.share * lanes;
    else if (generator == WS_PHILOX) // so that all lanes start at the same half of a block
        deal.share = ws_round_up(deal.share, 2);
    return deal;
}

ws_stream ws_deal_stream(const ws_deal *deal, uint32_t lane) {
    if (deal->classic)
        return ws_stream_classic(deal->generator, deal->seed, lane);
    ws_stream stream = ws_stream_disjoint(deal->generator, deal->seed);
    ws_stream_skip(&stream, deal->first + lane * deal->share);
    return stream;
}

uint64_t ws_deal_lane_darts(const ws_deal *deal, uint32_t lane, uint64_t depth) {
    const uint64_t before = WS_MIN(lane * deal->share, deal->darts);
    return WS_MIN(depth, deal->darts - before);
}

uint64_t ws_deal_darts(const ws_deal *deal, uint64_t depth) {
    const uint64_t full_lanes = deal->darts / deal->share;
    return full_lanes * depth + WS_MIN(depth, deal->darts % deal->share);
}

void ws_deal_count_all(const ws_deal *deal, uint64_t hits[WS_DART_TYPES]) {
    if (!deal->classic) { // one stream, with no notion of lanes
        ws_stream_count_all(ws_deal_stream(deal, 0), deal->darts, hits);
        return;
    }
    for (uint32_t lane = 0; lane < deal->lanes; lane++)
        ws_stream_count_all(ws_deal_stream(deal, lane), deal->share, hits);
}

static ws_verdict check_tallies(const ws_deal *deal, uint64_t depth, const uint64_t *tallies,
                                uint64_t total) {
    uint64_t sum = 0;
    for (uint32_t lane = 0; lane < deal->lanes; lane++) {
        const uint64_t darts = ws_deal_lane_darts(deal, lane, depth);
        // No generator here is bad enough to miss a thousand times in a row.
        if (tallies[lane] > darts || (tallies[lane] == 0 && darts >= 1000))
            return (ws_verdict){.message =
                                    ws_format("lane %u has %" PRIu64 " hits in %" PRIu64 " darts",
                                              lane, tallies[lane], darts)};
        sum += tallies[lane];
    }
    return (ws_verdict){.correct = sum == total,
                        .message = ws_format("the total is %" PRIu64
                                             " hits, but the lanes add up to %" PRIu64,
                                             total, sum)};
}

ws_verdict ws_deal_check_lanes(const ws_deal *deal, ws_dart_type type, uint64_t depth,
                               const uint64_t *tallies, uint64_t total, uint64_t budget) {
    const ws_verdict added = check_tallies(deal, depth, tallies, total);
    if (!added.correct)
        return added;
    // The last busy lane, whose share differs, and one from each of some equal stretches before it.
    const uint64_t busy = ws_divide_up(deal->darts, deal->share);
    const uint64_t samples = WS_MIN(busy, WS_MIN(2 + budget / WS_MAX(depth, 1), 256));
    uint64_t state = deal->first ^ deal->seed, checked = 0;
    for (uint64_t i = 0; i < samples; i++) {
        const uint64_t begin = busy * i / samples, end = busy * (i + 1) / samples;
        const uint32_t lane =
            (uint32_t)(end == busy ? busy - 1
                                   : begin + ws_random_below(&state, (uint32_t)(end - begin)));
        const uint64_t darts = ws_deal_lane_darts(deal, lane, depth);
        const uint64_t hits = ws_stream_count(ws_deal_stream(deal, lane), darts, type);
        if (hits != tallies[lane])
            return (ws_verdict){.message =
                                    ws_format("lane %u has %" PRIu64 " hits, expected %" PRIu64,
                                              lane, tallies[lane], hits)};
        checked += darts;
    }
    return (ws_verdict){.correct = true,
                        .message = ws_format("%s sampled lanes (%s darts) match the host's",
                                             ws_format_count(samples).text,
                                             ws_format_count(checked).text)};
}
