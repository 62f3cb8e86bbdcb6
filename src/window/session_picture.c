// Hands what a session knows to the frame, which draws it.
#include "window/session.h"

#include "os/clock.h"

// A shorter wait than this is not mentioned, so that nothing flickers.
static const double unnoticed_seconds = 0.25;
// Timing other sizes keeps the user from nothing, so that may go on for longer unmentioned.
static const double unnoticed_sweep_seconds = 2;
// A tour shows the scene before in the meantime, and nobody is waiting for it.
static const double unnoticed_tour_seconds = 10;

static const ws_slide opening = {"Warpscope", {"Watch a GPU at work."}, .line_count = 1};

static bool is_preparing(const ws_tour *tour) {
    return tour->is_on && !tour->is_ready && !tour->slide;
}

static const char *caption_of(const ws_session *session) {
    const ws_tour *tour = &session->wanted.tour;
    if (!tour->is_on)
        return NULL;
    return tour->refusal.text[0] ? tour->refusal.text
                                 : session->options->scene_list->lines[tour->index].scene.caption;
}

// What the user has been waiting for during `*seconds`, or an empty label.
static ws_label describe_wait(const ws_session *session, double *seconds) {
    const ws_running *running = &session->running;
    const ws_playback *playbacks = running->report.playbacks;
    const bool is_measured = ws_all_measured(playbacks);
    const bool sweeps = is_measured && running->order.sweep_goal == WS_SWEEP_UNTIL_FULL;
    *seconds = ws_now() - (is_measured ? running->ordered_at : session->wanted.selected_at);
    const double unnoticed = session->wanted.tour.runs_by_itself ? unnoticed_tour_seconds
                             : sweeps                            ? unnoticed_sweep_seconds
                                                                 : unnoticed_seconds;
    if (*seconds < unnoticed || ws_session_has_caught_up(session) ||
        (is_measured && !running->is_waiting))
        return (ws_label){""};
    const char *activity = running->engine.activity;
    const ws_playback *busy = &playbacks[playbacks[0].measured ? 1 : 0];
    if (activity)
        return ws_format("%s", activity);
    if (!is_measured && busy->job)
        return ws_format("Measuring step %zu of %zu…", busy->done, busy->job->plan.step_count);
    if (ws_now() < running->ordered_at + 10)
        return ws_format("Running a step…");
    return ws_format("A kernel has not returned. If it never does, quit with Esc…");
}

static GLuint texture_of(ws_session *session, const ws_slide *slide) {
    const ws_gl *gl = session->canvas.gl;
    if (slide && slide->image && slide->image != session->slide_image) {
        gl->DeleteTextures(1, &session->slide_texture);
        session->slide_texture = ws_texture_of_image(gl, &slide->image->array);
        session->slide_image = slide->image;
    }
    return session->slide_texture;
}

void ws_session_draw(ws_session *session, bool is_bare) {
    const ws_wanted *wanted = &session->wanted;
    const ws_engine_report *report = &session->running.report;
    const ws_settings settings = ws_session_settings(session);
    ws_frame_content shown = {
        .catalog = session->options->request.catalog,
        .selection = &wanted->selection,
        .playbacks = report->playbacks,
        .stages = &report->stages,
        .facts = &report->facts,
        .settings = &settings,
        .caption = is_bare ? NULL : caption_of(session),
        .scene_number = wanted->tour.index + 1,
        .scene_count = wanted->tour.is_on ? session->options->scene_list->count : 0,
        .host = ws_session_host_record(session),
        .results = &session->running.results,
        .recorded = wanted->shows_recorded ? &wanted->recorded : NULL,
        .problem = ws_selection_problem_name(&wanted->selection),
        .input = ws_selection_input_name(&wanted->selection),
        .method_name = ws_selection_method_name(&wanted->selection),
        .progress = wanted->place.progress,
        .playing = wanted->place.playing && !is_bare,
        .speed = wanted->speed,
        .pointer = is_bare ? WS_NOWHERE : wanted->pointer,
        .overlay = is_bare ? WS_OVERLAY_NONE : wanted->overlay,
        .notice = session->notice.message[0] && !is_bare ? &session->notice : NULL,
    };
    shown.presents = wanted->presents;
    shown.slide = is_bare ? NULL : wanted->tour.slide;
    if (!is_bare && is_preparing(&wanted->tour) && session->held.renderbuffer) {
        shown.held = &session->held;
    } else if (!is_bare && is_preparing(&wanted->tour)) {
        shown.slide = &opening;
        shown.caption = NULL;
    }
    shown.slide_texture = texture_of(session, shown.slide);
    shown.activity = describe_wait(session, &shown.waited_seconds);
    ws_canvas_set_theme(&session->canvas, wanted->theme);
    ws_canvas_begin(&session->canvas, wanted->width, wanted->height,
                    ws_frame_scale(wanted->width, wanted->height, wanted->scale));
    ws_draw_window(&session->canvas, &shown, &session->feedback);
}

void ws_session_hold_frame(ws_session *session) {
    const ws_gl *gl = session->canvas.gl;
    const ws_wanted *wanted = &session->wanted;
    if (wanted->width <= 0 || wanted->height <= 0 || is_preparing(&wanted->tour))
        return;
    const GLuint target = (GLuint)ws_gl_get(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    session->notice.message[0] = '\0';
    ws_picture_begin(&session->held, gl, wanted->width, wanted->height);
    ws_session_draw(session, false);
    gl->Finish(); // the engine may soon draw over the picture that this has read
    gl->BindFramebuffer(GL_FRAMEBUFFER, target);
}
