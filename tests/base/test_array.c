// Conversions between element types, at the values where a double or an integer type runs out.
#include "support/support.h"

#include "base/array.h"

#include <math.h>

typedef union number {
    int8_t i8;
    int64_t i64;
    uint64_t u64;
    double f64;
} number;

static const ws_element i8 = {WS_SIGNED, 1}, i64 = {WS_SIGNED, 8}, u64 = {WS_UNSIGNED, 8},
                        f16 = {WS_FLOAT, 2}, f32 = {WS_FLOAT, 4}, f64 = {WS_FLOAT, 8};

enum { CHANGED, EXACT };

static void says_exactly_when_a_value_changes(void **state) {
    (void)state;
    const struct {
        ws_element from;
        number given;
        ws_element to;
        const char *stored;
        size_t outcome;
    } cases[] = {
        {i64, {.i64 = INT64_C(1) << 53}, f64, "9007199254740992.0", EXACT},
        {i64, {.i64 = (INT64_C(1) << 53) + 1}, f64, "9007199254740992.0", CHANGED},
        {i64, {.i64 = (INT64_C(1) << 53) + 1}, u64, "9007199254740993", EXACT},
        {i64, {.i64 = INT64_MAX}, f64, "9.223372036854776e+18", CHANGED},
        {i64, {.i64 = INT64_MIN}, i64, "-9223372036854775808", EXACT},
        {i64, {.i64 = INT64_MIN}, f32, "-9.223372036854776e+18", EXACT},
        {i64, {.i64 = INT64_MIN + 1}, f64, "-9.223372036854776e+18", CHANGED},
        {i64, {.i64 = INT64_MIN}, u64, "0", CHANGED},
        {i64, {.i64 = -129}, i8, "-128", CHANGED},
        {i8, {.i8 = -128}, i64, "-128", EXACT},
        {u64, {.u64 = UINT64_C(1) << 63}, i64, "9223372036854775807", CHANGED},
        {u64, {.u64 = UINT64_C(1) << 63}, f32, "9.223372036854776e+18", EXACT},
        {u64, {.u64 = UINT64_MAX}, u64, "18446744073709551615", EXACT},
        {u64, {.u64 = UINT64_MAX}, f64, "1.8446744073709552e+19", CHANGED},
        {u64, {.u64 = UINT64_MAX}, f16, "inf", CHANGED},
        // This lies just above the middle between two floats, and the nearest double lies on it.
        {u64, {.u64 = 0x1000001000000001}, f32, "1.1529216420458004e+18", CHANGED},
        {f64, {.f64 = 0x1p63}, i64, "9223372036854775807", CHANGED},
        {f64, {.f64 = 0x1p63}, u64, "9223372036854775808", EXACT},
        {f64, {.f64 = -0x1p63}, i64, "-9223372036854775808", EXACT},
        {f64, {.f64 = 0x1p64}, u64, "18446744073709551615", CHANGED},
        {f64, {.f64 = 0x1p64}, f32, "1.8446744073709552e+19", EXACT},
        {f64, {.f64 = -INFINITY}, i64, "-9223372036854775808", CHANGED},
        {f64, {.f64 = -1.75}, i64, "-2", CHANGED},
        {f64, {.f64 = 0.1}, f32, "0.10000000149011612", CHANGED},
        {f64, {.f64 = 0.0}, i64, "0", EXACT},
        {f64, {.f64 = -0.0}, i64, "0", CHANGED},
        {f64, {.f64 = -0.0}, f16, "-0.0", EXACT},
        {f64, {.f64 = NAN}, u64, "0", CHANGED},
        {f64, {.f64 = NAN}, f32, "nan", EXACT},
    };
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        number given = cases[i].given;
        const ws_array from = {cases[i].from, .rows = 1, .columns = 1, .data = &given};
        ws_array to;
        size_t inexact = 0;
        ws_error error;
        MUST(ws_array_convert(&from, cases[i].to, &to, &inexact, &error));
        assert_string_equal(ws_array_format(&to, 0).text, cases[i].stored);
        REQUIRE((inexact == 1) == (cases[i].outcome == EXACT), ws_format("case %zu", i).text);
        ws_array_free(&to);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(says_exactly_when_a_value_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
