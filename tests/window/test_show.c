// What an audience sees: the picture, the tour, slides, --present and --kiosk.
#include "support/screen.h"

#include "io/pictures.h"

static const ws_colour red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};
static const ws_rect left = {0, 0, 400, 600}, right = {400, 0, 400, 600};

// Red on the left, and blue on the right.
static ws_label flag_file(void) {
    uint8_t pixels[32][32][3] = {0};
    for (size_t y = 0; y < 32; y++)
        for (size_t x = 0; x < 32; x++)
            pixels[y][x][x < 16 ? 0 : 2] = 255;
    ws_error error;
    const ws_label path = scratch_file("flag.png", "");
    MUST(ws_png_save(path.text, &(ws_image){32, 32, pixels[0][0]}, &error));
    return path;
}

static void assert_shows_flag(const screen *shown) {
    assert_true(count_colour(shown, left, red) > 50000 && count_colour(shown, right, blue) > 50000);
    assert_true(count_colour(shown, left, blue) + count_colour(shown, right, red) < 2000);
}

static void every_method_forms_a_dropped_picture(void **state) {
    screen *shown = open_screen(
        *state,
        "sort --view picture --size 4096 --paused --present --no-baseline --window 800x600");
    drop(shown, flag_file().text, NULL);
    for (int key = 3; key >= 0; key--) {
        press(shown, WS_DO_METHOD, key);
        press(shown, WS_DO_GO_TO_STEP, 0);
        assert_true(count_colour(shown, left, blue) > 10000);
        press(shown, WS_DO_SEEK, 1);
        assert_shows_flag(shown);
    }
    close_screen(shown);
}

static void presenting_leaves_the_stage_and_the_caption(void **state) {
    screen *shown = open_screen(*state, "sort --step 1 --present --no-baseline");
    assert_null(find_text(shown, "warpscope"));
    assert_null(find_text(shown, "steps in a row"));
    ASSERT_SHOWS(shown, "position");
    ASSERT_SHOWS(shown, "binary search");
    close_screen(shown);
}

static void a_scene_can_be_words_or_an_image(void **state) {
    flag_file();
    const ws_label scenes = scratch_file(
        "slides.txt",
        "--title “Grüße ⊕” --text --present --text '' --text two\n--image flag.png # A flag\n"
        "reduce --paused --theme light\n");
    screen *shown = open_screen(*state, "--scenes %s --no-baseline --window 800x600", scenes.text);
    ASSERT_SHOWS(shown, "Grüße ⊕");
    ASSERT_SHOWS(shown, "two");
    press(shown, WS_DO_METHOD, 1);
    press(shown, WS_DO_BESIDE, 0);
    ASSERT_SHOWS(shown, "--present");
    press(shown, WS_DO_STEP, 1); // as some clickers send
    ASSERT_SHOWS(shown, "A flag");
    assert_shows_flag(shown);
    press(shown, WS_DO_PAGE, 1);
    ASSERT_SHOWS(shown, "steps in a row");
    assert_int_equal(shown->session->wanted.theme, 1);
    press(shown, WS_DO_PAGE, -1);
    assert_int_equal(shown->session->wanted.theme, 0);
    close_screen(shown);
}

static void a_scene_stays_until_the_next_is_ready(void **state) {
    ws_error error;
    const ws_label scenes =
        scratch_file("two.txt", ws_format("--image %s\nscan\n", flag_file().text).text);
    screen *shown = open_screen(*state, "--scenes %s --no-baseline --window 800x600", scenes.text);
    ws_session_act(shown->session, (ws_action){WS_DO_PAGE, 1});
    shown->capture.gl->BindFramebuffer(GL_FRAMEBUFFER, shown->capture.picture.framebuffer);
    ws_session_draw(shown->session, false);
    MUST(ws_capture_read(&shown->capture, &error));
    assert_shows_flag(shown);
    look(shown);
    assert_int_equal(count_colour(shown, left, red), 0);
    close_screen(shown);
}

