// Which limit binds a run, on a device with round figures.
#include "support/support.h"

#include "work/peaks.h"

#include <math.h>

static const ws_peaks device = {{[WS_PEAK_READ] = 80,
                                 [WS_PEAK_WRITE] = 50,
                                 [WS_PEAK_COPY] = 100,
                                 [WS_PEAK_CACHE] = 1000,
                                 [WS_PEAK_FP32] = 4000,
                                 [WS_PEAK_FP64] = 500,
                                 [WS_PEAK_INT32] = 2000,
                                 [WS_PEAK_UPLOAD] = 10,
                                 [WS_PEAK_DOWNLOAD] = 5,
                                 [WS_PEAK_LAUNCH] = 20}};

static void assert_limit(const ws_peaks *peaks, ws_cost cost, const char *name, double share) {
    const ws_limit limit = ws_binding_limit(peaks, &cost, 2);
    REQUIRE(limit.name, "no limit was named");
    assert_string_equal(limit.name, name);
    assert_true(fabs(limit.share - share) < 1e-12);
}

static void the_nearest_limit_binds(void **state) {
    (void)state;
    assert_limit(&device, (ws_cost){100, 400, .arithmetic = WS_PEAK_FP32}, "memory", 0.5);
    assert_limit(&device, (ws_cost){100, 6000, .arithmetic = WS_PEAK_FP32}, "fp32", 0.75);
    assert_limit(&device, (ws_cost){10, 400, .arithmetic = WS_PEAK_FP64}, "fp64", 0.4);
    assert_limit(&device, (ws_cost){10, 400, .arithmetic = WS_PEAK_INT32}, "int32", 0.1);
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .transferred = 4}, "transfer", 0.6);
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .dispatches = 30}, "launch", 0.75);
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .dispatches = 10}, "memory", 0.05);
}

static void memory_is_the_best_of_three(void **state) {
    (void)state;
    for (size_t best = WS_PEAK_READ; best <= WS_PEAK_COPY; best++) {
        ws_peaks peaks = device;
        peaks.rates[best] = 200;
        assert_limit(&peaks, (ws_cost){100, .arithmetic = WS_PEAK_FP32}, "memory", 0.25);
    }
}

static void only_a_run_clearly_faster_than_memory_is_set_against_the_cache(void **state) {
    (void)state;
    assert_limit(&device, (ws_cost){210, .arithmetic = WS_PEAK_FP32}, "memory", 1.05);
    assert_limit(&device, (ws_cost){500, .arithmetic = WS_PEAK_FP32}, "cache", 0.25);
}

static void launches_and_transfers_take_at_most_the_whole_run(void **state) {
    (void)state;
    assert_limit(&device, (ws_cost){1, 1, WS_PEAK_FP32, .dispatches = 999}, "launch", 1);
    assert_limit(&device, (ws_cost){1, 1, WS_PEAK_FP32, .transferred = 999}, "transfer", 1);
}

static void what_is_unknown_is_no_limit(void **state) {
    (void)state;
    const ws_cost cost = {100, 1e9, WS_PEAK_FP64, .dispatches = 1};
    ws_peaks peaks = device;
    peaks.rates[WS_PEAK_FP64] = 0;
    assert_limit(&peaks, cost, "memory", 0.5);
    assert_null(ws_binding_limit(&(ws_peaks){0}, &cost, 2).name);
    assert_null(ws_binding_limit(&device, &cost, 0).name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_limit_binds), cmocka_unit_test(memory_is_the_best_of_three),
        cmocka_unit_test(only_a_run_clearly_faster_than_memory_is_set_against_the_cache),
        cmocka_unit_test(launches_and_transfers_take_at_most_the_whole_run),
        cmocka_unit_test(what_is_unknown_is_no_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
