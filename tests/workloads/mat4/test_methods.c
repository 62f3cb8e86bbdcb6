#include "support/support.h"

#include "workloads/mat4/workload.h"

#include <math.h>

enum { COUNT = 1000 };

static ws_mat4 input[COUNT], expected[COUNT], actual[COUNT];

static void every_method_on_both_patterns(void **state) {
    static const unsigned counts[] = {1, 17, COUNT};
    for (size_t i = 0; i < 2 * WS_COUNT(counts); i++) {
        const ws_task task = task_of("mat4 --size %u --pattern %s --path %s", counts[i / 2],
                                     i % 2 ? "integers" : "markov", i == 2 ? "gpu" : "auto");
        ws_problem *problem = problem_of(*state, task);
        for (size_t m = 0; m < task.workload->method_count; m++)
            assert_method_correct(problem, task.workload->methods[m].name);
        ws_problem_destroy(problem);
    }
}

static void a_square_worked_by_hand(void **state) {
    (void)state;
    const ws_mat4 matrix = {{{1, 2, 0, 0}, {3, 4, 0, 0}, {0, 0, 0, 1}, {5, 0, 2, 0}}};
    const ws_mat4 square = {{{7, 10, 0, 0}, {15, 22, 0, 0}, {5, 0, 2, 0}, {5, 10, 0, 2}}};
    ws_mat4_power(&matrix, actual, 1, 1, WS_MAT4_INTEGERS);
    assert_memory_equal(actual, &square, sizeof square);
}

static void skipping_any_number_of_squarings_shows(void **state) {
    (void)state;
    ws_mat4_generate(input, COUNT, WS_MAT4_MARKOV, 0, 0);
    ws_mat4_power(input, expected, COUNT, 100, WS_MAT4_MARKOV);
    assert_int_equal(ws_mat4_compare(expected, expected, COUNT).finite, COUNT);
    for (uint32_t squarings = 0; squarings < 100; squarings++) {
        ws_mat4_power(input, actual, COUNT, squarings, WS_MAT4_MARKOV);
        assert_in_range(ws_mat4_compare(expected, actual, COUNT).matches, 0, COUNT * 3 / 4);
    }
}

static void infinities_match_but_are_not_finite(void **state) {
    (void)state;
    ws_mat4_generate(input, COUNT, WS_MAT4_INTEGERS, 0, 0);
    ws_mat4_power(input, expected, COUNT, WS_MAT4_SHORT_CHAIN, WS_MAT4_INTEGERS);
    assert_int_equal(ws_mat4_compare(expected, expected, COUNT).finite, COUNT);
    ws_mat4_power(input, expected, COUNT, 100, WS_MAT4_INTEGERS);
    ws_mat4_power(input, actual, COUNT, 50, WS_MAT4_INTEGERS);
    actual[7].at[1][2] = NAN;
    actual[9].at[0][0] = 1;
    const ws_mat4_tally tally = ws_mat4_compare(expected, actual, COUNT);
    assert_int_equal(tally.finite, 0);
    assert_int_equal(tally.matches, COUNT - 2);
    assert_int_equal(tally.first_mismatch, 7 * 16 + 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_method_on_both_patterns),
                                       cmocka_unit_test(a_square_worked_by_hand),
                                       cmocka_unit_test(skipping_any_number_of_squarings_shows),
                                       cmocka_unit_test(infinities_match_but_are_not_finite)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
