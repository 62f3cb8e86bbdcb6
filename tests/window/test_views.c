// What each view's picture must contain.
#include "support/screen.h"

#include <stdio.h>
#include <string.h>

typedef struct number {
    ws_point at;
    double value;
} number;

static int by_row_then_column(const void *first, const void *second) {
    const ws_point a = ((const number *)first)->at, b = ((const number *)second)->at;
    return fabsf(a.y - b.y) > 3 ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static int by_column(const void *first, const void *second) {
    const ws_point a = ((const number *)first)->at, b = ((const number *)second)->at;
    return (a.x > b.x) - (a.x < b.x);
}

// The stage's texts within `area` that are plain numbers, in reading order.
static size_t read_numbers(const screen *shown, ws_rect area, number numbers[256]) {
    size_t count = 0;
    for (size_t i = 0; i < shown->stage.count && count < 256; i++) {
        const drawn_text *drawn = &shown->stage.texts[i];
        char *end = NULL;
        const double value = strtod(drawn->text.text, &end);
        if (!*end && ws_contains(area, ws_centre(drawn->ink)))
            numbers[count++] = (number){ws_centre(drawn->ink), value};
    }
    qsort(numbers, count, sizeof *numbers, by_row_then_column);
    return count;
}

// The stage without its legend.
static ws_rect drawing_of(const screen *shown) {
    ws_rect area = ws_lay_out(shown->session->canvas.bounds, 1, false).picture;
    ws_cut_bottom(&area, 32);
    return area;
}

static const ws_theme *theme_of(const screen *shown) {
    return &shown->session->canvas.theme;
}

static screen *open_at_end(void **state, const char *line) {
    return open_screen(*state, "%s --step end --no-baseline", line);
}

static void each_view_says_what_is_particular_to_it(void **state) {
    static const struct {
        const char *line, *texts[3];
    } views[] = {
        {"sort --view history --method merge", {"pass", "after this pass"}},
        {"sort --view density --type u32", {"4e9", "position"}},
        {"sort --method radix --step 2", {"keys with each digit", "where each bin starts"}},
        {"matmul --view traffic --method naive", {"128×", "64×", "0.250 FLOP/B"}},
        {"matmul --view cube --size 8x12x20", {"i: 8", "k: 12", "j: 20"}},
        {"matmul --view error --pattern integers", {"the largest error is 0%"}},
        {"mat4 --view rounds", {"million matrices per second", "match"}},
        {"mat4 --view transfers --size 16", {"upload", "GB/s", "1 KiB each way"}},
        {"mat4 --view transfers --method mapped", {"nothing is copied"}},
        {"pi --view board --size 4096", {"4,096", "95% interval"}},
        {"pi --view convergence", {"distance from Pi", "1/√N"}},
        {"pi --view lanes --size 4096 --lanes 64", {"64 lanes", "hits in a lane's 64 darts"}},
        {"pi --view generator --rng kiss", {"kiss", "for comparison"}},
        {"pi --view scaling", {"Amdahl's law: ", "2^10"}},
        {"reduce --view tree --pattern ones --size 27", {"27", "stride 16"}},
        {"scan --view history --pattern ones --size 27", {"27", "after this step"}},
        {"transpose --size 5x7 --step end", {"34", "5 × 7"}},
        {"transpose --method tiled", {"32-way conflict", "4 sectors"}},
        {"transpose --method naive --view scope", {"32 sectors", "naive.cl"}},
        {"reduce --view roofline --beside h100", {"Measured here", "H100"}}};
    for (size_t i = 0; i < WS_COUNT(views); i++) {
        screen *shown = open_screen(*state, "%s --no-baseline%s", views[i].line,
                                    strstr(views[i].line, "--step") ? "" : " --step end");
        for (size_t t = 0; t < 3 && views[i].texts[t]; t++)
            REQUIRE(find_text(shown, views[i].texts[t]),
                    ws_format("%s lacks '%s'", views[i].line, views[i].texts[t]).text);
        close_screen(shown);
    }
}

static size_t count_differences(const screen *shown, const uint8_t *other) {
    const ws_image *image = &shown->capture.image;
    const ws_rect area = drawing_of(shown);
    size_t count = 0;
    for (size_t y = (size_t)area.y; y < (size_t)ws_bottom(area); y++)
        for (size_t x = (size_t)area.x; x < (size_t)ws_right(area); x++) {
            const size_t at = 3 * (((size_t)image->height - 1 - y) * (size_t)image->width + x);
            count +=
                abs(image->pixels[at] - other[at]) + abs(image->pixels[at + 1] - other[at + 1]) >
                60;
        }
    return count;
}

// At the end the data are the same, so what differs there is the drawing of the method.
static void the_first_four_methods_look_different(void **state) {
    static const struct {
        const char *workload, *marks[4];
    } cases[] = {{"sort", {"one key's probes", "swapped", "one invocation's stretch", "the path"}},
                 {"matmul", {"Nothing is kept", "Two local arrays", "Sized by the host", "texel"}},
                 {"mat4", {"a copy", "one buffer", "one address for both", "in place"}},
                 {"pi", {"2^-24", "2^-32", "2^-15", "2^-31"}}};
    static uint8_t pictures[4][1280 * 720 * 3];
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        screen *shown = open_at_end(state, cases[i].workload);
        for (size_t key = 0; key < 4; key++) {
            press(shown, WS_DO_METHOD, (double)key);
            ASSERT_SHOWS(shown, cases[i].marks[key]);
            memcpy(pictures[key], shown->capture.image.pixels, sizeof pictures[key]);
            for (size_t earlier = 0; earlier < key; earlier++)
                REQUIRE(
                    count_differences(shown, pictures[earlier]) > 1500,
                    ws_format("%s: F%zu looks like F%zu", cases[i].workload, key + 1, earlier + 1)
                        .text);
        }
        close_screen(shown);
    }
}

