#include "window/session.h"

#include "bench/terminal.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "window/selection.h"

// A turn shorter than this is left to finish, since cancelling it would throw away the input too.
static const double short_turn_seconds = 0.1;
// A session that is being destroyed waits this long for the engine's turn to end.
static const double parting_seconds = 0.02;
// Other sizes are timed only once the user has paused for this long, since that delays the answers.
static const double idle_seconds = 0.5;

static bool has_own_methods(const ws_selection *selection) {
    const ws_workload *workload = selection->task.workload;
    return ws_workload_method(workload, selection->method->name) == selection->method &&
           (!selection->rival ||
            ws_workload_method(workload, selection->rival->name) == selection->rival);
}

static void check_invariants(const ws_session *session) {
    const ws_wanted *wanted = &session->wanted;
    const ws_running *running = &session->running;
    const ws_engine_report *report = &running->report;
    WS_ASSERT(has_own_methods(&wanted->selection));
    WS_ASSERT(wanted->place.progress >= 0 && wanted->place.progress <= 1);
    WS_ASSERT(running->order.serial <= wanted->serial);
    WS_ASSERT(!running->is_waiting || running->thread);

    // Each workload remembers a selection of its own, and never one that the tour made.
    for (size_t i = 0; i < session->options->request.catalog->shown_count; i++)
        WS_ASSERT(wanted->remembered[i].task.workload->index == i &&
                  !wanted->remembered[i].is_from_tour);

    // The frame reads the report's jobs, which the engine destroys as soon as others are ordered.
    if (report->playbacks[0].job) {
        WS_ASSERT(ws_is_same_jobs(&wanted->selection, &running->selection));
        WS_ASSERT(wanted->reloads == running->reloads);
        WS_ASSERT(report->playbacks[0].job->method == wanted->selection.method);
        WS_ASSERT(!report->playbacks[1].job == !wanted->selection.rival);
    }

    // A refusal is kept only if nothing can take the refused selection's place.
    if (report->refusal.status != WS_OK)
        WS_ASSERT(!report->playbacks[0].job && wanted->fallback_count == 0);

    // Only the last action in the queue may be one that blocks.
    for (size_t i = 0; i + 1 < session->queue.count; i++)
        WS_ASSERT(session->queue.actions[i].kind != WS_DO_CLICK &&
                  session->queue.actions[i].kind != WS_DO_SCREENSHOT);
}

static bool start(ws_session *session, ws_machine *machine, const ws_context *window,
                  ws_error *error) {
    const ws_options *options = session->options;
    const ws_catalog *catalog = options->request.catalog;
    ws_wanted *wanted = &session->wanted;
    wanted->speed = 1;
    wanted->pointer = WS_NOWHERE;
    wanted->theme = ws_choice(ws_theme_names, options->theme);
    wanted->scale = options->scale;
    wanted->recorded_name = options->beside ? options->beside : "h100";
    for (size_t i = 0; i < catalog->shown_count; i++)
        wanted->remembered[i] = ws_selection_initial(options, &catalog->workloads[i]);

    bool ok = ws_engine_open(&session->running.engine, options, machine, error);
    if (window)
        ws_window_make_current(window);
    ok &= ws_canvas_create(&session->canvas, window ? &window->gl : &machine->context->gl,
                           &machine->sources, wanted->theme, error);
    ws_scene first = ws_scene_of(options);
    if (!ok || !ws_task_fit_size(&first.selection.task, error) ||
        !ws_recorded_load(&wanted->recorded, wanted->recorded_name, catalog, error))
        return false;
    ws_session_show(session, &first);
    if (options->scenes || ws_opens_with_tour(options))
        ws_tour_start(session, ws_opens_with_tour(options) || options->mode == WS_MODE_RECORD);
    if (window)
        session->running.thread = ws_engine_thread_start(&session->running.engine, error);
    return !window || session->running.thread;
}

