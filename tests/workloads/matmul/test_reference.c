// The verifier must be able to fail, with the whole product and with checksums alike.
#include "support/support.h"

#include "base/random.h"
#include "workloads/matmul/reference.h"

#include <math.h>

enum { M = 70, K = 300, N = 150 };

static float a[M][K], b[K][N], c[M][N];

static void multiply(bool integers) {
    uint64_t random = 1;
    for (size_t i = 0; i < K; i++) {
        for (size_t row = 0; row < M; row++)
            a[row][i] = integers ? (float)ws_random_below(&random, 50)
                                 : (float)ws_random_below(&random, 100) / 5 - 10;
        for (size_t column = 0; column < N; column++) // some columns are far smaller than others
            b[i][column] = integers ? (float)ws_random_below(&random, 50)
                                    : ((float)ws_random_below(&random, 100) / 5 - 10) *
                                          (column % 7 ? 1 : 1e-6f);
    }
    for (size_t element = 0; element < (size_t)M * N; element++) {
        float sum = 0;
        for (size_t i = 0; i < K; i++)
            sum += a[element / N][i] * b[i][element % N];
        c[element / N][element % N] = sum;
    }
}

static ws_verdict judge_with(const ws_matmul_reference *reference, size_t row, size_t column,
                             float value) {
    ws_matmul_errors errors;
    const float right = c[row][column];
    c[row][column] = value;
    const ws_verdict verdict = ws_matmul_reference_compare(reference, &c[0][0], &errors);
    c[row][column] = right;
    return verdict;
}

static void one_wrong_element_anywhere_fails(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        const bool integers = variant % 2;
        ws_matmul_reference reference;
        multiply(integers);
        assert_true(ws_matmul_reference_create(
            &reference, (ws_operands){M, K, N, &a[0][0], &b[0][0]}, variant / 2, NULL));
        assert_contains(judge_with(&reference, 0, 0, c[0][0]).message.text, "10500/10500 correct");
        for (size_t column = 0; column < N; column++) {
            const size_t row = (column * 11 + 1) % M;
            const float slip = integers || column % 7 ? 1 : 1e-6f;
            assert_false(judge_with(&reference, row, column, c[row][column] + slip).correct);
        }
        assert_false(judge_with(&reference, 3, 3, INFINITY).correct);
        const ws_verdict unwritten = judge_with(&reference, M - 1, N - 1, NAN);
        assert_false(unwritten.correct);
        assert_contains(unwritten.message.text,
                        "10499/10500 correct; C[69][149] is nan, expected ");
        ws_matmul_reference_destroy(&reference);
    }
}

static void errors_do_not_cancel_in_a_checksum(void **state) {
    (void)state;
    for (int integers = 0; integers < 2; integers++) {
        ws_matmul_reference reference;
        multiply(integers);
        assert_true(ws_matmul_reference_create(
            &reference, (ws_operands){M, K, N, &a[0][0], &b[0][0]}, true, NULL));
        size_t missed = 0;
        for (size_t column = 1; column < 64; column++) {
            const float right = c[1][0];
            for (int sign = -1; sign <= 1; sign += 2) {
                c[1][0] = right + (float)sign * (integers ? 1.0f : 1e-4f);
                const float slip = integers ? 1.0f : column % 7 ? 100.0f : 1e-4f;
                missed += judge_with(&reference, 1, column, c[1][column] + slip).correct;
            }
            c[1][0] = right;
        }
        // The weights are random, so a pair of errors may cancel once in thousands of runs.
        assert_in_range(missed, 0, 2);
        ws_matmul_reference_destroy(&reference);
    }
}

static void a_tiny_element_among_large_ones_is_judged_by_itself(void **state) {
    (void)state;
    for (size_t i = 0; i < K; i++) {
        for (size_t row = 0; row < M; row++)
            a[row][i] = i == row ? 0.3f : 0;
        for (size_t column = 0; column < N; column++)
            b[i][column] = i == column ? 0.7f : 1e-12f;
    }
    for (size_t element = 0; element < (size_t)M * N; element++)
        c[element / N][element % N] = 0.3f * b[element / N][element % N];
    ws_matmul_reference reference;
    assert_true(ws_matmul_reference_create(&reference, (ws_operands){M, K, N, &a[0][0], &b[0][0]},
                                           true, NULL));
    assert_true(judge_with(&reference, 1, 2, c[1][2]).correct);
    assert_false(judge_with(&reference, 1, 2, -1000 * c[1][2]).correct);
    ws_matmul_reference_destroy(&reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_element_anywhere_fails),
        cmocka_unit_test(errors_do_not_cancel_in_a_checksum),
        cmocka_unit_test(a_tiny_element_among_large_ones_is_judged_by_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
