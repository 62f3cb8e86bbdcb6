#include "support/support.h"

#include "base/checked.h"
#include "base/core.h"

#include <string.h>

static void reads_every_spelling(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint64_t value;
    } cases[] = {{"0", 0},
                 {"1000000", 1000000},
                 {"1_000_000", 1000000},
                 {"1e8", 100000000},
                 {"2.5E+3", 2500},
                 {"2^24", 1 << 24},
                 {"1e13", 10000000000000},
                 {"18446744073709551615", UINT64_MAX}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        uint64_t value = 1;
        REQUIRE(ws_parse_count(cases[i].text, strlen(cases[i].text), &value), cases[i].text);
        assert_int_equal(value, cases[i].value);
    }
}

static void refuses_what_is_no_count(void **state) {
    (void)state;
    static const char *const cases[] = {
        "",     "-1", "1.5",  "1.000", "1.",   "1e",  "e3",   "2^",     "2^64",
        "1e20", "_1", "1__0", "1_",    "0x10", "12k", "1e-3", "1.25e1", "18446744073709551616"};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        uint64_t value = 0;
        REQUIRE(!ws_parse_count(cases[i], strlen(cases[i]), &value), cases[i]);
    }
}

static void writes_figures_with_units(void **state) {
    (void)state;
    assert_string_equal(ws_format_count(1000048).text, "1,000,048");
    assert_string_equal(ws_format_seconds(0.0009996).text, "1.00 ms");
    assert_string_equal(ws_format_seconds(125).text, "125 s");
    assert_string_equal(ws_format_bytes(128 << 20).text, "128 MiB");
    assert_string_equal(ws_format_rate(4.99e9, "keys").text, "4.99 G keys/s");
}

static void one_outlier_moves_no_summary(void **state) {
    (void)state;
    double samples[] = {11, 1000, 9, 10, 8};
    const ws_summary summary = ws_summarise(samples, WS_COUNT(samples));
    assert_float_equal(summary.median, 10, 0);
    assert_float_equal(summary.spread, 0.2, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_every_spelling),
                                       cmocka_unit_test(refuses_what_is_no_count),
                                       cmocka_unit_test(writes_figures_with_units),
                                       cmocka_unit_test(one_outlier_moves_no_summary)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
