// Drives the window's session without a window.
#include "support/support.h"

#include "base/random.h"
#include "window/capture.h"
#include "workloads/sort/workload.h"

static ws_session *start(ws_machine *machine, ws_options *options, const char *method) {
    ws_error error;
    *options = (ws_options){
        .scale = 1, .paused = true, .chooses_work = true, .request.catalog = built_in_catalog()};
    MUST(ws_request_add_workload(&options->request, "sort", &error));
    MUST(ws_machine_gl(machine, &error) &&
         ws_request_add_methods(&options->request, method, &error));
    ws_session *session = ws_session_create(options, machine, NULL, &error);
    MUST(session && ws_session_settle(session, &error));
    return session;
}

static void keys_at(ws_session *session, uint32_t keys[256]) {
    ws_error error;
    MUST(ws_session_settle(session, &error));
    const ws_playback *playback = &session->running.report.playbacks[0];
    const char *buffer =
        ws_sort_buffer_after(ws_sort_last_pass(playback->job, playback->done), WS_BUFFER_KEYS);
    MUST(ws_runner_read(&playback->job->runner, buffer, 0, 256 * sizeof *keys, keys, &error));
}

static void stepping_back_restores_the_data(void **state) {
    static uint32_t forwards[64][256];
    const ws_workload *sort = ws_catalog_find(built_in_catalog(), "sort");
    for (size_t m = 0; m < ws_workload_key_count(sort); m++) {
        ws_options options;
        ws_session *session = start(*state, &options, sort->methods[m].name);
        const size_t steps = session->running.report.playbacks[0].job->plan.step_count;
        assert_in_range(steps, 2, WS_COUNT(forwards) - 1);
        for (size_t step = 0; step <= steps; step++) {
            keys_at(session, forwards[step]);
            assert_int_equal(session->running.report.playbacks[0].done, step);
            ws_session_transport(session, (ws_action){WS_DO_STEP, 1});
        }
        assert_memory_not_equal(forwards[0], forwards[steps], sizeof forwards[0]);
        for (size_t step = steps; step-- > 0;) {
            uint32_t keys[256];
            ws_session_transport(session, (ws_action){WS_DO_STEP, -1});
            keys_at(session, keys);
            assert_memory_equal(keys, forwards[step], sizeof keys);
        }
        ws_session_destroy(session);
    }
}

static void a_race_advances_by_device_time(void **state) {
    ws_options options;
    ws_error error;
    ws_session *session = start(*state, &options, "bitonic");
    ws_session_act(session, (ws_action){WS_DO_RACE, 0});
    MUST(ws_session_settle(session, &error));
    const double times[] = {session->running.report.playbacks[0].measurement.seconds,
                            session->running.report.playbacks[1].measurement.seconds};
    const size_t winner = times[1] < times[0];
    ws_session_transport(session, (ws_action){WS_DO_SEEK, times[winner] / times[1 - winner]});
    assert_float_equal(
        ws_position_at(session->running.report.playbacks, winner, session->wanted.place.progress),
        (double)session->running.report.playbacks[winner].job->plan.step_count, 1e-3);
    assert_true(ws_position_at(session->running.report.playbacks, 1 - winner,
                               session->wanted.place.progress) <
                (double)session->running.report.playbacks[1 - winner].job->plan.step_count);
    ws_session_destroy(session);
}

static void a_size_that_does_not_fit_leaves_the_last_one_running(void **state) {
    ws_options options;
    ws_error error;
    ws_session *session = start(*state, &options, "merge");
    ws_selection wanted = session->wanted.selection;
    wanted.task.size.count = UINT64_C(1) << 40;
    ws_session_act(session, (ws_action){WS_DO_STEP, 1});
    ws_session_select(session, wanted);
    MUST(ws_session_settle(session, &error));
    assert_contains(session->notice.message, "largest size that fits");
    assert_int_equal(session->running.report.playbacks[0].done, 1);
    ws_session_transport(session, (ws_action){WS_DO_SEEK, 1});
    MUST(ws_session_settle(session, &error));
    assert_int_equal(session->running.report.playbacks[0].done, 8);
    ws_session_destroy(session);
}

