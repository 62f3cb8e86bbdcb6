// Changing the wanted selection: for a key, a setting, a scene, a saved source or a refusal.
#include "window/session.h"

#include "os/clock.h"
#include "window/selection.h"

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds) {
    session->notice = *notice;
    session->notice_until = ws_now() + seconds;
}

// Every change of the wanted selection or of its sources goes through here.
static void want(ws_session *session, ws_selection selection, bool reloads) {
    ws_wanted *wanted = &session->wanted;
    ws_running *running = &session->running;
    if (reloads || !ws_is_same_jobs(&selection, &wanted->selection)) {
        // The engine is about to destroy the jobs that the report points to.
        running->report = (ws_engine_report){.facts.devices = running->report.facts.devices,
                                             .device_choices = running->report.device_choices};
        wanted->selected_at = ws_now();
    }
    running->report.refusal = (ws_error){0};
    if (strcmp(selection.device, wanted->selection.device) != 0) // its peaks are still to be found
        running->results.devices[true] = (ws_label){""};
    if (!selection.is_from_tour)
        wanted->remembered[selection.task.workload->index] = selection;
    wanted->selection = selection;
    wanted->reloads += reloads;
    wanted->uses_last_build = false;
    wanted->serial++;
}

void ws_session_select(ws_session *session, ws_selection selection) {
    ws_wanted *wanted = &session->wanted;
    const ws_selection *before = &wanted->selection;
    ws_error error = {0};
    const bool fits = ws_task_fit_size(&selection.task, &error);
    ws_session_notify(session, &error, 8);
    if (!fits)
        return;
    if (before->method && wanted->fallback_count < WS_COUNT(wanted->fallbacks))
        wanted->fallbacks[wanted->fallback_count++] = (ws_fallback){*before, wanted->place};
    const bool keeps_jobs = ws_is_same_jobs(&selection, before);
    if (!keeps_jobs) {
        ws_session_forget_moves(session);
        wanted->place.playing = !wanted->is_paused;
        // A paused switch of method keeps the share of the way, so that the two can be compared.
        if (wanted->is_paused && ws_is_same_size(&selection, before))
            ws_queue_push(&session->queue, (ws_action){WS_DO_NEAREST_STEP, 0});
        else
            wanted->place.progress = 0;
    }
    if (selection.view == &ws_scope_view && (!keeps_jobs || before->view != selection.view))
        ws_queue_push(&session->queue, (ws_action){WS_DO_HIGHLIGHT, 0});
    if (!ws_is_same_size(&selection, before))
        wanted->place.camera = (ws_camera){0};
    selection.is_from_tour = wanted->tour.runs_by_itself;
    want(session, selection, false);
}

void ws_session_reload(ws_session *session) {
    session->notice = (ws_error){0};
    ws_selection selection = session->wanted.selection;
    ws_task_fit_size(&selection.task, NULL); // a kernel file's size is in its text
    want(session, selection, true);
}

void ws_session_fall_back(ws_session *session) {
    ws_wanted *wanted = &session->wanted;
    const ws_workload *workload = wanted->selection.task.workload;
    WS_ASSERT(wanted->fallback_count > 0);
    const ws_fallback *back = &wanted->fallbacks[--wanted->fallback_count];
    // If the fallback is in another workload, this one must not come back with what was refused.
    if (!wanted->selection.is_from_tour)
        wanted->remembered[workload->index] = ws_selection_initial(session->options, workload);
    ws_session_forget_moves(session);
    wanted->place = back->place;
    want(session, back->selection, false);
}

static void show_beside(ws_session *session, const char *name) {
    ws_wanted *wanted = &session->wanted;
    ws_error error;
    wanted->shows_recorded = name != NULL;
    if (!name || strcmp(name, wanted->recorded_name) == 0)
        return;
    wanted->recorded.record_count = 0;
    wanted->recorded_name = name;
    if (!ws_recorded_load(&wanted->recorded, name, session->options->request.catalog, &error))
        ws_session_notify(session, &error, 8);
}

void ws_session_show(ws_session *session, const ws_scene *scene) {
    ws_wanted *wanted = &session->wanted;
    wanted->is_paused = scene->is_paused || scene->has_step;
    ws_session_select(session, scene->selection);
    ws_session_forget_moves(session);
    wanted->place = (ws_place){.playing = !wanted->is_paused, .camera = scene->camera};
    wanted->run_seconds = scene->seconds;
    wanted->presents = scene->presents || session->options->presents ||
                       (session->options->is_kiosk && wanted->tour.runs_by_itself);
    // The scope holds still at its highlight, unless the scene or a film asks for it to play.
    const bool plays =
        scene->seconds > 0 || (session->options->mode == WS_MODE_RECORD && !wanted->tour.is_on);
    if (scene->has_step)
        ws_queue_push(&session->queue, (ws_action){WS_DO_GO_TO_STEP, (double)scene->step});
    else if (scene->selection.view == &ws_scope_view && !plays)
        ws_queue_push(&session->queue, (ws_action){WS_DO_HIGHLIGHT, 0});
    ws_session_make_moves(session);
    if (scene->theme)
        wanted->theme = ws_choice(ws_theme_names, scene->theme);
    if (scene->scale > 0)
        wanted->scale = scene->scale;
    show_beside(session, scene->beside);
}