static void a_kiosk_left_alone_returns_to_its_tour(void **state) {
    ws_error error;
    const ws_label scenes = scratch_file("kiosk.txt", "reduce # First\nscan # Second\n");
    screen *shown =
        open_screen(*state, "--scenes %s --tour --no-baseline --window 400x300", scenes.text);
    ws_session *session = shown->session;
    shown->options.is_kiosk = true; // which the command line takes only for a real window
    press(shown, WS_DO_WORKLOAD, 0);
    MUST(ws_session_advance(session, 59, 0, &error));
    press(shown, WS_DO_RESEED, 0);
    MUST(ws_session_advance(session, 59, 0, &error));
    assert_false(session->wanted.tour.is_on);
    MUST(ws_session_advance(session, 2, 0, &error));
    look(shown);
    ASSERT_SHOWS(shown, "First");
    close_screen(shown);
}

static void the_tour_explains_itself_and_goes_deep(void **state) {
    ws_error error;
    screen *shown = open_screen(*state, "--tour --no-baseline --window 400x300");
    ws_session *session = shown->session;
    const ws_selection *running = &session->running.selection;
    assert_true(running->view->shows_picture);
    bool had_race = false, had_finding = false;
    double seconds = 0, workers_until = INFINITY;
    session->wanted.width = session->wanted.height = 0; // drawing would only take time
    while (session->wanted.tour.laps == 0 && seconds < 300) {
        MUST(ws_session_advance(session, 0.1, 0, &error) && ws_session_settle(session, &error));
        seconds += 0.1;
        const ws_trace *trace = session->running.report.playbacks[0].trace;
        workers_until = strcmp(running->view->name, "workers") == 0 ? seconds : workers_until;
        had_race |= running->rival != NULL;
        had_finding |= running->view == &ws_scope_view && trace && trace->findings.count > 0;
        assert_int_equal(session->wanted.tour.refusals_in_a_row, 0);
    }
    assert_true(workers_until < 20 && had_race && had_finding);
    assert_in_range((unsigned)seconds, 90, 150);
    press(shown, WS_DO_TOUCH, 0);
    assert_false(session->wanted.tour.is_on);
    close_screen(shown);
}

static void a_kernel_file_is_counted_and_set_against_one_worker(void **state) {
    const ws_label scenes =
        scratch_file("add.txt", "--kernel '" TESTS_FOLDER
                                "/../examples/lectures/add.cl' --view workers --step end\n");
    screen *shown = open_screen(*state, "--scenes %s", scenes.text);
    ASSERT_SHOWS(shown, "200 of 200 cells");
    ASSERT_SHOWS(shown, "4 of 200 cells");
    ASSERT_SHOWS(shown, "600"); // two reads and a write for each sum
    close_screen(shown);
}

static void a_racy_line_is_captioned_by_its_race(void **state) {
    const ws_label scenes =
        scratch_file("race.txt", "--kernel 'built-in tour/mirror.comp' --view scope\n");
    screen *shown = open_screen(*state, "--scenes %s --no-baseline", scenes.text);
    ASSERT_SHOWS(shown, "Line 17");
    assert_null(find_text(shown, "No bank is asked"));
    close_screen(shown);
}

int main(int argc, char **argv) {
    serve_if_worker(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_forms_a_dropped_picture),
        cmocka_unit_test(presenting_leaves_the_stage_and_the_caption),
        cmocka_unit_test(a_scene_can_be_words_or_an_image),
        cmocka_unit_test(a_scene_stays_until_the_next_is_ready),
        cmocka_unit_test(a_kiosk_left_alone_returns_to_its_tour),
        cmocka_unit_test(the_tour_explains_itself_and_goes_deep),
        cmocka_unit_test(a_kernel_file_is_counted_and_set_against_one_worker),
        cmocka_unit_test(a_racy_line_is_captioned_by_its_race)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