ws_session *ws_session_create(const ws_options *options, ws_machine *machine,
                              const ws_context *window, ws_error *error) {
    ws_session *session = ws_allocate(1, sizeof *session, error);
    if (!session)
        return NULL;
    session->options = options;
    if (start(session, machine, window, error))
        return session;
    ws_session_destroy(session);
    return NULL;
}

void ws_session_destroy(ws_session *session) {
    if (!session)
        return;
    ws_running *running = &session->running;
    ws_machine *machine = running->engine.machine;
    if (running->is_waiting) {
        ws_engine_thread_cancel(running->thread);
        machine->is_abandoned =
            !ws_engine_thread_receive(running->thread, parting_seconds, &running->report);
        if (machine->is_abandoned)
            return;
        ws_array_free(&running->report.output);
    }
    if (running->thread)
        ws_engine_thread_stop(running->thread);
    ws_picture_destroy(&session->held, session->canvas.gl);
    session->canvas.gl->DeleteTextures(1, &session->slide_texture);
    ws_canvas_destroy(&session->canvas);
    if (session->canvas.gl != &machine->context->gl)
        ws_window_make_current(machine->context);
    ws_engine_close(&running->engine);
    ws_array_free(&running->output);
    ws_session_free_dropped(session);
    free(session);
}

void ws_session_act(ws_session *session, ws_action action) {
    WS_ASSERT(!ws_session_is_blocked(session) || action.kind == WS_DO_OVERLAY);
    const ws_options *options = session->options;
    ws_wanted *wanted = &session->wanted;
    wanted->acted_at = ws_now();
    wanted->idle_seconds = 0;
    if (action.kind == WS_DO_TYPE)
        ws_tour_hand_over(session);
    if (ws_session_edit(session, action) || ws_tour_act(session, action))
        return;
    ws_selection selection = wanted->selection;
    if (action.kind == WS_DO_BESIDE) // from another view, B always leads to the recorded GPU
        wanted->shows_recorded = !wanted->shows_recorded || selection.view != &ws_roofline_view;

    // The tour's last scene stays on the screen to be played with, until a workload or a method is
    // chosen. That starts from the user's own selection and options. Any method can sort the
    // picture, so that stays.
    const bool leaves_scene =
        selection.is_from_tour &&
        (action.kind == WS_DO_WORKLOAD || action.kind == WS_DO_NEXT_WORKLOAD ||
         (action.kind == WS_DO_METHOD && !selection.view->shows_picture));
    if (leaves_scene)
        selection = wanted->remembered[selection.task.workload->index];
    const bool is_new = ws_selection_change(&selection, action, wanted->remembered,
                                            options->request.catalog->shown_count);
    if (leaves_scene)
        ws_session_show(session, &(ws_scene){selection, .seconds = options->seconds,
                                             .beside = options->beside});
    else if (is_new)
        ws_session_select(session, selection);
    else
        ws_session_transport(session, action);
}

// The engine cannot run what is wanted. The first of these that applies takes its place: the
// selection before, the same selection as it last compiled, or nothing until a source is mended.
// Returns false if nothing has ever run, and no window could wait for such a mend.
static bool take_refusal(ws_session *session, const ws_engine_report *report, ws_error *error) {
    const ws_error *refusal = &report->refusal;
    ws_wanted *wanted = &session->wanted;
    ws_running *running = &session->running;
    // If this very selection has run, then a saved source is at fault, and no earlier one would
    // run.
    const bool has_run = ws_is_same_jobs(&wanted->selection, &running->selection);
    if (has_run && wanted->selection.view == running->selection.view)
        wanted->fallback_count = 0;
    if (wanted->fallback_count > 0) {
        ws_session_notify(session, refusal, 8);
        ws_session_fall_back(session);
        ws_tour_note_refusal(session, refusal);
        return true;
    }
    if (!running->selection.method && !(report->is_source_at_fault && running->thread))
        return WS_FAIL(error, refusal->status, "%s", refusal->message);
    if (!wanted->uses_last_build) {
        ws_session_notify(session, refusal, INFINITY);
        ws_complain("%s", refusal->message);
    }
    if (has_run && !wanted->uses_last_build) {
        wanted->uses_last_build = true;
        wanted->reloads = running->reloads;
        wanted->serial++;
    } else {
        running->report = *report;
    }
    return true;
}

