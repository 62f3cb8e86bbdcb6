// Moving through a run, and around in its picture.
#include "window/session.h"

#include "base/number.h"

static const double slowest = 1.0 / 16, fastest = 64;
static const double fewest_visible = 8;

static size_t step_count(const ws_session *session, size_t contender) {
    return ws_timeline_length(&session->report.playbacks[contender]);
}

// A few steps get time to be read, and many are not allowed to drag on.
double ws_session_duration(const ws_session *session) {
    if (session->run_seconds > 0)
        return session->run_seconds / session->speed;
    const double steps = (double)WS_MAX(step_count(session, 0), step_count(session, 1));
    return fmax(fmin(1.5 * steps, 4 * sqrt(steps)), 0.1) / session->speed;
}

void ws_session_go_to_step(ws_session *session, uint64_t step) {
    session->place.progress = step > step_count(session, 0)
                                  ? 1
                                  : ws_progress_at(session->report.playbacks, 0, (size_t)step);
}

// To the nearest end of a step, of either contender, in that direction.
static void step(ws_session *session, double direction) {
    double best = direction > 0 ? 1 : 0;
    for (size_t player = 0; player < ws_contender_count(&session->selection); player++) {
        for (size_t steps = 0; steps <= step_count(session, player); steps++) {
            const double at = ws_progress_at(session->report.playbacks, player, steps);
            if ((at - session->place.progress) * direction > 1e-9 && (best - at) * direction > 1e-9)
                best = at;
        }
    }
    session->place.progress = best;
}

static void leap(ws_session *session, int direction) {
    const ws_playback *playbacks = session->report.playbacks;
    if (!playbacks[0].script) {
        step(session, direction);
        return;
    }
    const size_t done = (size_t)ceil(ws_position_at(playbacks, 0, session->place.progress));
    ws_session_go_to_step(session, ws_script_leap(playbacks[0].script, done, direction));
}

// Another view may have other steps.
void ws_session_pay_moves(ws_session *session) {
    const ws_playback *playbacks = session->report.playbacks;
    if (!ws_all_measured(playbacks) || session->report.selection.view != session->selection.view)
        return;
    if (session->place.owes_telling_step && playbacks[0].script) {
        ws_session_go_to_step(session, playbacks[0].script->telling);
        session->place.playing = false;
    }
    session->place.owes_telling_step = false;
    if (session->place.owes_first_step)
        ws_session_go_to_step(session, session->place.first_step);
    else if (session->place.owes_whole_step && session->place.progress < 1)
        ws_session_go_to_step(
            session, (uint64_t)round(ws_position_at(playbacks, 0, session->place.progress)));
    session->place.owes_first_step = session->place.owes_whole_step = false;
    for (; session->owed_steps > 0; session->owed_steps--)
        step(session, 1);
    for (; session->owed_steps < 0; session->owed_steps++)
        step(session, -1);
    for (; session->owed_leaps > 0; session->owed_leaps--)
        leap(session, 1);
    for (; session->owed_leaps < 0; session->owed_leaps++)
        leap(session, -1);
    if (session->is_posing && session->place.progress < 1)
        ws_session_go_to_step(
            session, (uint64_t)ceil(ws_position_at(playbacks, 0, session->place.progress)));
}

void ws_session_transport(ws_session *session, ws_action action) {
    switch (action.kind) {
    case WS_DO_PLAY:
        session->place.playing = !session->place.playing;
        session->paused_by_user = !session->place.playing;
        if (session->place.playing && session->place.progress >= 1)
            session->place.progress = 0;
        break;
    case WS_DO_PAGE:
    case WS_DO_STEP:
    case WS_DO_LEAP:
    case WS_DO_SEEK:
        if (action.kind != WS_DO_SEEK) {
            *(action.kind == WS_DO_LEAP ? &session->owed_leaps : &session->owed_steps) +=
                (int)action.value;
        } else {
            session->place.progress = fmin(fmax(action.value, 0), 1);
            session->owed_steps = session->owed_leaps = 0;
            session->place.owes_first_step = session->place.owes_telling_step =
                session->place.owes_whole_step = false;
        }
        session->place.playing = false;
        session->paused_by_user = true;
        break;
    case WS_DO_SPEED:
        session->speed = fmin(fmax(session->speed * exp2(action.value), slowest), fastest);
        break;
    case WS_DO_OVERLAY:
        session->overlay = session->overlay == (ws_overlay)action.value ? WS_OVERLAY_NONE
                                                                        : (ws_overlay)action.value;
        break;
    case WS_DO_CLICK: session->owes_click = session->selection.view == &ws_scope_view; break;
    case WS_DO_SCREENSHOT: session->is_posing = true; break;
    default: break;
    }
    ws_session_pay_moves(session);
}

static double zoomable(const ws_session *session) {
    const double limit = session->report.stages.zoom_limit;
    return limit > 0 ? limit : (double)session->selection.task.size.count;
}

static void look_at(ws_session *session, double first, double count) {
    const double all = zoomable(session);
    session->place.camera.count = count;
    session->place.camera.first = fmax(fmin(first, all - count), 0);
}

void ws_session_zoom(ws_session *session, double wheel_steps) {
    const ws_rect area = session->feedback.zoom_area;
    const double all = zoomable(session);
    const double shown = session->place.camera.count > 0 ? session->place.camera.count
                                                         : session->report.stages.zoom_count;
    if (area.width <= 0)
        return;
    // What is under the pointer stays there.
    const double anchor = ws_clamp((session->pointer.x - area.x) / area.width, 0, 1);
    const double count = fmin(fmax(shown * exp2(-wheel_steps / 2), fewest_visible), all);
    look_at(session, session->place.camera.first + anchor * (shown - count), count);
}

void ws_session_drag(ws_session *session, ws_point by) {
    const ws_feedback *feedback = &session->feedback;
    if (session->selection.view->orbits) {
        session->place.camera.yaw += by.x / 160;
        session->place.camera.pitch =
            ws_clamp(session->place.camera.pitch + by.y / 160, -0.9f, 0.9f);
    } else if (feedback->zoom_area.width > 0) {
        look_at(session,
                session->place.camera.first -
                    by.x / feedback->zoom_area.width * session->report.stages.zoom_count,
                session->report.stages.zoom_count);
    }
}