static void segments_have_borders_where_there_is_room(void **state) {
    static const struct {
        const char *segments, *legend;
        bool has_borders;
    } cases[] = {{"1", "position", false}, {"2", "2 segments", true}, {"300", "zoom in", false}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        screen *shown = open_at_end(
            state,
            ws_format("sort --view density --size 600 --segments %s", cases[i].segments).text);
        ASSERT_SHOWS(shown, cases[i].legend);
        assert_null(find_text(shown, "1 segments"));
        const ws_rect title = find_text(shown, "position")->ink; // under the middle of the axis
        const ws_rect middle = {title.x + title.width / 2 - 3, 200, 6, 300};
        const size_t lit = count_colour(shown, middle, shown->session->canvas.theme.text);
        assert_int_equal(lit >= 300, cases[i].has_borders);
        close_screen(shown);
    }
    screen *uneven =
        open_at_end(state, "sort --view density --size 600 --segments 300 --lengths power-law");
    ASSERT_SHOWS(uneven, "zoom in");
    const ws_rect across = {100, 300, 800, 1};
    assert_in_range(count_colour(uneven, across, uneven->session->canvas.theme.text), 2, 30);
    close_screen(uneven);
}

static void a_whole_network_ends_with_its_keys_in_order(void **state) {
    number numbers[256];
    screen *shown = open_at_end(state, "sort --method bitonic --size 32 --view network");
    assert_int_equal(read_numbers(shown, drawing_of(shown), numbers), 64);
    double sums[2] = {0};
    for (size_t i = 0; i < 64; i++) { // each wire has its first key, and then its last
        sums[i % 2] += numbers[i].value;
        assert_true(i < 2 || i % 2 == 0 || numbers[i].value >= numbers[i - 2].value);
    }
    assert_float_equal(sums[0], sums[1], 0);
    close_screen(shown);
}

static void the_path_runs_between_two_sorted_runs(void **state) {
    number numbers[256];
    screen *shown = open_screen(
        *state, "sort --method batched --size 32 --stride 8 --view path --step 5 --no-baseline");
    assert_int_equal(read_numbers(shown, drawing_of(shown), numbers), 32);
    for (size_t i = 1; i < 32; i++) // the top run, and then the one down the side
        assert_true(i == 16 || numbers[i].value >= numbers[i - 1].value);
    // The stretches take turns in two colours, and together cross the grid both ways.
    const float crossing = numbers[15].at.x - numbers[0].at.x + numbers[31].at.y - numbers[16].at.y;
    const ws_rect grid = {numbers[16].at.x + 16, numbers[0].at.y + 12, 600,
                          numbers[31].at.y - numbers[0].at.y};
    assert_true((float)count_colour(shown, grid, theme_of(shown)->accent) > crossing / 2);
    assert_true((float)count_colour(shown, grid, theme_of(shown)->text) > crossing / 2);
    close_screen(shown);
}

static void the_cells_of_a_small_product_multiply_out(void **state) {
    number numbers[256];
    screen *shown = open_at_end(state, "matmul --size 8");
    assert_int_equal(read_numbers(shown, drawing_of(shown), numbers), 3 * 64);
    const number *b = numbers, *a_and_c = numbers + 64; // B is above C, and A beside it
    for (size_t cell = 0; cell < 64; cell++) {
        double sum = 0;
        for (size_t k = 0; k < 8; k++)
            sum += a_and_c[cell / 8 * 16 + k].value * b[k * 8 + cell % 8].value;
        assert_true(sum > 0);
        assert_float_equal(a_and_c[cell / 8 * 16 + 8 + cell % 8].value, sum, 0);
    }
    close_screen(shown);
}

