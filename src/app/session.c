#include "app/session.h"

#include "app/recorded.h"
#include "bench/outcome.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <stdlib.h>

// A turn shorter than this is left to finish, since cancelling it would cost the input too.
static const double short_turn_seconds = 0.1;
// A wait shorter than this is not mentioned, so that nothing flickers.
static const double unnoticed_seconds = 0.25;
static const double parting_seconds = 0.02;

static bool start(ws_session *session, ws_machine *machine, const ws_context *window,
                  ws_error *error) {
    const ws_options *options = session->options;
    bool ok = ws_engine_open(&session->engine, options, machine, error);
    if (window)
        ws_window_make_current(window);
    ok &= ws_canvas_create(&session->canvas, window ? &window->gl : &machine->context->gl,
                           &machine->sources, ws_choice(ws_theme_names, options->theme), error);
    if (!ok || !ws_task_fit_size(&session->running.task, error))
        return false;
    session->shows_recorded = options->beside != NULL;
    if (!ws_recorded_load(&session->recorded, options->beside ? options->beside : "h100",
                          options->request.catalog, error))
        return false;
    ws_session_select(session, session->running, false);
    session->place.owes_first_step = options->has_step;
    session->place.owes_telling_step &= !options->has_step && options->mode != WS_MODE_RECORD;
    session->place.camera =
        (ws_camera){options->zoom[0], options->zoom[1] > 0 ? fmax(options->zoom[1], 1) : 0,
                    (float)options->orbit[0], (float)options->orbit[1], options->focus};
    session->place_before_choice = session->place;
    if (window)
        session->thread = ws_engine_thread_start(&session->engine, error);
    return !window || session->thread;
}

ws_session *ws_session_create(const ws_options *options, ws_machine *machine,
                              const ws_context *window, ws_error *error) {
    ws_session *session = ws_allocate(1, sizeof *session, error);
    if (!session)
        return NULL;
    session->options = options;
    session->speed = 1;
    session->pointer = WS_NOWHERE;
    session->paused_by_user = options->paused || options->has_step;
    const ws_catalog *catalog = options->request.catalog;
    for (size_t i = 0; i < catalog->shown_count; i++)
        session->remembered[i] = session->accepted[i] =
            ws_selection_initial(options, &catalog->workloads[i]);
    session->running = session->remembered[options->request.workloads[0]->index];
    if (start(session, machine, window, error))
        return session;
    ws_session_destroy(session);
    return NULL;
}

void ws_session_destroy(ws_session *session) {
    if (!session)
        return;
    ws_machine *machine = session->engine.machine;
    if (session->is_waiting) {
        ws_engine_thread_cancel(session->thread);
        machine->is_abandoned =
            !ws_engine_thread_receive(session->thread, parting_seconds, &session->report);
        if (machine->is_abandoned)
            return;
        ws_array_free(&session->report.result);
    }
    if (session->thread)
        ws_engine_thread_stop(session->thread);
    ws_canvas_destroy(&session->canvas);
    if (session->canvas.gl != &machine->context->gl)
        ws_window_make_current(machine->context);
    ws_engine_close(&session->engine);
    ws_array_free(&session->result);
    free(session);
}

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds) {
    session->notice = *notice;
    session->notice_until = ws_now() + seconds;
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
        session->report = (ws_engine_report){.devices = session->report.devices};
        session->chosen_at = ws_now();
    }
    if (!keeps_jobs) {
        session->place.progress = 0;
        session->place.playing = !session->paused_by_user;
        session->place.owes_first_step = false;
        session->owed_steps = session->owed_leaps = 0;
    }
    session->place.owes_telling_step =
        wanted.view == &ws_scope_view && (!keeps_jobs || session->selection.view != wanted.view);
    if (!ws_is_same_size(&wanted, &session->selection))
        session->place.camera = (ws_camera){0};
    if (session->selection.method && !rebuild &&
        session->earlier_count < WS_COUNT(session->earlier))
        session->earlier[session->earlier_count++] = session->selection;
    session->selection = session->remembered[wanted.task.workload->index] = wanted;
    session->wants_rebuild |= rebuild;
    session->choice++;
}