static void say_once_if_no_gpu(ws_session *session, const ws_playback *playback) {
    if (session->has_named_device || !session->running.thread || !playback->measured ||
        playback->job->problem->on_gpu || session->notice.message[0])
        return;
    session->has_named_device = true;
    ws_session_notify(
        session,
        &(ws_error){WS_OK, "No GPU: the processor stands in, so the times are not a GPU's."}, 4);
}

static void take_acceptance(ws_session *session, const ws_engine_report *report) {
    ws_wanted *wanted = &session->wanted;
    ws_running *running = &session->running;
    if (running->order.reloads != running->reloads)
        ws_session_notify(session, &(ws_error){WS_OK, "Reloaded"}, 1.5);
    say_once_if_no_gpu(session, report->playbacks);
    running->selection = report->selection;
    running->reloads = running->order.reloads;
    if (running->order.serial == wanted->serial) {
        wanted->selection = report->selection; // the engine may have chosen another rival
        wanted->fallback_count = 0;
        if (!wanted->selection.is_from_tour)
            wanted->remembered[wanted->selection.task.workload->index] = wanted->selection;
        if (running->order.clicks && report->stages.pointed.is_chosen)
            wanted->place.camera.focus = report->stages.pointed;
    }
    if (ws_is_same_jobs(&wanted->selection, &running->selection) &&
        wanted->reloads == running->reloads)
        running->report = *report;
}

static bool take_report(ws_session *session, ws_engine_report *report, ws_error *error) {
    ws_running *running = &session->running;
    running->is_waiting = running->report.is_settled = false;
    session->wanted.tour.turn_seconds += ws_now() - running->ordered_at;
    session->wanted.tour.turns++;
    // The engine has just tried the frame's shaders too. They are compiled again here, because
    // llvmpipe crashes when one context draws with a program that another has linked.
    if (running->order.reloads != running->reloads)
        ws_canvas_build_programs(&session->canvas, NULL);
    if (running->order.clicks) {
        WS_ASSERT(ws_queue_ends_with(&session->queue, WS_DO_CLICK));
        session->queue.count--;
    }
    ws_session_record(session, report);
    if (report->failure.status != WS_OK)
        return WS_FAIL(error, report->failure.status, "%s", report->failure.message);
    if (report->selection.method)
        take_acceptance(session, report);
    else if (report->refusal.status != WS_OK && running->order.serial == session->wanted.serial)
        return take_refusal(session, report, error);
    return true; // a cancelled turn, or the refusal of an older selection, needs no answer
}

static ws_sweep_goal sweep_goal(const ws_session *session) {
    const ws_wanted *wanted = &session->wanted;
    if (wanted->overlay == WS_OVERLAY_RATES)
        return WS_SWEEP_ALL_QUICK_SIZES;
    const bool is_idle = !wanted->place.playing && !ws_session_is_blocked(session) &&
                         !wanted->tour.is_climbing && !wanted->tour.runs_by_itself &&
                         !wanted->presents && (wanted->tour.is_ready || !wanted->tour.is_on) &&
                         (!session->running.thread || ws_now() > wanted->acted_at + idle_seconds);
    return is_idle ? WS_SWEEP_UNTIL_FULL : WS_SWEEP_NOTHING;
}

