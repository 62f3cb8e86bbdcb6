// Going through scenes: in a lecture by a key, and in a tour by themselves and in a loop.
#include "window/session.h"

#include "bench/terminal.h"
#include "os/clock.h"

static const double still_seconds = 7;   // that a scene stays for if it does not play
static const double rest_seconds = 1.2;  // that a scene stays for after it has played
static const double lonely_seconds = 60; // after which a kiosk goes back to its tour

// A climb plays each size for `climb_seconds`. It goes on while the frames are smooth and the size
// was ready after a bearable wait, since the next size takes four times as long.
static const double climb_seconds = 0.8, smooth_frame_seconds = 1.0 / 30,
                    bearable_wait_seconds = 0.6;

static const ws_slide left_out = {.title = "This scene is left out"};

static const ws_scene *current_scene(const ws_session *session) {
    return &session->options->scene_list->lines[session->wanted.tour.index].scene;
}

// A scene's theme and scale stay for those that follow, so going back past it must undo them.
static void undo_looks(ws_session *session, size_t index) {
    const ws_options *options = session->options;
    const char *theme = options->theme;
    double scale = options->scale;
    for (size_t i = 0; i <= session->wanted.tour.index; i++) {
        const ws_scene *scene = &options->scene_list->lines[i].scene;
        theme = i <= index && scene->theme ? scene->theme : theme;
        scale = i <= index && scene->scale > 0 ? scene->scale : scale;
        if (i > index && scene->theme)
            session->wanted.theme = ws_choice(ws_theme_names, theme);
        if (i > index && scene->scale > 0)
            session->wanted.scale = scale;
    }
}

static void show_scene(ws_session *session, size_t index) {
    ws_tour *tour = &session->wanted.tour;
    ws_session_hold_frame(session);
    undo_looks(session, index);
    *tour = (ws_tour){true, tour->runs_by_itself, .index = index, .laps = tour->laps,
                      .refusals_in_a_row = tour->refusals_in_a_row};
    session->wanted.speed = 1;
    ws_session_show(session, current_scene(session));
    tour->serial = session->wanted.serial;
    tour->slide =
        ws_is_slide(&current_scene(session)->slide) ? &current_scene(session)->slide : NULL;
    tour->is_climbing = current_scene(session)->climbs;
    if (tour->is_climbing)
        session->wanted.run_seconds = climb_seconds;
}

void ws_tour_start(ws_session *session, bool runs_by_itself) {
    session->wanted.tour = (ws_tour){.runs_by_itself = runs_by_itself};
    session->wanted.overlay = WS_OVERLAY_NONE;
    show_scene(session, 0);
}

// Only a tour goes round. A lecture stays on its first or last scene.
static void turn_page(ws_session *session, bool forwards) {
    ws_tour *tour = &session->wanted.tour;
    const size_t count = session->options->scene_list->count;
    const bool is_at_end = tour->index == (forwards ? count - 1 : 0);
    if (is_at_end && !tour->runs_by_itself)
        return;
    tour->laps += is_at_end && forwards;
    show_scene(session, (tour->index + (forwards ? 1 : count - 1)) % count);
}

void ws_tour_hand_over(ws_session *session) {
    ws_wanted *wanted = &session->wanted;
    wanted->idle_seconds = 0;
    if (!wanted->tour.runs_by_itself)
        return;
    wanted->tour = (ws_tour){0};
    wanted->run_seconds = 0;
    wanted->presents = session->options->presents;
    wanted->is_paused = false; // it was the scene that held still, and not the user
}

// Some clickers send the arrow keys, so past either end of a run those turn the page too.
static bool steps_past_an_end(const ws_session *session, ws_action action) {
    const ws_place *place = &session->wanted.place;
    if (session->wanted.tour.slide) // which has nothing to step through or to play
        return action.kind == WS_DO_STEP || action.kind == WS_DO_PLAY ||
               action.kind == WS_DO_RESIZE;
    return action.kind == WS_DO_STEP && !place->playing && session->queue.count == 0 &&
           ws_all_measured(session->running.report.playbacks) &&
           place->progress == (action.value > 0 ? 1 : 0);
}

bool ws_tour_act(ws_session *session, ws_action action) {
    ws_tour *tour = &session->wanted.tour;
    const bool is_lecture = tour->is_on && !tour->runs_by_itself;
    if (action.kind == WS_DO_TOUCH) {
        ws_tour_hand_over(session);
    } else if (action.kind == WS_DO_TOUR && is_lecture) {
        *tour = (ws_tour){.index = tour->index}; // the timeline comes back in the caption's place
    } else if (action.kind == WS_DO_TOUR) {
        tour->runs_by_itself = !session->options->scenes || session->options->tours;
        show_scene(session, tour->index);
    } else if (tour->is_on &&
               (action.kind == WS_DO_PAGE || (is_lecture && steps_past_an_end(session, action)))) {
        turn_page(session, action.kind == WS_DO_RESIZE ? action.value < 0 : action.value >= 0);
    } else if (is_lecture && tour->slide) {
        // Clickers also send F5 and B, which would change the next scene's work behind the slide.
        return action.kind != WS_DO_OVERLAY && action.kind != WS_DO_SCREENSHOT;
    } else {
        tour->is_climbing &= action.kind == WS_DO_SCREENSHOT;
        if (action.kind != WS_DO_OVERLAY && action.kind != WS_DO_CLICK)
            tour->slide = NULL; // so that the user sees what the key has done
        ws_tour_hand_over(session);
        return false;
    }
    return true;
}