static void bars_carry_a_users_own_values(void **state) {
    number numbers[256];
    ws_label path = scratch_file("prices.csv", "19.5\n3.25\n120\n7\n");
    screen *shown = open_at_end(state, "sort");
    drop(shown, path.text, NULL);
    press(shown, WS_DO_SEEK, 1);
    ws_rect plot = shown->session->feedback.zoom_area;
    assert_int_equal(read_numbers(shown, plot, numbers), 4);
    qsort(numbers, 4, sizeof *numbers, by_column);
    static const double sorted[] = {3.25, 7, 19.5, 120};
    for (size_t i = 0; i < 4; i++)
        assert_float_equal(numbers[i].value, sorted[i], 0);
    close_screen(shown);
}

static void only_an_exact_type_has_no_wrong_dart_in_the_lens(void **state) {
    screen *shown = open_at_end(state, "pi --method int32");
    const drawn_text *caption = find_text(shown, "grid 2^-15");
    REQUIRE(caption, "the lens has no caption");
    const ws_rect lens = {caption->ink.x + 8, caption->ink.y - 300, 300, 260};
    assert_true(count_colour(shown, lens, theme_of(shown)->text) > 2000);
    press(shown, WS_DO_METHOD, 1);
    assert_int_equal(count_colour(shown, lens, theme_of(shown)->text), 0);
    close_screen(shown);
}

static void a_race_shares_its_axis(void **state) {
    screen *shown = open_at_end(
        state, "mat4 --view transfers --method copy --race copy/squarings:1 --size 4096");
    number left[256], right[256];
    const size_t count = read_numbers(shown, (ws_rect){0, 0, 640, 720}, left);
    assert_true(count >= 3);
    assert_int_equal(read_numbers(shown, (ws_rect){640, 0, 640, 720}, right), count);
    assert_float_equal(left[count - 1].value, right[count - 1].value, 0);
    ASSERT_SHOWS(shown, "squarings 1");
    close_screen(shown);
}

// A network of 16 keys has 10 passes, and each reads every key once.
static void a_toy_leads_with_counts_and_gives_speed_at_a_large_size(void **state) {
    screen *shown = open_screen(*state, "sort --method bitonic --size 16 --step end");
    ASSERT_SHOWS(shown, "steps in a row");
    ASSERT_SHOWS(shown, "160");
    ASSERT_SHOWS(shown, "time at this size");
    const ws_size_times *largest = &shown->session->running.report.facts.largest;
    assert_true(largest->size.count > 16 && largest->own.verdict.correct);
    ASSERT_SHOWS(shown, ws_format("at %s", ws_size_label(largest->size).text).text);
    press(shown, WS_DO_OVERLAY, WS_OVERLAY_RATES);
    assert_true(shown->session->running.results.record_count >=
                6); // the host's and its own, at three sizes
    close_screen(shown);
}

static void a_toy_race_sets_steps_against_work(void **state) {
    screen *shown = open_at_end(state, "scan --method hillis-steele --race blelloch");
    const ws_playback *both = shown->session->running.report.playbacks;
    assert_true(both[0].trace->totals.span < both[1].trace->totals.span);
    for (size_t side = 0; side < 2; side++)
        ASSERT_SHOWS(shown, ws_format_count(both[side].trace->totals.busy_steps).text);
    close_screen(shown);
}

static void a_slice_of_a_pass_is_marked_as_a_share(void **state) {
    screen *shown = open_screen(*state, "matmul --step 1 --no-baseline");
    ASSERT_SHOWS(shown, "≈25% of the run");
    close_screen(shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_says_what_is_particular_to_it),
        cmocka_unit_test(the_first_four_methods_look_different),
        cmocka_unit_test(segments_have_borders_where_there_is_room),
        cmocka_unit_test(a_whole_network_ends_with_its_keys_in_order),
        cmocka_unit_test(the_path_runs_between_two_sorted_runs),
        cmocka_unit_test(the_cells_of_a_small_product_multiply_out),
        cmocka_unit_test(bars_carry_a_users_own_values),
        cmocka_unit_test(only_an_exact_type_has_no_wrong_dart_in_the_lens),
        cmocka_unit_test(a_race_shares_its_axis),
        cmocka_unit_test(a_toy_leads_with_counts_and_gives_speed_at_a_large_size),
        cmocka_unit_test(a_toy_race_sets_steps_against_work),
        cmocka_unit_test(a_slice_of_a_pass_is_marked_as_a_share)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
