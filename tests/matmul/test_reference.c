// The verifier must be able to fail, with the whole product and with checksums alike.
#include "support/support.h"

#include "base/random.h"
#include "matmul/reference.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_wrong_element_anywhere_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
