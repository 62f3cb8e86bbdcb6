// Sizes at which llvmpipe's silent budget of 65,535 loop iterations, and the 65,535 work groups of
// one axis, would show.
#include "support/sort_trial.h"

static void radix_with_its_longest_chunks(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    run_trial(sorter,
              (ws_call_trial){.count = 256 * 65535 + 257, .type = WS_KEY_U32, .end_bit = 24});
    assert_true(sorter->plan.passes[sorter->plan.pass_count - 1].groups[0] >
                65535); // the copy home
    ws_sorter_destroy(sorter);
}

static void radix_through_textures(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_SOFTWARE);
    run_trial(sorter, (ws_call_trial){WS_SORT_RADIX, WS_KEY_F64, 140001, .pairs = true,
                                      .segments = 300, .spare = 77, .seed = 1});
    assert_int_equal(sorter->plan.passes[3].textured, 1 << WS_KEYS_IN | 1 << WS_VALUES_IN);
    assert_int_equal(sorter->info.prefers_textures, sorter->info.software);
    ws_sorter_destroy(sorter);
}

static void every_method_past_the_loop_budget(void **state) {
    for (ws_sort_path path = WS_PATH_AUTO; path <= WS_PATH_CORE; path++) {
        ws_sorter *sorter = make_sorter(*state, path);
        for (ws_sort_method method = path ? WS_SORT_RADIX : WS_SORT_AUTO; method <= WS_SORT_RADIX;
             method++)
            run_trial(sorter,
                      (ws_call_trial){method, .count = 300007, .stride = WS_SORT_MAX_STRIDE});
        ws_sorter_destroy(sorter);
    }
}

static void the_longest_plans_fit(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    for (ws_sort_method method = WS_SORT_AUTO; method <= WS_SORT_BUCKETS; method++) {
        ws_plan plan = plan_sort(&sorter->device,
                                 (ws_sort_params){.count = WS_SORT_MAX_COUNT, .method = method});
        assert_in_range(plan.pass_count, 12, 512);
        ws_plan_free(&plan);
    }
    ws_sorter_destroy(sorter);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(radix_with_its_longest_chunks),
                                       cmocka_unit_test(radix_through_textures),
                                       cmocka_unit_test(every_method_past_the_loop_budget),
                                       cmocka_unit_test(the_longest_plans_fit)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
