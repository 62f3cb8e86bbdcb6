// A sorter's scans, selections and reductions share one buffer of entries, and seldom clear it.
#include "support/sort_trial.h"

static const ws_call_trial calls[] = {{.type = WS_KEY_U32, 9001, WS_CALL_SCAN},
                                      {.type = WS_KEY_U32, 8000, WS_CALL_SELECT},
                                      {.type = WS_KEY_F32, 7001, WS_CALL_REDUCE},
                                      {.type = WS_KEY_F32, 6000, WS_CALL_REDUCE, .spare = 90000}};

static ws_sorter *sorter_with_entries(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_CORE);
    sorter->device.one_pass_max_count = 1 << 20;
    sorter->device.scan_tile = (ws_tile_shape){64, 8, .rounds = 1};
    return sorter;
}

// Every call has other numbers, so an entry of an earlier call would spoil its result.
static size_t passes_of(ws_sorter *sorter, ws_call_trial trial) {
    static uint64_t seed;
    trial.seed = seed += 37; // which keeps the offset, and so the shaders
    run_trial(sorter, trial);
    return sorter->plan.pass_count;
}

static void only_the_first_call_clears_them(void **state) {
    ws_sorter *sorter = sorter_with_entries(state);
    assert_int_equal(passes_of(sorter, calls[0]), 2);
    for (size_t i = 0; i < 2 * WS_COUNT(calls); i++) {
        assert_int_equal(passes_of(sorter, calls[i % WS_COUNT(calls)]), 1);
        passes_of(sorter, (ws_call_trial){WS_SORT_MERGE, .count = 500, .pairs = true});
    }
    assert_true(ws_sorter_trim(sorter, NULL));
    assert_int_equal(passes_of(sorter, calls[0]), 2);
    ws_sorter_destroy(sorter);
}

// The reduction clears only its one entry, so the scan's old ones would meet their epoch again.
static void they_are_cleared_again_when_the_epochs_run_out(void **state) {
    ws_sorter *sorter = sorter_with_entries(state);
    passes_of(sorter, calls[0]);
    passes_of(sorter, calls[0]);
    sorter->epoch = WS_LAST_EPOCH - 1;
    assert_int_equal(passes_of(sorter, calls[2]), 1);
    assert_int_equal(passes_of(sorter, calls[2]), 2);
    assert_int_equal(passes_of(sorter, calls[0]), 2);
    assert_int_equal(passes_of(sorter, calls[1]), 1);
    ws_sorter_destroy(sorter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_first_call_clears_them),
        cmocka_unit_test(they_are_cleared_again_when_the_epochs_run_out)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