static ws_engine_order next_order(const ws_session *session) {
    const ws_wanted *wanted = &session->wanted;
    const ws_record *host = ws_session_host_record(session);
    const bool clicks = ws_queue_ends_with(&session->queue, WS_DO_CLICK);
    const bool hides_pointer = wanted->overlay || ws_session_is_blocked(session);
    const bool is_opencl = wanted->selection.task.workload->uses_opencl;
    return (ws_engine_order){
        .serial = wanted->serial,
        .selection = wanted->selection,
        .reloads = wanted->reloads,
        .uses_last_build = wanted->uses_last_build,
        .wants_peaks = wanted->selection.view == &ws_roofline_view &&
                       !session->running.results.devices[is_opencl].text[0],
        .sweep_goal = sweep_goal(session),
        .host = host ? host->measurement : (ws_measurement){0},
        .progress = wanted->place.progress,
        .camera = wanted->place.camera,
        .theme = wanted->theme,
        .scale = wanted->scale,
        .presents = wanted->presents,
        .width = wanted->width,
        .height = wanted->height,
        .pointer = clicks          ? wanted->click
                   : hides_pointer ? WS_NOWHERE
                                   : wanted->pointer,
        .clicks = clicks,
    };
}

static bool is_same_picture(const ws_engine_order *a, const ws_engine_order *b) {
    return a->theme == b->theme && a->scale == b->scale && a->presents == b->presents &&
           a->width == b->width && a->height == b->height && a->pointer.x == b->pointer.x &&
           a->pointer.y == b->pointer.y && a->camera.first == b->camera.first &&
           a->camera.count == b->camera.count && a->camera.yaw == b->camera.yaw &&
           a->camera.pitch == b->camera.pitch &&
           ws_is_same_focus(&a->camera.focus, &b->camera.focus);
}

bool ws_session_is_settled(const ws_session *session) {
    const ws_engine_order *last = &session->running.order, next = next_order(session);
    return session->running.report.refusal.status != WS_OK ||
           (ws_session_has_caught_up(session) && !next.clicks &&
            last->sweep_goal >= next.sweep_goal && is_same_picture(last, &next));
}

// The animation never runs ahead of the device, and a long wait does not make it jump.
static void play_on(ws_session *session) {
    ws_place *place = &session->wanted.place;
    const ws_playback *playbacks = session->running.report.playbacks;
    const double seconds = fmin(session->running.unplayed_seconds, 0.1);
    session->running.unplayed_seconds = 0;
    if (!place->playing || ws_session_is_blocked(session) || !ws_session_has_caught_up(session))
        return;
    if (ws_all_measured(playbacks))
        place->progress = fmin(place->progress + seconds / ws_session_duration(session), 1);
    place->playing = place->progress < 1 && playbacks[0].job;
}

static bool is_order_outdated(const ws_session *session) {
    const ws_engine_order *order = &session->running.order;
    return order->reloads != session->wanted.reloads ||
           !ws_is_same_jobs(&session->wanted.selection, &order->selection);
}

bool ws_session_advance(ws_session *session, double seconds, double patience, ws_error *error) {
    ws_running *running = &session->running;
    if (ws_now() > session->notice_until)
        session->notice.message[0] = '\0';
    running->unplayed_seconds += seconds;
    ws_tour_advance(session, seconds);
    check_invariants(session);
    if (!running->is_waiting) {
        play_on(session);
        if (ws_session_is_settled(session))
            return true;
        running->order = next_order(session);
        running->ordered_at = ws_now();
        running->is_waiting = true;
        if (running->thread)
            ws_engine_thread_send(running->thread, &running->order);
    } else if (is_order_outdated(session) && ws_now() > running->ordered_at + short_turn_seconds) {
        ws_engine_thread_cancel(running->thread);
    }
    ws_engine_report report;
    if (!running->thread)
        ws_engine_turn(&running->engine, &running->order, &report);
    else if (!ws_engine_thread_receive(running->thread, patience, &report))
        return true;
    if (!take_report(session, &report, error))
        return false;
    ws_session_make_moves(session);
    session->wanted.tour.is_ready |= ws_session_has_caught_up(session);
    check_invariants(session);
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