static void zooming_reaches_single_keys(void **state) {
    ws_options options;
    ws_error error;
    ws_capture capture;
    ws_session *session = start(*state, &options, "radix");
    ws_selection wanted = session->wanted.selection;
    wanted.task.size.count = 100000;
    ws_session_select(session, wanted);
    MUST(ws_capture_open(&capture, session->canvas.gl, 800, 600, &error) &&
         ws_capture_frame(&capture, session, &error));
    session->wanted.pointer = ws_centre(session->feedback.zoom_area);
    ws_session_zoom(session, -100); // out of the close-up that a long array starts in
    for (int i = 0; i < 10; i++) {
        ws_session_zoom(session, 4);
        MUST(ws_capture_frame(&capture, session, &error));
    }
    assert_float_equal(session->wanted.place.camera.count, 8, 0);
    assert_float_equal(session->wanted.place.camera.first, 49996, 1);
    ws_session_drag(session, (ws_point){-session->feedback.zoom_area.width, 0});
    assert_float_equal(session->wanted.place.camera.first, 50004, 1);
    ws_capture_close(&capture);
    ws_session_destroy(session);
}

static ws_action random_action(uint64_t *random) {
    static const ws_action actions[] = {{WS_DO_RESEED, 0},
                                        {WS_DO_NEXT_PATTERN, 0},
                                        {WS_DO_RESIZE, 1},
                                        {WS_DO_RESIZE, -1},
                                        {WS_DO_METHOD, 0},
                                        {WS_DO_METHOD, 1},
                                        {WS_DO_RACE, 0},
                                        {WS_DO_STEP, 1},
                                        {WS_DO_STEP, -1},
                                        {WS_DO_SEEK, 0.6},
                                        {WS_DO_SEEK, 1},
                                        {WS_DO_PLAY, 0},
                                        {WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE}};
    return actions[ws_random_below(random, WS_COUNT(actions))];
}

// In the window, the engine may or may not get a turn between two actions.
static void act(ws_session *session, ws_action action, bool has_turn) {
    ws_error error;
    if (has_turn)
        MUST(ws_session_advance(session, 0.01, 0, &error));
    ws_session_act(session, action);
}

static void several_events_in_one_frame_in_every_view(void **state) {
    ws_options options;
    ws_error error;
    ws_capture capture;
    uint64_t random = 1;
    ws_session *session = start(*state, &options, "merge");
    MUST(ws_capture_open(&capture, session->canvas.gl, 400, 300, &error));
    for (size_t w = 0; w < built_in_catalog()->shown_count; w++) {
        const ws_workload *workload = &built_in_catalog()->workloads[w];
        for (size_t turn = 0; turn / 2 < WS_VIEW_KEYS; turn++) {
            ws_selection wanted = ws_selection_initial(&options, workload);
            const ws_view *view = ws_view_at(workload, turn / 2);
            if (!view)
                continue;
            if (wanted.view == view)
                wanted.view = workload->views[1] ? workload->views[1] : &ws_roofline_view;
            ws_session_select(session, wanted);
            ws_session_transport(session, (ws_action){WS_DO_SEEK, turn % 2 ? 0.5 : 0});
            MUST(ws_capture_frame(&capture, session, &error));
            wanted.view = view;
            ws_session_select(session, wanted);
            for (int i = 0; i < 3; i++) {
                act(session, random_action(&random), ws_random_below(&random, 2));
                capture.gl->BindFramebuffer(GL_FRAMEBUFFER, capture.picture.framebuffer);
                ws_session_draw(session, false);
                ws_session_zoom(session, 1);
                ws_session_drag(session, (ws_point){-9, 3});
            }
            MUST(ws_capture_frame(&capture, session, &error));
            assert_ptr_equal(session->wanted.selection.view, view);
            assert_true(session->running.report.playbacks[0].measurement.verdict.correct);
        }
    }
    ws_capture_close(&capture);
    ws_session_destroy(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_events_in_one_frame_in_every_view),
        cmocka_unit_test(stepping_back_restores_the_data),
        cmocka_unit_test(a_race_advances_by_device_time),
        cmocka_unit_test(a_size_that_does_not_fit_leaves_the_last_one_running),
        cmocka_unit_test(zooming_reaches_single_keys)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
