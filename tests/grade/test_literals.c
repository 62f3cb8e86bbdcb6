// Which numbers a source suggests to the grader. None of this needs a device.
#include "support/support.h"

#include "grade/literals.h"

#define KERNEL "__kernel void k(__global float *a, int n) { const int x = get_local_id(0); "

// Gives the literals in their order, with a question mark after each that is compared.
static void assert_literals(const char *text, const char *expected) {
    const ws_literals found = ws_find_literals(text);
    ws_label list = {""};
    for (size_t i = 0; i < found.count; i++)
        ws_label_add_item(&list, " ", "%g%s", found.items[i].value,
                          found.items[i].is_compared ? "?" : "");
    assert_string_equal(list.text, expected);
}

static void constants_are_worked_out(void **state) {
    (void)state;
    assert_literals("#define NONE (-1000 + 1.0f)\n" KERNEL "a[7] = a[n] == NONE; }", "-999? 7");
    assert_literals(KERNEL "const int wide = 5 << 7; if (wide < n) return; }", "640?");
    assert_literals(KERNEL "switch (n) { case (int)0x10: return; } }", "16?");
    assert_literals(KERNEL "if (as_uint(*a) == 0xc479c000u) return; }", "3.29631e+09? -999?");
    assert_literals("#if 0\n5\n#endif\n// 6\n", "");
    assert_literals("#if (\n5", "");
}

static void a_comparison_is_followed_through_one_operation(void **state) {
    (void)state;
    assert_literals(KERNEL "if ((n + 15) / 16 == 40) return; }", "640? 40? 15 16");
    assert_literals(KERNEL "if (2 * n > 10 || n - 3 == 8) return; }", "5? 10? 11? 8? 2 -3");
    assert_literals(KERNEL "if (n % 64 == 37) return; }", "229? 37? 64");
    assert_literals("__attribute__((reqd_work_group_size(32, 8, 1))) " KERNEL
                    "int g = get_group_id(1); if (g == 9) return; }",
                    "72? 9? 32 8 1");
}

static void the_bounds_of_lanes_and_counters_are_no_sizes(void **state) {
    (void)state;
    assert_literals(KERNEL "for (int i = x; i < 9; i += 4) if (i + n < 50) return; }", "50? 9 4");
}

static void a_table_crowds_out_nothing_that_is_compared(void **state) {
    (void)state;
    ws_text text = {0};
    for (int i = 1; i <= 2 * WS_MOST_LITERALS; i++)
        ws_text_print(&text, "%d, ", i);
    ws_text_print(&text, KERNEL "if (n == 640) return; }");
    const ws_literals found = ws_find_literals(text.chars);
    ws_text_free(&text);
    assert_int_equal(found.count, WS_MOST_LITERALS);
    assert_true(found.items[0].value == 640 && found.items[0].is_compared);
}

static void a_float_that_becomes_an_integer_is_noticed(void **state) {
    (void)state;
    static const char *const rounding[] = {
        KERNEL "a[(int)(x * 1.0f)] = 0; }", KERNEL "float w = n; size_t at = x * w; }",
        KERNEL "a[convert_int_rtz(a[0])] = 0; }", "int at(float y, int n) { return y * n; }"};
    for (size_t i = 0; i < WS_COUNT(rounding); i++)
        REQUIRE(ws_find_literals(rounding[i]).rounds_floats, rounding[i]);
    assert_false(ws_find_literals(KERNEL
                                  "float sum = 0.5f * x; int y = (int)get_group_id(0), z = y;"
                                  "a[z] = sum; }")
                     .rounds_floats);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_worked_out),
        cmocka_unit_test(a_comparison_is_followed_through_one_operation),
        cmocka_unit_test(the_bounds_of_lanes_and_counters_are_no_sizes),
        cmocka_unit_test(a_table_crowds_out_nothing_that_is_compared),
        cmocka_unit_test(a_float_that_becomes_an_integer_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
