// The host's generators against published answers, and the verifier against wrong counts.
#include "support/support.h"

#include "base/random.h"
#include "pi/deal.h"
#include "pi/scaling.h"
#include "pi/statistics.h"

#include <Random123/philox.h>

static void marsaglias_check_values(void **state) {
    (void)state;
    static const uint32_t wanted[] = {
        [WS_MWC] = 745397402, [WS_CONG] = 1529210297, [WS_SHR3] = 2642725982};
    uint32_t outputs[WS_SHR3 + 1] = {0};
    for (ws_generator generator = WS_MWC; generator <= WS_SHR3; generator++) {
        ws_stream stepped = {generator, 12345, 65435, 12345, 34221}, skipped = stepped;
        for (int i = 0; i < 2000256; i++)
            outputs[generator] = ws_stream_next(&stepped);
        assert_true(generator == WS_KISS || outputs[generator] == wanted[generator]);
        ws_stream_skip(&skipped, 2000256 / 2);
        assert_int_equal(ws_stream_next(&skipped), ws_stream_next(&stepped));
    }
    assert_int_equal(outputs[WS_KISS], (wanted[WS_MWC] ^ wanted[WS_CONG]) + wanted[WS_SHR3]);
}

static void philox_agrees_with_random123(void **state) {
    (void)state;
    philox4x32_ctr_t counter = {{0}};
    philox4x32_key_t key = {{0}};
    uint32_t words[4];
    ws_philox(counter.v, key.v, words);
    assert_memory_equal(words, ((const uint32_t[]){0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}),
                        sizeof words);
    uint64_t random = 0;
    for (size_t i = 0; i < 1000; i++) {
        counter.v[i % 4] = (uint32_t)ws_random_next(&random);
        key.v[i % 2] = (uint32_t)ws_random_next(&random);
        ws_philox(counter.v, key.v, words);
        assert_memory_equal(words, philox4x32(counter, key).v, sizeof words);
    }
}

static void wrong_tallies_fail(void **state) {
    (void)state;
    enum { LANES = 40 };
    const ws_deal deal = ws_deal_make(WS_KISS, false, 3, LANES, 100003);
    uint64_t tallies[LANES], total = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        tallies[lane] = ws_stream_count(ws_deal_stream(&deal, lane),
                                        ws_deal_lane_darts(&deal, lane, deal.share), WS_FP32);
        total += tallies[lane];
    }
    assert_int_equal(total, ws_stream_count(ws_deal_stream(&deal, 0), deal.darts, WS_FP32));
    assert_true(ws_deal_check_lanes(&deal, WS_FP32, deal.share, tallies, total, 0).correct);
    assert_false(ws_deal_check_lanes(&deal, WS_FP32, deal.share, tallies, total + 1, 0).correct);
    tallies[LANES - 1]++; // one dart, in a lane that is always sampled
    assert_false(ws_deal_check_lanes(&deal, WS_FP32, deal.share, tallies, total + 1, 0).correct);
    tallies[LANES - 1]--;
    total -= tallies[25];
    tallies[25] = 0; // a lane that never ran, and is not sampled
    assert_false(ws_deal_check_lanes(&deal, WS_FP32, deal.share, tallies, total, 0).correct);
}

static void statistics_name_their_limits(void **state) {
    (void)state;
    const ws_estimate estimate = ws_estimate_pi(785573, 1000448);
    assert_string_equal(ws_estimate_label(estimate).text, "3.1409 ± 0.0032");
    assert_float_equal(estimate.z_score, -0.4311, 1e-3);
    assert_string_equal(ws_estimate_limits(WS_MWC, WS_INT32, 1000000).text, "");
    assert_contains(ws_estimate_limits(WS_MWC, WS_INT32, 1000000000).text, "15-bit grid");
    assert_string_equal(ws_estimate_limits(WS_CONG, WS_FP32, 1000000000).text, "");
    assert_contains(ws_estimate_limits(WS_CONG, WS_FP32, 3000000000).text, "period");
    assert_contains(ws_estimate_limits(WS_SHR3, WS_FP64, 200000000).text, "period");
}

static void amdahls_law_is_recovered(void **state) {
    (void)state;
    ws_scaling_point points[14];
    for (size_t i = 0; i < WS_COUNT(points); i++)
        points[i] = (ws_scaling_point){1u << i, 3e-9 * (0.02 + 0.98 / (double)(1u << i))};
    points[13].seconds *= 5; // the overhead of far too many lanes
    const ws_scaling fit = ws_scaling_fit(points, WS_COUNT(points));
    assert_float_equal(fit.serial_share, 0.02, 1e-6);
    assert_true(fit.saturates);
    assert_int_equal(fit.saturation, 512);
    assert_false(ws_scaling_fit(points, 4).saturates);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marsaglias_check_values), cmocka_unit_test(philox_agrees_with_random123),
        cmocka_unit_test(amdahls_law_is_recovered), cmocka_unit_test(wrong_tallies_fail),
        cmocka_unit_test(statistics_name_their_limits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
