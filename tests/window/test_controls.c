// The settings, races, dropped files and scenes, through the actions that keys and clicks make.
#include "support/screen.h"

#include <string.h>

static void go_to_setting(screen *shown, const char *name) {
    if (shown->session->wanted.overlay != WS_OVERLAY_SETTINGS)
        press(shown, WS_DO_OVERLAY, WS_OVERLAY_SETTINGS);
    for (size_t presses = 0;; presses++) {
        const ws_settings settings = ws_session_settings(shown->session);
        if (strcmp(settings.rows[settings.row].name, name) == 0)
            return;
        REQUIRE(presses < settings.count, ws_format("there is no setting %s", name).text);
        ws_session_act(shown->session, (ws_action){WS_DO_RESIZE, -1});
    }
}

static void type_setting(screen *shown, const char *name, const char *text) {
    go_to_setting(shown, name);
    for (; *text; text++)
        ws_session_act(shown->session, (ws_action){WS_DO_TYPE, *text});
    press(shown, WS_DO_TYPE, '\n');
}

static const ws_job *job_of(const screen *shown, size_t side) {
    const ws_playback *playback = &shown->session->running.report.playbacks[side];
    REQUIRE(playback->job && playback->measurement.verdict.correct, shown->session->notice.message);
    return playback->job;
}

static uint64_t running_value(const screen *shown, size_t side, const char *name) {
    const ws_task *task = &job_of(shown, side)->problem->task;
    size_t index = 0;
    while (strcmp(task->workload->options[index].name, name) != 0)
        index++;
    return ws_task_value(task, index);
}

static void every_option_of_every_workload_can_be_turned(void **state) {
    for (size_t w = 0; w < built_in_catalog()->shown_count; w++) {
        const ws_workload *workload = &built_in_catalog()->workloads[w];
        screen *shown =
            open_screen(*state, "%s --paused --no-baseline --window 800x600", workload->name);
        for (const ws_option *option = workload->options; option->name; option++) {
            const uint64_t before = running_value(shown, 0, option->name);
            go_to_setting(shown, option->name);
            press(shown, WS_DO_STEP, 1);
            REQUIRE(running_value(shown, 0, option->name) != before,
                    ws_format("%s: %s stayed. %s", workload->name, option->name,
                              shown->session->notice.message)
                        .text);
            press(shown, WS_DO_STEP, -1);
        }
        close_screen(shown);
    }
}

static void a_typed_value_runs_and_a_bad_one_changes_nothing(void **state) {
    screen *shown = open_screen(*state, "matmul --method tiled --paused --no-baseline");
    type_setting(shown, "size", "12x7x99\b");
    assert_int_equal(job_of(shown, 0)->problem->task.size.shape[2], 9);
    type_setting(shown, "tile", "4");
    assert_int_equal(running_value(shown, 0, "tile"), 4);
    type_setting(shown, "size", "1x");
    assert_int_not_equal(shown->session->notice.status, WS_OK);
    assert_int_equal(job_of(shown, 0)->problem->task.size.shape[0], 12);
    type_setting(shown, "scale", "1.25");
    assert_float_equal(shown->session->canvas.scale, 1.25, 0);
    go_to_setting(shown, "theme");
    const ws_colour dark = shown->session->canvas.theme.ground;
    press(shown, WS_DO_STEP, 1);
    assert_true(count_colour(shown, shown->session->feedback.stage, dark) <
                1000); // some is ink now
    close_screen(shown);
}

static void a_method_races_itself_and_one_press_stops_that(void **state) {
    screen *shown =
        open_screen(*state, "matmul --method tiled --race tiled --paused --no-baseline");
    go_to_setting(shown, "tile");
    ws_session_act(shown->session,
                   (ws_action){WS_DO_NEXT_WORKLOAD, 0}); // Tab, to the rival's column
    press(shown, WS_DO_STEP, -1);
    assert_int_equal(running_value(shown, 0, "tile"), 16);
    assert_int_equal(running_value(shown, 1, "tile"), 8);
    press(shown, WS_DO_OVERLAY, WS_OVERLAY_SETTINGS);
    press(shown, WS_DO_STOP_RACE, 0);
    assert_null(shown->session->running.report.playbacks[1].job);
    close_screen(shown);
}

