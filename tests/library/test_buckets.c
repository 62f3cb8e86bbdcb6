// The bucket sort's rare ways: several slabs, atomics out of order, and a batch that is too large.
#include "support/sort_trial.h"

#include "support/es.h"

static const ws_call_trial variants[] = {
    {WS_SORT_BUCKETS, .type = WS_KEY_I32, .descending = true},
    {WS_SORT_BUCKETS, .type = WS_KEY_F32, .pairs = true, .spare = 700},
    {WS_SORT_BUCKETS, .type = WS_KEY_U32, .begin_bit = 3, .end_bit = 25},
};

static bool took_buckets(const ws_sorter *sorter) {
    bool has_finished = false;
    for (size_t i = 0; i < sorter->plan.pass_count; i++)
        has_finished |= sorter->plan.passes[i].role == WS_SHADER_BUCKET_FINISH;
    return has_finished;
}

static void try_variants(ws_sorter *sorter, size_t count) {
    for (size_t i = 0; i < WS_COUNT(variants); i++) {
        ws_call_trial trial = variants[i];
        trial.count = trial.seed = count;
        run_trial(sorter, trial);
        assert_true(took_buckets(sorter));
    }
}

static void around_the_ends_of_tiles_and_slabs(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    const size_t tile = (size_t)sorter->device.bucket_tile.group_size *
                        sorter->device.bucket_tile.items,
                 slab = ws_most_slab_keys(&sorter->device);
    const size_t counts[] = {2,        3,        31,       33,   tile - 1, tile,
                             tile + 1, slab / 8, slab / 4, slab, slab + 1, 3 * slab};
    for (size_t i = 0; i < WS_COUNT(counts); i++)
        try_variants(sorter, counts[i]);
    run_trial(sorter,
              (ws_call_trial){WS_SORT_BUCKETS, WS_KEY_F32, 5, .pairs = true, .spare = 2 * slab});
    ws_sorter_destroy(sorter);
}

static void as_an_argsort(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    sorter->device.buckets_min_count = 2;
    for (size_t spacing = 1; spacing <= 3; spacing += 2)
        run_trial(sorter, (ws_call_trial){
                              .type = WS_KEY_F32, 6001, WS_CALL_ARGSORT, .key_spacing = spacing});
    assert_true(took_buckets(sorter));
    ws_sorter_destroy(sorter);
}

// Teams that are wider than the hardware's take their turns at a counter in the wrong order.
static void with_atomics_out_of_order(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_CORE);
    sorter->device.lanes_in_step = sorter->device.bucket_tile.group_size / 2;
    try_variants(sorter, 5003);
    ws_sorter_destroy(sorter);
}

// With few buckets and little room to spare, some of these many slabs get a batch that is larger
// than a tile.
static void with_batches_that_do_not_fit(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_CORE);
    sorter->random = 1;
    sorter->device.most_buckets = 32;
    sorter->device.bucket_tile = (ws_tile_shape){32, 23, .rounds = 1};
    sorter->device.lanes_in_step = WS_MIN(sorter->device.lanes_in_step, 16);
    sorter->device.merge_tile = (ws_tile_shape){32, 1, .rounds = 1};
    sorter->device.stretch_tile.items = 0;
    try_variants(sorter, 300000);
    ws_sorter_destroy(sorter);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(around_the_ends_of_tiles_and_slabs),
                                       cmocka_unit_test(as_an_argsort),
                                       cmocka_unit_test(with_atomics_out_of_order),
                                       cmocka_unit_test(with_batches_that_do_not_fit)};
    const struct CMUnitTest on_es[] = {cmocka_unit_test(as_an_argsort)};
    const int failures = cmocka_run_group_tests(tests, open_machine, close_machine);
    return failures + RUN_ON_ES(on_es, open_least_es_machine);
}
