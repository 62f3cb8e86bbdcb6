// Which limit binds a run, on a device with round figures.
#include "support/support.h"

#include "work/measure.h"

#include <math.h>

static const ws_peaks device = {.rates = {[WS_PEAK_READ] = 80,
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
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .transferred = 4}, "transfer", 0.4);
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .dispatches = 31}, "launch", 0.75);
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

static void a_run_faster_than_memory_is_set_against_the_cache(void **state) {
    (void)state;
    assert_limit(&device, (ws_cost){200, .arithmetic = WS_PEAK_FP32}, "memory", 1);
    assert_limit(&device, (ws_cost){206, .arithmetic = WS_PEAK_FP32}, "cache", 0.103);
}

static void what_a_cache_serves_does_not_count_against_memory(void **state) {
    (void)state;
    ws_cost cost = {180, .arithmetic = WS_PEAK_FP32, .data_bytes = 1e9};
    assert_limit(&device, cost, "memory", 0.9);
    cost.reread_bytes = 140;
    assert_limit(&device, cost, "memory", 0.2);
    cost.data_bytes = 50e6;
    assert_limit(&device, cost, "cache", 0.09);
}

static void launches_and_transfers_that_a_run_beats_do_not_bind_it(void **state) {
    (void)state;
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .dispatches = 999}, "memory", 0.05);
    assert_limit(&device, (ws_cost){10, 1, WS_PEAK_FP32, .transferred = 999}, "memory", 0.05);
}

static void a_peak_that_was_passed_is_no_limit(void **state) {
    (void)state;
    const ws_cost costs[] = {{100, 10720, .arithmetic = WS_PEAK_FP32},
                             {2001, .arithmetic = WS_PEAK_FP32}};
    for (size_t i = 0; i < WS_COUNT(costs); i++) {
        const ws_limit limit = ws_binding_limit(&device, &costs[i], 2);
        assert_null(limit.name);
        assert_string_equal(limit.passed, i ? "cache" : "fp32");
    }
    const ws_cost tensor = {100, 10720, WS_PEAK_FP32, .tensor_operations = 10720};
    assert_null(ws_binding_limit(&device, &tensor, 2).name);
    assert_null(ws_binding_limit(&device, &tensor, 2).passed);
}

static void a_peak_is_the_best_that_was_seen(void **state) {
    (void)state;
    ws_peaks busy = {.rates = {[WS_PEAK_READ] = 90}, .yardstick_seconds = 2}, quiet = {0};
    const ws_measurement measured = {
        .items = 12, .seconds = 4, .least_seconds = 2, .yardstick_seconds = 1};
    for (ws_peak peak = 0; peak < WS_PEAK_COUNT; peak++)
        ws_peaks_enter(&quiet, peak, &measured);
    assert_true(ws_peaks_are_stale(&busy, 1));
    assert_false(ws_peaks_are_stale(&busy, 1.9));
    assert_false(ws_peaks_are_stale(&busy, 0));
    ws_peaks_raise(&busy, &quiet);
    assert_true(busy.rates[WS_PEAK_READ] == 90 && busy.rates[WS_PEAK_FP32] == 6);
    assert_false(ws_peaks_are_stale(&busy, 1));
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
        cmocka_unit_test(the_nearest_limit_binds),
        cmocka_unit_test(memory_is_the_best_of_three),
        cmocka_unit_test(a_run_faster_than_memory_is_set_against_the_cache),
        cmocka_unit_test(what_a_cache_serves_does_not_count_against_memory),
        cmocka_unit_test(launches_and_transfers_that_a_run_beats_do_not_bind_it),
        cmocka_unit_test(a_peak_that_was_passed_is_no_limit),
        cmocka_unit_test(a_peak_is_the_best_that_was_seen),
        cmocka_unit_test(what_is_unknown_is_no_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