static void a_paused_switch_keeps_the_input_and_the_share(void **state) {
    screen *shown = open_screen(*state, "sort --method bitonic --step 27 --seed 5 --no-baseline");
    const ws_problem *problem = job_of(shown, 0)->problem;
    const double share = shown->session->wanted.place.progress;
    press(shown, WS_DO_METHOD, 3);
    assert_ptr_equal(job_of(shown, 0)->problem, problem);
    assert_false(shown->session->wanted.place.playing);
    assert_float_equal(shown->session->wanted.place.progress, share, 0.1);
    close_screen(shown);
}

static void dropped_files_open_or_say_why_not(void **state) {
    const ws_label a = scratch_file("a.txt", "1 2 3\n4 5 6\n"),
                   b = scratch_file("b.txt", "1\n2\n3\n"),
                   bad = scratch_file("bad.txt", "1\n2\nthree\n");
    screen *shown = open_screen(*state, "pi --paused --no-baseline");
    drop(shown, a.text, b.text);
    assert_string_equal(job_of(shown, 0)->problem->task.workload->name, "matmul");
    drop(shown, b.text, NULL);
    assert_int_equal(job_of(shown, 0)->problem->task.size.count, 3);
    drop(shown, bad.text, NULL);
    assert_contains(shown->session->notice.message, "three");
    assert_int_equal(job_of(shown, 0)->problem->task.size.count, 3);
    close_screen(shown);
}

static void a_dropped_kernel_joins_the_session(void **state) {
    static const char add_one[] =
        "// warpscope: add-one\n"
        "__kernel void add_one(uint count, __global const int *in, __global int *out) {\n"
        "    if (get_global_id(0) < count) out[get_global_id(0)] = in[get_global_id(0)] + 1;\n"
        "}\n";
    const ws_label good = scratch_file("good.cl", add_one),
                   broken = scratch_file("broken.cl", "// warpscope: matmul\noops\n"),
                   unnamed = scratch_file("unnamed.cl", "// no task\n");
    ws_machine *machine = *state;
    screen *shown = open_screen(machine, "matmul --method tiled --size 8 --paused");
    const ws_session *session = shown->session;
    drop(shown, unnamed.text, NULL);
    assert_contains(session->notice.message, "names no task");
    assert_string_equal(job_of(shown, 0)->method->name, "tiled");

    drop(shown, good.text, NULL);
    assert_string_equal(job_of(shown, 0)->method->name, "good");

    // A kernel with a mistake waits to be mended. It has moved its workload's baseline, and yet the
    // earlier times are still there.
    drop(shown, broken.text, NULL);
    assert_string_equal(session->wanted.selection.method->name, "broken");
    assert_null(session->running.report.playbacks[0].job);
    assert_contains(session->notice.message, "oops");
    assert_non_null(ws_session_host_record(session));
    press(shown, WS_DO_METHOD, 0);
    assert_string_equal(job_of(shown, 0)->method->name, "naive");
    press(shown, WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE);
    ASSERT_SHOWS(shown, "tiled");

    drop(shown, good.text, NULL);
    assert_string_equal(job_of(shown, 0)->method->name, "good");
    assert_int_equal(shown->catalog.kernel_count, 2);
    close_screen(shown);
}

static void moves_wait_for_the_steps_and_a_refusal_falls_back(void **state) {
    screen *shown = open_screen(*state, "matmul --method tiled --paused --no-baseline");
    ws_session *session = shown->session;
    ws_session_act(session, (ws_action){WS_DO_RESEED, 0});
    ws_session_act(session, (ws_action){WS_DO_STEP, 1});
    ws_session_act(session, (ws_action){WS_DO_STEP, 1});
    assert_int_not_equal(session->queue.count, 0);
    look(shown);
    assert_int_equal(session->queue.count, 0);
    assert_int_equal(session->running.report.playbacks[0].done, 2);

    const ws_job *before = job_of(shown, 0);
    type_setting(shown, "tile", "1000");
    assert_int_not_equal(session->notice.status, WS_OK);
    assert_ptr_equal(job_of(shown, 0), before);
    assert_int_equal(session->running.report.playbacks[0].done, 2);
    assert_int_equal(session->wanted.fallback_count, 0);
    close_screen(shown);
}