void ws_session_act(ws_session *session, ws_action action) {
    ws_selection wanted = session->selection;
    session->takes_any_rival |= action.kind == WS_DO_RACE;
    if (action.kind == WS_DO_BESIDE) // from another view, it leads to the roofline
        session->shows_recorded = !session->shows_recorded || wanted.view != &ws_roofline_view;
    if (ws_selection_change(&wanted, action, session->remembered,
                            session->options->request.catalog->shown_count))
        ws_session_select(session, wanted, false);
    else
        ws_session_transport(session, action);
}

// Goes back to the choice before. False if there is none, nothing ever ran, and no window can wait
// for a source to be mended.
static bool take_refusal(ws_session *session, const ws_engine_report *report, ws_error *error) {
    const ws_error *refusal = &report->refusal;
    const ws_selection *refused = &session->order.selection, *running = &session->running;
    const bool is_new = !ws_is_same_jobs(refused, running) || refused->view != running->view;
    if (!is_new && !session->has_started && !(report->awaits_fix && session->thread))
        return WS_FAIL(error, refusal->status, "%s", refusal->message);
    ws_session_notify(session, refusal, is_new ? 8 : INFINITY);
    if (!is_new)
        ws_complain(refusal->message);
    const size_t index = refused->task.workload->index;
    session->remembered[index] = session->accepted[index];
    if (!is_new)
        session->earlier_count = 0;
    const ws_selection *back =
        session->earlier_count ? &session->earlier[--session->earlier_count] : running;
    session->selection = session->remembered[back->task.workload->index] = *back;
    if (ws_is_same_jobs(back, running))
        session->place = session->place_before_choice;
    session->wants_rebuild = is_new && session->order.rebuilds;
    session->choice += is_new;
    return true;
}

static bool take_report(ws_session *session, ws_engine_report *report, ws_error *error) {
    const ws_engine_order *order = &session->order;
    const bool is_latest = order->choice == session->choice;
    session->is_waiting = session->report.is_settled = false;
    // The frame's own two small shaders, which the engine has just tried. They are compiled here
    // because llvmpipe crashes when one context draws with a program that another has linked.
    if (order->rebuilds)
        ws_canvas_build_programs(&session->canvas, NULL);
    ws_session_record(session, report);
    session->owes_click &= !order->clicks;
    if (order->clicks && is_latest && report->stages.pointed.is_chosen)
        session->place.camera.focus = report->stages.pointed;
    if (report->failure.status != WS_OK)
        return WS_FAIL(error, report->failure.status, "%s", report->failure.message);
    session->takes_any_rival &= !is_latest;
    if (report->refusal.status != WS_OK && is_latest)
        return take_refusal(session, report, error);
    if (report->refusal.status != WS_OK || !report->selection.method) {
        session->wants_rebuild |= order->rebuilds;
        session->report.is_settled = is_latest;
        return true;
    }
    const size_t index = report->selection.task.workload->index;
    session->has_started = true;
    session->running = session->accepted[index] = report->selection;
    if (is_latest) { // its rival may be another
        session->selection = session->remembered[index] = report->selection;
        session->earlier_count = 0;
    }
    if (order->rebuilds)
        ws_session_notify(session, &(ws_error){WS_OK, "Reloaded"}, 1.5);
    if (ws_is_same_jobs(&session->selection, &report->selection) && !session->wants_rebuild)
        session->report = *report;
    return true;
}

static ws_engine_order next_order(const ws_session *session) {
    const ws_record *host = ws_session_host_record(session);
    const ws_point pointer = session->overlay || session->is_posing ? WS_NOWHERE : session->pointer;
    return (ws_engine_order){
        .choice = session->choice,
        .selection = session->selection,
        .takes_any_rival = session->takes_any_rival,
        .rebuilds = session->wants_rebuild,
        .progress = session->place.progress,
        .camera = session->place.camera,
        .pointer = session->owes_click ? session->click : pointer,
        .clicks = session->owes_click,
        .width = session->width,
        .height = session->height,
        .wants_peaks = session->selection.view == &ws_roofline_view &&
                       !session->has_sought_peaks[session->selection.task.workload->uses_opencl],
        .host = host ? host->measurement : (ws_measurement){0},
    };
}

