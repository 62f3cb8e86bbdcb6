// Hands what a session knows to the frame, which draws it.
#include "window/session.h"

#include "os/clock.h"

// A wait shorter than this is not mentioned, so that nothing flickers.
static const double unnoticed_seconds = 0.25;

static void describe_wait(const ws_session *session, ws_scene *scene) {
    const ws_playback *playbacks = session->report.playbacks;
    const bool is_measured = ws_all_measured(playbacks);
    scene->waited_seconds = ws_now() - (is_measured ? session->ordered_at : session->chosen_at);
    if (scene->waited_seconds < unnoticed_seconds ||
        (is_measured && session->order.curiosity == WS_UNTIL_IT_WINS &&
         scene->waited_seconds < 2) ||
        ws_session_has_caught_up(session) || (is_measured && !session->is_waiting))
        return;
    const char *activity = session->engine.activity;
    const ws_playback *busy = &playbacks[playbacks[0].measured ? 1 : 0];
    if (activity)
        scene->activity = ws_format("%s", activity);
    else if (!is_measured && busy->job)
        scene->activity =
            ws_format("Measuring step %zu of %zu…", busy->done, busy->job->plan.step_count);
    else
        scene->activity =
            ws_format("%s", ws_now() < session->ordered_at + 10
                                ? "Running a step…"
                                : "A kernel has not returned. If it never does, quit with Esc…");
}

void ws_session_draw(ws_session *session) {
    const ws_engine_report *report = &session->report;
    const ws_settings settings = ws_session_settings(session);
    const ws_tour *tour = &session->tour;
    const ws_scenes *scenes = session->options->slides;
    ws_scene scene = {
        .catalog = session->options->request.catalog,
        .selection = &session->selection,
        .playbacks = report->playbacks,
        .stages = &report->stages,
        .devices = report->devices,
        .sharing = report->sharing,
        .footnote = report->footnote,
        .crossover = report->crossover,
        .settings = &settings,
        .caption = ws_tour_caption(session),
        .scene_number = tour->index + 1,
        .scene_count = tour->is_on ? scenes->count : 0,
        .input = ws_selection_input_name(&session->selection),
        .method_name = ws_selection_method_name(&session->selection),
        .edited = report->edited,
        .host = ws_session_host_record(session),
        .results = &session->results,
        .recorded = session->shows_recorded ? &session->recorded : NULL,
        .problem = ws_selection_problem_name(&session->selection),
        .progress = session->place.progress,
        .playing = session->place.playing,
        .speed = session->speed,
        .pointer = session->pointer,
        .overlay = session->overlay,
        .notice = session->notice.message[0] ? session->notice.message : NULL,
        .notice_is_error = session->notice.status != WS_OK,
    };
    describe_wait(session, &scene);
    ws_canvas_set_theme(&session->canvas, session->theme);
    ws_canvas_begin(&session->canvas, session->width, session->height,
                    ws_scene_scale(session->width, session->height, session->scale));
    ws_draw_scene(&session->canvas, &scene, &session->feedback);
}