static void a_lecture_turns_pages_and_stays_at_its_ends(void **state) {
    const ws_label path = scratch_file("lecture.txt", "reduce --size 8 --paused # First\n"
                                                      "scan --size 8 --step end # Second\n");
    screen *shown = open_screen(*state, "--scenes %s --no-baseline", path.text);
    static const struct {
        ws_action action;
        const char *caption;
    } presses[] = {{{WS_DO_PAGE, -1}, "First"},   {{WS_DO_STEP, 1}, "First"},
                   {{WS_DO_PAGE, 1}, "Second"},   {{WS_DO_PAGE, 1}, "Second"},
                   {{WS_DO_RESEED, 0}, "Second"}, {{WS_DO_PAGE, -1}, "First"}};
    for (size_t i = 0; i < WS_COUNT(presses); i++) {
        press(shown, presses[i].action.kind, presses[i].action.value);
        ASSERT_SHOWS(shown, presses[i].caption);
    }
    assert_string_equal(job_of(shown, 0)->problem->task.workload->name, "reduce");
    close_screen(shown);
}

static void a_scene_that_cannot_run_says_so(void **state) {
    const ws_label path =
        scratch_file("refused.txt", "reduce --size 8 --paused # First\n"
                                    "matmul --method tiled --tile 1000 # Second\n");
    screen *shown = open_screen(*state, "--scenes %s --no-baseline", path.text);
    ws_error error;
    press(shown, WS_DO_PAGE, 1);
    MUST(ws_session_advance(shown->session, 0.1, 0, &error));
    look(shown);
    ASSERT_SHOWS(shown, "This scene cannot run here");
    press(shown, WS_DO_PAGE, -1);
    ASSERT_SHOWS(shown, "First");
    close_screen(shown);
}

static void assert_is_users(const screen *shown, size_t workload, size_t method) {
    const ws_session *session = shown->session;
    ws_selection own = ws_selection_initial(&shown->options, &shown->catalog.workloads[workload]);
    own.method = &own.task.workload->methods[method];
    assert_true(ws_is_same_jobs(&session->running.selection, &own));
    assert_ptr_equal(session->running.selection.view, own.view);
    assert_false(session->wanted.shows_recorded);
}

static void nothing_that_the_tour_chose_stays_behind(void **state) {
    const ws_label scenes = scratch_file(
        "loop.txt", "matmul --method tiled --race naive --size 8 --beside h100 --step end\n"
                    "sort --method batched --size 64 --stride 8 --view path --zoom 2,8\n");
    screen *shown =
        open_screen(*state, "--scenes %s --tour --no-baseline --window 400x300", scenes.text);
    press(shown, WS_DO_PAGE, 1);
    press(shown, WS_DO_WORKLOAD, 1);
    assert_is_users(shown, 1, 0);
    press(shown, WS_DO_WORKLOAD, 0);
    assert_is_users(shown, 0, 0);

    // The same if the tour is at that very workload, and for a method's key.
    const ws_action_kind kinds[] = {WS_DO_WORKLOAD, WS_DO_METHOD};
    for (size_t i = 0; i < WS_COUNT(kinds); i++) {
        press(shown, WS_DO_TOUR, 0);
        press(shown, WS_DO_PLAY, 0); // which takes over, and leaves the scene on the screen
        assert_non_null(shown->session->running.selection.rival);
        press(shown, kinds[i], 1);
        assert_is_users(shown, 1, i);
    }

    // A scene that the user has changed is theirs.
    press(shown, WS_DO_TOUR, 0);
    press(shown, WS_DO_RESIZE, 1);
    press(shown, WS_DO_METHOD, 2);
    assert_int_equal(shown->session->running.selection.task.size.shape[0], 16);
    close_screen(shown);
}

int main(int argc, char **argv) {
    serve_if_worker(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_of_every_workload_can_be_turned),
        cmocka_unit_test(a_typed_value_runs_and_a_bad_one_changes_nothing),
        cmocka_unit_test(a_method_races_itself_and_one_press_stops_that),
        cmocka_unit_test(a_paused_switch_keeps_the_input_and_the_share),
        cmocka_unit_test(dropped_files_open_or_say_why_not),
        cmocka_unit_test(moves_wait_for_the_steps_and_a_refusal_falls_back),
        cmocka_unit_test(a_dropped_kernel_joins_the_session),
        cmocka_unit_test(a_lecture_turns_pages_and_stays_at_its_ends),
        cmocka_unit_test(a_scene_that_cannot_run_says_so),
        cmocka_unit_test(nothing_that_the_tour_chose_stays_behind)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
