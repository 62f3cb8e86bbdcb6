// Seeded random sizes, tables and .npy files: whole they read back, and damaged they do no harm.
#include "support/support.h"

#include "base/core.h"
#include "base/random.h"
#include "fuzz/properties.h"
#include "io/arrays.h"
#include "io/reading.h"
#include "options/options.h"

#include <inttypes.h>
#include <string.h>

enum { TRIALS = 2000, MUTATIONS = 8 };

#define PICK(random, choices) (choices)[ws_random_below(random, WS_COUNT(choices))]

static void assert_survives_damage(const char *(*check)(const char *, size_t), ws_text *bytes,
                                   size_t skipped, uint64_t *random) {
    static const char telling[] = "0123456789,;.\t \"\n\r#-e^x_()'";
    ws_text_append(bytes, "?", 1); // chooses the options
    for (int i = 0; i < MUTATIONS; i++) {
        const uint32_t length = (uint32_t)(bytes->length - skipped);
        char *damaged = bytes->chars + skipped;
        damaged[ws_random_below(random, length)] =
            (char)(i % 4 ? (uint64_t)PICK(random, telling) : ws_random_next(random));
        const char *fault = check(damaged, i % 3 ? length : ws_random_below(random, length));
        REQUIRE(!fault, ws_format("%s: %s", fault, damaged).text);
    }
    ws_text_free(bytes);
}

static void sizes_read_back(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const uint64_t count = ws_random_next(&random) >> ws_random_below(&random, 64);
        const uint32_t low = ws_random_below(&random, 30),
                       high = low + ws_random_below(&random, 33);
        ws_label grouped = ws_format_count(count);
        for (char *comma = strchr(grouped.text, ','); comma; comma = strchr(comma, ','))
            *comma = '_';
        ws_text text = {0};
        ws_text_print(&text, "2^%u..2^%u, %ux%ue3X7,%s", low, high, low + 1, high + 1,
                      grouped.text);
        ws_sweep sweep = {0};
        ws_error error;
        MUST(ws_parse_sweep(text.chars, &sweep, &error));
        for (uint32_t i = low; i <= high; i++)
            assert_int_equal(sweep.items[i - low].count, UINT64_C(1) << i);
        assert_int_equal(sweep.items[high - low + 1].shape[1], UINT64_C(1000) * (high + 1));
        const bool is_repeat = count >> low && count >> high <= 1 && !(count & (count - 1));
        assert_int_equal(sweep.count, high - low + (is_repeat ? 2 : 3));
        REQUIRE(is_repeat || sweep.items[sweep.count - 1].count == count, text.chars);
        assert_survives_damage(check_size, &text, 0, &random);
    }
}

static ws_array random_matrix(ws_element element, uint64_t *random) {
    ws_array array = {element, true, 2 + ws_random_below(random, 5), 3 + ws_random_below(random, 4),
                      .data = NULL};
    REQUIRE(ws_array_allocate(&array, NULL), "out of memory");
    for (size_t i = 0; i < ws_array_count(&array) * element.size; i++)
        ((unsigned char *)array.data)[i] = (unsigned char)ws_random_next(random);
    return array;
}

static void assert_reads_as(ws_text *bytes, const ws_array *expected) {
    ws_input input = {0};
    ws_error error;
    const ws_reading reading = {.mark = WS_MARK_UNKNOWN, .most = 100};
    REQUIRE(ws_input_parse(bytes, &reading, &input, &error),
            ws_format("%s\n%s", error.message, bytes->chars).text);
    REQUIRE(have_same_values(&input.array, expected), bytes->chars);
    ws_array_free(&input.array);
}

static const ws_element elements[] = {{WS_SIGNED, 1},   {WS_SIGNED, 2},   {WS_SIGNED, 4},
                                      {WS_SIGNED, 8},   {WS_UNSIGNED, 1}, {WS_UNSIGNED, 2},
                                      {WS_UNSIGNED, 4}, {WS_UNSIGNED, 8}, {WS_FLOAT, 2},
                                      {WS_FLOAT, 4},    {WS_FLOAT, 8}};

typedef struct style {
    const char *separator, *line_end, *quote;
    bool decimal_commas;
} style;

static void write_row(ws_text *text, const ws_array *array, size_t row, style how) {
    for (size_t column = 0; column < array->columns; column++) {
        const ws_exact_value value = ws_array_get(array, row * array->columns + column);
        ws_label cell =
            array->element.kind == WS_FLOAT
                ? ws_format("%.17e", value.nearest)
                : ws_format("%s%" PRIu64, value.nearest < 0 ? "-" : "", value.magnitude);
        char *point = strchr(cell.text, '.');
        if (point && how.decimal_commas)
            *point = ',';
        ws_text_print(text, "%s%s%s%s", column ? how.separator : "", how.quote, cell.text,
                      how.quote);
    }
    ws_text_print(text, "%s", how.line_end);
}

