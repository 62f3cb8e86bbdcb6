// With far more elements than pixels, a view must still show how far its method has come.
#include "support/screen.h"

#include "workloads/pi/workload.h"

enum { BARS, HISTORY, DENSITY = 3 }; // the sort's views, by their F-keys from 0

static const uint8_t *pixel_at(const screen *shown, int x, int y) {
    const ws_image *image = &shown->capture.image; // its rows run from the bottom up
    return image->pixels + 3 * ((size_t)(image->height - 1 - y) * (size_t)image->width + (size_t)x);
}

// How far the green differs between upright strips of `area`, each of which averages its noise out.
static int contrast_in(const screen *shown, ws_rect area) {
    enum { STRIP = 6 };
    int least = 255, most = 0;
    for (int left = (int)area.x + 4; left + STRIP + 4 < (int)ws_right(area); left += STRIP) {
        int sum = 0, count = 0;
        for (int y = (int)area.y; y < (int)ws_bottom(area); y++)
            for (int x = left; x < left + STRIP; x++, count++)
                sum += pixel_at(shown, x, y)[1];
        least = WS_MIN(least, sum / WS_MAX(count, 1));
        most = WS_MAX(most, sum / WS_MAX(count, 1));
    }
    return most - least;
}

static size_t count_bright(const screen *shown, ws_rect area) {
    size_t count = 0;
    for (int y = (int)area.y; y < (int)ws_bottom(area); y++)
        for (int x = (int)area.x; x < (int)ws_right(area); x++)
            count += pixel_at(shown, x, y)[1] > 170;
    return count;
}

static const ws_playback *playback_of(const screen *shown) {
    return &shown->session->running.report.playbacks[0];
}

// A thin band across a sort's plot: the middle of the keys' range, or the history's latest row.
static ws_rect band_of(const screen *shown, size_t view) {
    const ws_rect plot = shown->session->feedback.zoom_area;
    const ws_playback *playback = playback_of(shown);
    const float down = view == HISTORY ? ((float)playback->done + 0.5f) /
                                             (float)(playback->job->plan.step_count + 1)
                                       : 0.45f;
    return (ws_rect){plot.x, plot.y + down * plot.height - 2, plot.width, 4};
}

static void assert_legible(screen *shown) {
    resize_screen(shown, 800, 600, 1);
    assert_string_equal(find_illegible(shown).text, "");
    resize_screen(shown, 1280, 720, 1.5);
    assert_string_equal(find_illegible(shown).text, "");
    resize_screen(shown, 1280, 720, 1);
    assert_string_equal(find_illegible(shown).text, "");
}

static void no_sort_is_a_flat_field(void **state) {
    static const char *const methods[] = {"merge", "bitonic-fused", "radix", "buckets"};
    static const size_t views[] = {BARS, HISTORY, DENSITY};
    for (size_t m = 0; m < WS_COUNT(methods); m++) {
        screen *shown =
            open_screen(*state, "sort --method %s --size 2^17 --step 0 --no-baseline", methods[m]);
        for (size_t v = 0; v < WS_COUNT(views); v++) {
            press(shown, WS_DO_VIEW, (double)views[v]);
            for (size_t step = 0; step <= 6; step += 3) {
                press(shown, WS_DO_GO_TO_STEP, (double)step);
                const int contrast = contrast_in(shown, band_of(shown, views[v]));
                REQUIRE(contrast > 30, ws_format("%s, view %zu, step %zu: a contrast of %d",
                                                 methods[m], views[v], step, contrast)
                                           .text);
            }
        }
        close_screen(shown);
    }
}