// A size of a climb has been played. The next is larger if all went well. Otherwise the climb ends
// by playing the largest size that was smooth at the scene's own pace.
static void climb(ws_session *session) {
    ws_tour *tour = &session->wanted.tour;
    if (session->notice.message[0] && session->notice.status != WS_OK) { // the size was refused
        session->notice.message[0] = '\0';
        tour->is_climbing = false;
        return;
    }
    ws_scene scene = *current_scene(session);
    scene.selection = session->wanted.selection;
    const bool is_smooth = tour->turn_seconds <= smooth_frame_seconds * (double)tour->turns;
    // The first size also had to be compiled, so the wait for it says nothing.
    const bool is_first = tour->sizes_climbed++ == 0;
    tour->is_climbing = is_smooth && (is_first || tour->waited_seconds < bearable_wait_seconds);
    if (tour->is_climbing || (!is_smooth && !is_first))
        ws_resize_fourfold(&scene.selection.task, tour->is_climbing);
    if (tour->is_climbing)
        scene.seconds = climb_seconds;
    ws_session_hold_frame(session);
    ws_session_show(session, &scene);
    tour->is_ready = false;
    tour->shown_seconds = 0;
}

void ws_tour_note_refusal(ws_session *session, const ws_error *refusal) {
    const ws_options *options = session->options;
    ws_tour *tour = &session->wanted.tour;
    if (!tour->is_on || tour->serial != session->running.order.serial)
        return;
    if (tour->slide) { // it was the next scene's, which will meet it again
        session->notice.message[0] = '\0';
        return;
    }
    if (!tour->runs_by_itself) {
        tour->refusal = ws_format("This scene cannot run here: %s", refusal->message);
        tour->slide = &left_out; // and not the work of the scene before
        session->notice.message[0] = '\0';
        return;
    }
    if (options->scenes && options->mode == WS_MODE_RECORD)
        session->running.left_out = *refusal;
    if (tour->laps == 0 && (options->scenes || options->mode == WS_MODE_RECORD)) // say it only once
        ws_complain("%s:%zu is left out: %s", options->scene_list->name,
                    options->scene_list->lines[tour->index].number, refusal->message);
    if (++tour->refusals_in_a_row < options->scene_list->count)
        turn_page(session, true);
    else
        *tour = (ws_tour){.laps = 1};
}

// Each visitor finds the window as the first one did.
static void start_afresh(ws_session *session) {
    const ws_options *options = session->options;
    ws_wanted *wanted = &session->wanted;
    wanted->theme = ws_choice(ws_theme_names, options->theme);
    wanted->scale = options->scale;
    wanted->pointer = WS_NOWHERE;
    for (size_t i = 0; i < options->request.catalog->shown_count; i++)
        wanted->remembered[i] =
            ws_selection_initial(options, &options->request.catalog->workloads[i]);
    ws_tour_start(session, true);
}

void ws_tour_advance(ws_session *session, double seconds) {
    ws_wanted *wanted = &session->wanted;
    ws_tour *tour = &wanted->tour;
    wanted->idle_seconds += seconds;
    if (seconds == 0 || ws_session_is_blocked(session))
        return;
    if (session->options->is_kiosk && !tour->runs_by_itself &&
        wanted->idle_seconds > lonely_seconds)
        start_afresh(session);
    if (!tour->is_on ||
        !(tour->slide || (tour->is_ready && session->running.order.serial == wanted->serial &&
                          ws_all_measured(session->running.report.playbacks))))
        return;
    if (tour->shown_seconds == 0 || wanted->place.progress == 0) { // the picture has just come
        tour->waited_seconds = ws_now() - wanted->selected_at;
        tour->turn_seconds = 0;
        tour->turns = 0;
    }
    tour->refusals_in_a_row = 0;
    tour->shown_seconds += fmin(seconds, 0.1);
    double stay = still_seconds;
    if (wanted->place.progress >= 1 && !wanted->is_paused)
        stay = tour->played_seconds + rest_seconds;
    else if (current_scene(session)->seconds > 0)
        stay = current_scene(session)->seconds;

    if (wanted->place.playing)
        tour->played_seconds = tour->shown_seconds;
    else if (tour->is_climbing)
        climb(session);
    else if (tour->shown_seconds >= stay && tour->runs_by_itself)
        turn_page(session, true);
}
