#include "workloads/pi/deal.h"

#include "base/number.h"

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