static void radix_is_drawn_by_the_bits_that_are_sorted(void **state) {
    static const char *const keys[] = {"--type i32", "--type f64 --descending"};
    for (size_t i = 0; i < WS_COUNT(keys); i++) {
        screen *shown = open_screen(
            *state, "sort --method radix --size 2^17 --view density --step 0 --no-baseline %s",
            keys[i]);
        const char *bits = i ? "by bits 0–39" : "by bits 0–15";
        for (size_t step = 0; step < 24 && !find_text(shown, bits); step++)
            press(shown, WS_DO_STEP, 1);
        ASSERT_SHOWS(shown, bits);
        ASSERT_SHOWS(shown, "earlier byte, first bins");
        assert_legible(shown);
        press(shown, WS_DO_VIEW, BARS); // a ramp, which is low on the left and high on the right
        ws_rect right = band_of(shown, BARS);
        const ws_rect left = ws_cut_left(&right, right.width / 2);
        const ws_colour ground = shown->session->canvas.theme.ground;
        assert_true((float)count_colour(shown, left, ground) > 0.9f * left.width * left.height);
        assert_true((float)count_colour(shown, right, ground) < 0.2f * left.width * left.height);
        assert_legible(shown);
        press(shown, WS_DO_SEEK, 1);
        assert_null(find_text(shown, "sorted so far"));
        close_screen(shown);
    }
}

static void the_view_widens_with_the_runs_until_the_user_zooms(void **state) {
    screen *shown = open_screen(*state, "sort --method merge --size 2^17 --step 2 --no-baseline");
    ASSERT_SHOWS(shown, "the first 256 of 131,072 keys");
    assert_legible(shown);
    press(shown, WS_DO_GO_TO_STEP, 7);
    ASSERT_SHOWS(shown, "the first 4,096 of");
    ws_session_zoom(shown->session, -2);
    press(shown, WS_DO_GO_TO_STEP, 2);
    assert_null(find_text(shown, "the first"));
    assert_float_equal(shown->session->running.report.stages.zoom_count, 8192, 0);
    close_screen(shown);
    // A close-up would hide this input's shape.
    shown = open_screen(*state, "sort --pattern organ-pipe --size 2^17 --step 0 --no-baseline");
    assert_null(find_text(shown, "the first"));
    close_screen(shown);
}

static void the_darts_that_pour_are_the_latest_steps_own(void **state) {
    screen *shown = open_screen(*state, "pi --size 2^24 --lanes 64 --step 12 --no-baseline");
    ws_job *job = playback_of(shown)->job;
    const ws_darts *own = ws_darts_of(job);
    static uint32_t first[WS_BOARD_MARKS][4], poured[WS_PI_MOST_POURED][4];
    const size_t before = 64 * own->depth_after[10], count = own->poured_in[11];
    assert_true(count > 0 && before + count <= WS_BOARD_MARKS); // so both lists have them
    assert_true(ws_runner_read(&job->runner, WS_PI_MARKS, 0, sizeof first, first, NULL));
    assert_true(ws_runner_read(&job->runner, WS_PI_POURED, 0, sizeof poured, poured, NULL));
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(poured[i], first[before + i], 3 * sizeof **poured);

    const ws_rect hits = {120, 350, 200, 200};
    const double steps = (double)job->plan.step_count;
    press(shown, WS_DO_SEEK, (steps - 2.9) / steps);
    const size_t early = count_bright(shown, hits);
    press(shown, WS_DO_SEEK, (steps - 2.1) / steps);
    const size_t late = count_bright(shown, hits);
    REQUIRE(early > 200 && late > 5 * early / 4,
            ws_format("%zu bright pixels, then %zu", early, late).text);
    assert_legible(shown);
    close_screen(shown);
}

static void a_large_product_fills_beside_a_visible_a(void **state) {
    screen *shown = open_screen(*state, "matmul --method tuned --size 768 --step 3 --no-baseline");
    const ws_rect a = {140, 270, 330, 320}, c = {500, 270, 330, 320};
    size_t empty = SIZE_MAX;
    for (int quarter = 1; quarter <= 4; quarter++) {
        press(shown, WS_DO_SEEK, quarter / 4.0);
        const size_t now = count_colour(shown, c, shown->session->canvas.theme.ground);
        assert_true(now + 10000 < empty);
        empty = now;
    }
    assert_true(empty < 1000);
    assert_true(count_bright(shown, a) > 600);
    assert_legible(shown);
    close_screen(shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sort_is_a_flat_field),
        cmocka_unit_test(radix_is_drawn_by_the_bits_that_are_sorted),
        cmocka_unit_test(the_view_widens_with_the_runs_until_the_user_zooms),
        cmocka_unit_test(the_darts_that_pour_are_the_latest_steps_own),
        cmocka_unit_test(a_large_product_fills_beside_a_visible_a)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
