// Moving through a run, and around in its picture.
#include "app/session.h"

#include "base/number.h"

static const double slowest = 1.0 / 16, fastest = 64;
static const double fewest_visible = 8;

static size_t step_count(const ws_session *session, size_t player) {
    return session->players[player].playback.job->plan.step_count;
}

static double race_seconds(const ws_session *session) {
    return fmax(fmax(session->players[0].playback.measurement.seconds,
                     session->players[1].playback.measurement.seconds),
                1e-12);
}

double ws_session_position(const ws_session *session, size_t player) {
    const double steps = (double)step_count(session, player);
    if (session->player_count > 1 && session->progress < 1)
        return ws_player_position_at(&session->players[player],
                                     session->progress * race_seconds(session));
    const double position = session->progress * steps;
    return fabs(position - round(position)) < 1e-9 ? round(position) : position;
}

// A few steps get time to be read, and many are not allowed to drag on.
double ws_session_duration(const ws_session *session) {
    const double steps =
        (double)WS_MAX(step_count(session, 0), step_count(session, session->player_count - 1));
    return fmax(fmin(1.5 * steps, 4 * sqrt(steps)), 0.1) / session->speed;
}

static double progress_at(const ws_session *session, size_t player, size_t steps) {
    if (session->player_count > 1)
        return fmin(ws_player_seconds_at(&session->players[player], steps) / race_seconds(session),
                    1);
    return steps < step_count(session, player) ? (double)steps / (double)step_count(session, player)
                                               : 1;
}

void ws_session_go_to_step(ws_session *session, uint64_t step) {
    session->progress = step > step_count(session, 0) ? 1 : progress_at(session, 0, (size_t)step);
}

// To the nearest end of a step, of either contender, in that direction.
static void step(ws_session *session, double direction) {
    double best = direction > 0 ? 1 : 0;
    for (size_t player = 0; player < session->player_count; player++) {
        for (size_t steps = 0; steps <= step_count(session, player); steps++) {
            const double at = progress_at(session, player, steps);
            if ((at - session->progress) * direction > 1e-9 && (best - at) * direction > 1e-9)
                best = at;
        }
    }
    session->progress = best;
}

void ws_session_transport(ws_session *session, ws_action action) {
    switch (action.kind) {
    case WS_DO_PLAY:
        session->playing = !session->playing;
        session->paused_by_user = !session->playing;
        if (session->playing && session->progress >= 1)
            session->progress = 0;
        break;
    case WS_DO_STEP:
    case WS_DO_SEEK:
        if (action.kind == WS_DO_STEP)
            step(session, action.value);
        else
            session->progress = fmin(fmax(action.value, 0), 1);
        session->playing = false;
        session->paused_by_user = true;
        break;
    case WS_DO_SPEED:
        session->speed = fmin(fmax(session->speed * exp2(action.value), slowest), fastest);
        break;
    case WS_DO_OVERLAY:
        session->overlay = session->overlay == (ws_overlay)action.value ? WS_OVERLAY_NONE
                                                                        : (ws_overlay)action.value;
        break;
    default: break;
    }
}

static void look_at(ws_session *session, double first, double count) {
    const double all = (double)session->selection.task.size.count;
    session->camera.count = count;
    session->camera.first = fmax(fmin(first, all - count), 0);
}

void ws_session_zoom(ws_session *session, double wheel_steps) {
    const ws_rect area = session->feedback.zoom_area;
    const double all = (double)session->selection.task.size.count;
    const double shown =
        session->camera.count > 0 ? session->camera.count : session->feedback.zoom_count;
    if (area.width <= 0)
        return;
    // What is under the pointer stays there.
    const double anchor = ws_clamp((session->pointer.x - area.x) / area.width, 0, 1);
    const double count = fmin(fmax(shown * exp2(-wheel_steps / 2), fewest_visible), all);
    look_at(session, session->camera.first + anchor * (shown - count), count);
}

void ws_session_drag(ws_session *session, ws_point by) {
    const ws_feedback *feedback = &session->feedback;
    if (session->selection.view->orbits) {
        session->camera.yaw += by.x / 160;
        session->camera.pitch = ws_clamp(session->camera.pitch + by.y / 160, -0.9f, 0.9f);
    } else if (feedback->zoom_area.width > 0) {
        look_at(session,
                session->camera.first - by.x / feedback->zoom_area.width * feedback->zoom_count,
                feedback->zoom_count);
    }
}