static void tables_read_back_in_any_style(void **state) {
    (void)state;
    static const char *const separators[] = {",", ", ", ";", "\t", " ", "   "};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " \n"};
    static const char *const titles[] = {"", "\ufeff", "% Results\n", "Made on day 3\n\n\n",
                                         "# 1,2\n"};
    static const char *const between[] = {"", "", "", "\n", "# a \"remark\n"};
    uint64_t random = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        ws_array array = random_matrix(PICK(&random, elements), &random);
        style how = {PICK(&random, separators), PICK(&random, line_ends),
                     ws_random_below(&random, 3) ? "" : "\"", ws_random_below(&random, 2)};
        how.decimal_commas &= *how.separator != ',' || *how.quote;
        ws_text text = {0};
        ws_text_print(&text, "%s", trial % 2 ? PICK(&random, titles) : "");
        if (*how.separator == ' ' && array.columns == 4 && strstr(text.chars, "day"))
            text.length = 0; // four words with a number could be a row
        for (size_t column = 0; trial % 3 == 0 && column < array.columns; column++)
            ws_text_print(&text, "x%zu%s", column,
                          column + 1 < array.columns ? how.separator : how.line_end);
        for (size_t row = 0; row < array.rows; row++) {
            write_row(&text, &array, row, how);
            ws_text_print(&text, "%s", PICK(&random, between));
        }
        assert_reads_as(&text, &array);
        assert_survives_damage(check_text, &text, 0, &random);
        ws_array_free(&array);
    }
}

static void npy_files_read_back(void **state) {
    (void)state;
    uint64_t random = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        ws_array array = random_matrix(PICK(&random, elements), &random);
        ws_text bytes = {0};
        FILE *stream = open_memstream(&bytes.chars, &bytes.length);
        ws_npy_write(&array, stream);
        fclose(stream);
        assert_reads_as(&bytes, &array);
        ws_array cut;
        const size_t length = ws_random_below(&random, (uint32_t)bytes.length);
        assert_false(ws_npy_parse(bytes.chars, length, &(ws_reading){.most = 100}, &cut, NULL));
        assert_survives_damage(check_npy, &bytes, strlen("\x93NUMPY"), &random);
        ws_array_free(&array);
    }
}

static void npy_records_read_back(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t size;
    } others[] = {
        {"", 0},
        {"('', '|V3'), ", 3},
        {"(\"it's\", '<U2', (2L, 2L)),", 32},
        {"(('a title', u'\\u20ac\\xe9'), [('b', '>i2'), ('c', [('d', '|b1')], (3,))]), ", 5},
        {"('x', '<M8[ns]', (2,)), ", 16}};
    static const char zeros[32];
    uint64_t random = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        ws_array array = random_matrix(PICK(&random, elements), &random);
        const size_t before = ws_random_below(&random, WS_COUNT(others)),
                     after = ws_random_below(&random, WS_COUNT(others)), size = array.element.size;
        const ws_label header = ws_format(
            "{'shape': (%zu, %zu), 'descr': [%s('b', '<%c%zu'), %s], 'fortran_order': False}",
            array.rows, array.columns, others[before].text, (char)array.element.kind, size,
            others[after].text);
        ws_text bytes = {0};
        ws_text_print(&bytes, "\x93NUMPY%c%c%c%c%s", 1, 0, (int)strlen(header.text), 0,
                      header.text);
        for (size_t i = 0; i < ws_array_count(&array); i++) {
            ws_text_append(&bytes, zeros, others[before].size);
            ws_text_append(&bytes, (const char *)array.data + i * size, size);
            ws_text_append(&bytes, zeros, others[after].size);
        }
        ws_array field;
        ws_error error;
        const ws_reading reading = {.column = "b", .most = 100};
        MUST(ws_npy_parse(bytes.chars, bytes.length, &reading, &field, &error));
        REQUIRE(have_same_values(&field, &array), header.text);
        ws_array_free(&field);
        assert_survives_damage(check_npy, &bytes, strlen("\x93NUMPY"), &random);
        ws_array_free(&array);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_read_back), cmocka_unit_test(tables_read_back_in_any_style),
        cmocka_unit_test(npy_files_read_back), cmocka_unit_test(npy_records_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
