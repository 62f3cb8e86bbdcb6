// No text is cut off, left out or drawn over other text, in any view and at the tightest sizes.
#include "support/screen.h"

#include <stdio.h>

static size_t flaws;

static void judge(const screen *shown) {
    const ws_label flaw = find_illegible(shown);
    if (!flaw.text[0])
        return;
    const ws_session *session = shown->session;
    const ws_selection *selection = &session->wanted.selection;
    print_error(
        "%s --method %s --race %s --view %s --step %zu --window %dx%d --scale %g, overlay %d: %s\n",
        selection->task.workload->name, selection->method->name,
        selection->rival ? selection->rival->name : "none", selection->view->name,
        session->running.report.playbacks[0].done, session->wanted.width, session->wanted.height,
        session->wanted.scale, (int)session->wanted.overlay, flaw.text);
    flaws++;
}

static void judge_at_every_size(screen *shown) {
    static const struct {
        int width, height;
        double scale;
    } sizes[] = {{1280, 720, 1}, {1280, 720, 1.5}, {800, 600, 1}};
    for (size_t i = 0; i < WS_COUNT(sizes); i++) {
        resize_screen(shown, sizes[i].width, sizes[i].height, sizes[i].scale);
        judge(shown);
    }
}

static void judge_every_view(screen *shown) {
    const ws_workload *workload = shown->session->wanted.selection.task.workload;
    for (size_t key = 0; key < WS_VIEW_KEYS; key++) {
        if (!ws_view_at(workload, key))
            continue;
        ws_session_act(shown->session, (ws_action){WS_DO_VIEW, (double)key});
        press(shown, WS_DO_SEEK, 0.6);
        shown->session->notice.message[0] = '\0';
        judge_at_every_size(shown);
    }
}

static void every_method_in_every_view(void **state) {
    flaws = 0;
    for (size_t w = 0; w < built_in_catalog()->shown_count; w++) {
        const ws_workload *workload = &built_in_catalog()->workloads[w];
        screen *shown = open_screen(*state, "%s --paused", workload->name);
        for (size_t key = 0; key < ws_workload_key_count(workload); key++) {
            press(shown, WS_DO_VIEW, 0);
            press(shown, WS_DO_METHOD, (double)key);
            judge_every_view(shown);
        }
        close_screen(shown);
    }
    assert_int_equal(flaws, 0);
}

static void races_and_overlays(void **state) {
    flaws = 0;
    for (size_t w = 0; w < built_in_catalog()->shown_count; w++) {
        screen *shown = open_screen(*state, "%s --paused", built_in_catalog()->workloads[w].name);
        press(shown, WS_DO_RACE, 0);
        judge_every_view(shown);
        press(shown, WS_DO_VIEW, 0);
        for (int overlay = WS_OVERLAY_HELP; overlay <= WS_OVERLAY_SETTINGS; overlay++) {
            press(shown, WS_DO_OVERLAY, overlay);
            judge_at_every_size(shown);
        }
        close_screen(shown);
    }
    assert_int_equal(flaws, 0);
}

static void the_scenes_of_the_tour(void **state) {
    flaws = 0;
    screen *shown = open_screen(*state, "--tour --no-baseline");
    for (size_t i = 0; i < shown->scenes.count; i++) {
        assert_int_equal(shown->session->wanted.tour.index, i);
        judge_at_every_size(shown);
        press(shown, WS_DO_PAGE, 1);
    }
    close_screen(shown);
    assert_int_equal(flaws, 0);
}

static void the_scenes_of_the_lectures(void **state) {
    static const char *const names[] = {
        "1-threads-and-grids",         "2-memory",
        "3-reduce-and-scan",           "4-sorting",
        "5-products-and-the-roofline", "6-monte-carlo-and-transfers"};
    flaws = 0;
    for (size_t lecture = 0; lecture < WS_COUNT(names); lecture++) {
        screen *shown =
            open_screen(*state,
                        "--scenes '" TESTS_FOLDER
                        "/../examples/lectures/%s.txt' --present --scale 1.4 --no-baseline",
                        names[lecture]);
        for (size_t i = 0; i < shown->scenes.count; i++) {
            assert_int_equal(shown->session->wanted.tour.index, i);
            assert_string_equal(shown->session->wanted.tour.refusal.text, "");
            judge(shown);
            press(shown, WS_DO_PAGE, 1);
        }
        close_screen(shown);
    }
    assert_int_equal(flaws, 0);
}

// A window manager need not keep to the least size that a window asks for.
static void draw_tiny(screen *shown) {
    static const int sizes[][2] = {{30, 30}, {1, 1}, {7, 5}, {2, 300}, {400, 2}, {100, 60}};
    for (size_t i = 0; i < WS_COUNT(sizes); i++) {
        resize_screen(shown, sizes[i][0], sizes[i][1], 1);
        assert_string_equal(shown->session->running.report.stages.failure.message, "");
    }
}

static void every_view_draws_in_a_tiny_window(void **state) {
    for (size_t w = 0; w < built_in_catalog()->shown_count; w++) {
        const ws_workload *workload = &built_in_catalog()->workloads[w];
        screen *shown = open_screen(*state, "%s --paused --no-baseline", workload->name);
        for (int races = 0; races < 2; races++) {
            for (size_t key = 0; key < WS_VIEW_KEYS; key++) {
                if (!ws_view_at(workload, key))
                    continue;
                press(shown, WS_DO_VIEW, (double)key);
                press(shown, WS_DO_SEEK, 0.6);
                draw_tiny(shown);
            }
            press(shown, WS_DO_VIEW, 0);
            press(shown, WS_DO_RACE, 0);
        }
        for (int overlay = WS_OVERLAY_HELP; w == 0 && overlay <= WS_OVERLAY_SETTINGS; overlay++) {
            press(shown, WS_DO_OVERLAY, overlay);
            draw_tiny(shown);
        }
        close_screen(shown);
    }
}

static void both_kinds_of_flaw_are_found(void **state) {
    screen *shown = open_screen(*state, "sort --paused --no-baseline");
    assert_string_equal(find_illegible(shown).text, "");
    shown->stage.texts[1].ink = shown->frame.texts[0].ink;
    assert_contains(find_illegible(shown).text, "overlaps");
    look(shown);
    ws_draw_text_in(&shown->session->canvas, (ws_rect){0, 0, 20, 20}, WS_LEFT, WS_BODY,
                    shown->session->canvas.theme.text, "far too long a text");
    assert_contains(find_illegible(shown).text, "cut off");
    close_screen(shown);
}

int main(int argc, char **argv) {
    serve_if_worker(argc, argv);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_view_draws_in_a_tiny_window),
                                       cmocka_unit_test(both_kinds_of_flaw_are_found),
                                       cmocka_unit_test(every_method_in_every_view),
                                       cmocka_unit_test(races_and_overlays),
                                       cmocka_unit_test(the_scenes_of_the_tour),
                                       cmocka_unit_test(the_scenes_of_the_lectures)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
