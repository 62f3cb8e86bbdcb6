// Taking a new choice into the session, from a key, a setting, a scene or a dropped file.
#include "window/session.h"

#include "os/clock.h"
#include "window/recorded.h"

#include <string.h>

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds) {
    session->notice = *notice;
    session->notice_until = ws_now() + seconds;
}

void ws_session_keep(ws_session *session, const ws_selection *selection) {
    session->selection = *selection;
    if (!selection->is_from_tour)
        session->remembered[selection->task.workload->index] = *selection;
}

void ws_session_select(ws_session *session, ws_selection wanted, bool rebuild) {
    ws_error error = {0};
    const bool fits = ws_task_fit_size(&wanted.task, &error);
    ws_session_notify(session, &error, 8);
    if (!fits)
        return;
    const bool keeps_jobs = ws_is_same_jobs(&wanted, &session->selection);
    if (session->report.playbacks[0].job)
        session->place_before_choice = session->place;
    if (!keeps_jobs || rebuild) { // the engine is about to destroy those that the report points to
        session->report = (ws_engine_report){.devices = session->report.devices,
                                             .device_choices = session->report.device_choices};
        session->chosen_at = ws_now();
    }
    if (!keeps_jobs) {
        // A paused switch of method keeps the share of the way, so that the two can be compared.
        session->place.owes_whole_step = session->paused_by_user && session->selection.method &&
                                         ws_is_same_size(&wanted, &session->selection);
        if (!session->place.owes_whole_step)
            session->place.progress = 0;
        session->place.playing = !session->paused_by_user;
        session->place.owes_first_step = false;
        session->owed_steps = session->owed_leaps = 0;
    }
    session->place.owes_telling_step =
        wanted.view == &ws_scope_view && (!keeps_jobs || session->selection.view != wanted.view);
    if (strcmp(wanted.device, session->selection.device) != 0)
        session->has_sought_peaks[true] = false;
    if (!ws_is_same_size(&wanted, &session->selection))
        session->place.camera = (ws_camera){0};
    if (session->selection.method && !rebuild &&
        session->earlier_count < WS_COUNT(session->earlier))
        session->earlier[session->earlier_count++] = session->selection;
    if (!rebuild)
        wanted.is_from_tour = session->tour.runs_by_itself;
    ws_session_keep(session, &wanted);
    session->wants_rebuild |= rebuild;
    session->choice++;
}

void ws_session_show(ws_session *session, const ws_slide *slide) {
    const bool holds = slide->is_paused || slide->has_step;
    session->paused_by_user = holds;
    ws_session_select(session, slide->selection, false);
    session->owed_steps = session->owed_leaps = 0;
    session->run_seconds = slide->seconds;
    session->place = (ws_place){
        .playing = !holds,
        .owes_first_step = slide->has_step,
        .first_step = slide->step,
        .owes_telling_step = slide->selection.view == &ws_scope_view && !slide->has_step &&
                             slide->seconds == 0 &&
                             (session->options->mode != WS_MODE_RECORD || session->tour.is_on),
        .camera = slide->camera};
    if (slide->theme)
        session->theme = ws_choice(ws_theme_names, slide->theme);
    if (slide->scale > 0)
        session->scale = slide->scale;
    session->shows_recorded = slide->beside != NULL;
    if (!slide->beside || strcmp(slide->beside, session->recorded_name) == 0)
        return;
    ws_error error;
    session->recorded.record_count = 0;
    session->recorded_name = slide->beside;
    if (!ws_recorded_load(&session->recorded, slide->beside, session->options->request.catalog,
                          &error))
        ws_session_notify(session, &error, 8);
}