static bool has_caught_up(const ws_session *session) {
    return !session->is_waiting && session->report.is_settled &&
           session->order.choice == session->choice &&
           session->order.progress == session->place.progress;
}

bool ws_session_is_settled(const ws_session *session) {
    const ws_engine_order *last = &session->order, next = next_order(session);
    return has_caught_up(session) && !next.clicks &&
           ws_is_same_focus(&last->camera.focus, &next.camera.focus) && last->width == next.width &&
           last->height == next.height && last->pointer.x == next.pointer.x &&
           last->pointer.y == next.pointer.y && last->camera.first == next.camera.first &&
           last->camera.count == next.camera.count && last->camera.yaw == next.camera.yaw &&
           last->camera.pitch == next.camera.pitch;
}

// It never runs ahead of the device, and a long wait does not become a leap.
static void play_on(ws_session *session) {
    ws_place *place = &session->place;
    const double seconds = fmin(session->unplayed_seconds, 0.1);
    session->unplayed_seconds = 0;
    if (!place->playing || session->is_posing || !has_caught_up(session))
        return;
    if (ws_all_measured(session->report.playbacks))
        place->progress = fmin(place->progress + seconds / ws_session_duration(session), 1);
    place->playing = place->progress < 1 && session->report.playbacks[0].job;
}

static bool is_outdated(const ws_session *session) {
    return session->wants_rebuild ||
           !ws_is_same_jobs(&session->selection, &session->order.selection);
}

bool ws_session_advance(ws_session *session, double seconds, double patience, ws_error *error) {
    if (ws_now() > session->notice_until)
        session->notice.message[0] = '\0';
    session->unplayed_seconds += seconds;
    if (!session->is_waiting) {
        play_on(session);
        if (ws_session_is_settled(session))
            return true;
        session->order = next_order(session);
        session->ordered_at = ws_now();
        session->wants_rebuild = false;
        session->is_waiting = true;
        if (session->thread)
            ws_engine_thread_send(session->thread, &session->order);
    } else if (is_outdated(session) && ws_now() > session->ordered_at + short_turn_seconds) {
        ws_engine_thread_cancel(session->thread);
    }
    ws_engine_report report;
    if (!session->thread)
        ws_engine_turn(&session->engine, &session->order, &report);
    else if (!ws_engine_thread_receive(session->thread, patience, &report))
        return true;
    if (!take_report(session, &report, error))
        return false;
    ws_session_pay_moves(session);
    return true;
}

bool ws_session_settle(ws_session *session, ws_error *error) {
    while (!ws_session_is_settled(session)) {
        if (ws_interrupted())
            return WS_FAIL(error, WS_ERROR_DEVICE, "interrupted");
        if (!ws_session_advance(session, 0, short_turn_seconds, error))
            return false;
    }
    return true;
}

static void describe_wait(const ws_session *session, ws_scene *scene) {
    const ws_playback *playbacks = session->report.playbacks;
    const bool is_measured = ws_all_measured(playbacks);
    scene->waited_seconds = ws_now() - (is_measured ? session->ordered_at : session->chosen_at);
    if (scene->waited_seconds < unnoticed_seconds || has_caught_up(session) ||
        (is_measured && !session->is_waiting))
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
    ws_scene scene = {
        .catalog = session->options->request.catalog,
        .selection = &session->selection,
        .playbacks = report->playbacks,
        .stages = &report->stages,
        .devices = report->devices,
        .footnote = report->footnote,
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
    ws_canvas_begin(&session->canvas, session->width, session->height,
                    ws_scene_scale(session->width, session->height, session->options->scale));
    ws_draw_scene(&session->canvas, &scene, &session->feedback);
}
