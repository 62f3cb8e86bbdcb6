// Moving through a run, and around in its picture.
#include "window/session.h"

static const double slowest = 1.0 / 16, fastest = 64;
static const double fewest_visible = 8;

// A few steps get time to be read, and many are not allowed to drag on.
double ws_session_duration(const ws_session *session) {
    const ws_playback *both = session->running.report.playbacks;
    const double steps = (double)WS_MAX(ws_timeline_length(&both[0]), ws_timeline_length(&both[1]));
    const double pace = both[0].job && !both[0].warp ? both[0].job->steps_per_second : 0;
    const double usual = fmax(
        fmin(fmin(1.5 * steps, 4 * sqrt(steps)), pace > 0 ? fmax(steps / pace, 4) : INFINITY), 0.1);
    return (session->wanted.run_seconds > 0 ? session->wanted.run_seconds : usual) /
           session->wanted.speed;
}

// The progress at which the first side has done so many steps. More than it has ends a race too.
static double after_steps(const ws_playback both[2], double steps) {
    return steps > (double)ws_timeline_length(both) ? 1 : ws_progress_at(both, 0, (size_t)steps);
}

// The progress at the nearest end of a step, of either side, in that direction.
static double next_step(const ws_playback both[2], double progress, double direction) {
    double best = direction > 0 ? 1 : 0;
    for (size_t side = 0; side < 2 && both[side].job; side++) {
        for (size_t steps = 0; steps <= ws_timeline_length(&both[side]); steps++) {
            const double at = ws_progress_at(both, side, steps);
            if ((at - progress) * direction > 1e-9 && (best - at) * direction > 1e-9)
                best = at;
        }
    }
    return best;
}

static double progress_after(const ws_playback both[2], double progress, ws_action move) {
    const ws_warp_trace *warp = both[0].warp;
    const double position = ws_position_at(both, 0, progress);
    switch (move.kind) {
    case WS_DO_GO_TO_STEP: return after_steps(both, move.value);
    case WS_DO_NEAREST_STEP: return progress < 1 ? after_steps(both, round(position)) : 1;
    case WS_DO_SCREENSHOT: return progress < 1 ? after_steps(both, ceil(position)) : 1;
    case WS_DO_HIGHLIGHT: return warp ? after_steps(both, (double)warp->highlight) : progress;
    case WS_DO_CLICK: return progress;
    default: break;
    }
    if (move.kind != WS_DO_BARRIER || !warp)
        return next_step(both, progress, move.value);
    return after_steps(both, (double)ws_next_barrier(warp, (size_t)ceil(position), move.value > 0));
}

void ws_session_forget_moves(ws_session *session) {
    ws_queue *queue = &session->queue;
    const bool is_blocked = ws_session_is_blocked(session);
    if (is_blocked)
        queue->actions[0] = queue->actions[queue->count - 1];
    queue->count = is_blocked;
}

// The report must be of the wanted view, since the scope has other steps than the rest.
void ws_session_make_moves(ws_session *session) {
    const ws_engine_report *report = &session->running.report;
    ws_place *place = &session->wanted.place;
    if (!ws_all_measured(report->playbacks) ||
        report->selection.view != session->wanted.selection.view)
        return;
    for (size_t i = 0; i < session->queue.count; i++) {
        const ws_action move = session->queue.actions[i];
        place->progress = progress_after(report->playbacks, place->progress, move);
        place->playing &= move.kind != WS_DO_HIGHLIGHT || !report->playbacks[0].warp;
    }
    ws_session_forget_moves(session);
}

void ws_session_transport(ws_session *session, ws_action action) {
    ws_wanted *wanted = &session->wanted;
    switch (action.kind) {
    case WS_DO_PLAY:
        wanted->is_paused = wanted->place.playing;
        wanted->place.playing = !wanted->is_paused;
        if (wanted->place.playing && wanted->place.progress >= 1)
            wanted->place.progress = 0;
        break;
    case WS_DO_PAGE:
    case WS_DO_STEP:
    case WS_DO_BARRIER:
    case WS_DO_GO_TO_STEP:
    case WS_DO_SEEK:
        if (action.kind == WS_DO_SEEK) {
            wanted->place.progress = fmin(fmax(action.value, 0), 1);
            ws_session_forget_moves(session);
        } else {
            ws_queue_push(&session->queue, action);
        }
        wanted->place.playing = false;
        wanted->is_paused = true;
        break;
    case WS_DO_SPEED:
        wanted->speed = fmin(fmax(wanted->speed * exp2(action.value), slowest), fastest);
        break;
    case WS_DO_OVERLAY:
        wanted->overlay = wanted->overlay == (ws_overlay)action.value ? WS_OVERLAY_NONE
                                                                      : (ws_overlay)action.value;
        break;
    case WS_DO_CLICK: // a click chooses the warp to follow
        if (wanted->selection.view->follows_warp && session->running.report.playbacks[0].job)
            ws_queue_push(&session->queue, action);
        break;
    case WS_DO_SCREENSHOT: ws_queue_push(&session->queue, action); break;
    default: break;
    }
    ws_session_make_moves(session);
}

// The number of elements that the view shows when it is zoomed all the way out.
static double zoom_limit(const ws_session *session) {
    const double limit = session->running.report.stages.zoom_limit;
    return limit > 0 ? limit : (double)session->wanted.selection.task.size.count;
}

static void look_at(ws_session *session, double first, double count) {
    session->wanted.place.camera.count = count;
    session->wanted.place.camera.first = fmax(fmin(first, zoom_limit(session) - count), 0);
}

void ws_session_zoom(ws_session *session, double wheel_steps) {
    const ws_rect area = session->feedback.zoom_area;
    const ws_camera *camera = &session->wanted.place.camera;
    const double shown =
        camera->count > 0 ? camera->count : session->running.report.stages.zoom_count;
    if (area.width <= 0)
        return;
    // What is under the pointer stays there.
    const double anchor = ws_clamp((session->wanted.pointer.x - area.x) / area.width, 0, 1);
    const double count =
        fmin(fmax(shown * exp2(-wheel_steps / 2), fewest_visible), zoom_limit(session));
    look_at(session, camera->first + anchor * (shown - count), count);
}

void ws_session_drag(ws_session *session, ws_point by) {
    ws_camera *camera = &session->wanted.place.camera;
    const double shown = session->running.report.stages.zoom_count;
    if (session->wanted.selection.view->orbits) {
        camera->yaw += by.x / 160;
        camera->pitch = ws_clamp(camera->pitch + by.y / 160, -0.9f, 0.9f);
    } else if (session->feedback.zoom_area.width > 0) {
        look_at(session, camera->first - by.x / session->feedback.zoom_area.width * shown, shown);
    }
}
