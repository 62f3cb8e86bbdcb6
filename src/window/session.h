// The window's state: what is wanted, what is running, and a queue of actions.
//
// An action changes what is wanted, and the frame shows that at once. Turn by turn, the engine then
// brings what is running into line with it. An action that needs an answer from the engine, such as
// a step through a job that is still compiling, waits in the queue.
//
// A session knows no window system, so the window, screenshots and recordings all drive it alike.
// check_invariants() in session.c lists what holds between the three parts.
#ifndef WS_WINDOW_SESSION_H
#define WS_WINDOW_SESSION_H

#include "ui/frame/content.h"
#include "window/engine.h"
#include "window/scenes.h"

// Actions in the order in which they arrived. A zeroed queue is empty.
typedef struct ws_queue {
    ws_action actions[256];
    size_t count;
} ws_queue;

// Appends the action. A full queue ignores it, as a keyboard's full buffer does.
static inline void ws_queue_push(ws_queue *queue, ws_action action) {
    if (action.kind != WS_DO_NOTHING && queue->count < WS_COUNT(queue->actions))
        queue->actions[queue->count++] = action;
}

// Removes the action at `index`, and returns it.
static inline ws_action ws_queue_take(ws_queue *queue, size_t index) {
    WS_ASSERT(index < queue->count);
    const ws_action taken = queue->actions[index];
    queue->count--;
    memmove(&queue->actions[index], &queue->actions[index + 1],
            (queue->count - index) * sizeof taken);
    return taken;
}

static inline bool ws_queue_ends_with(const ws_queue *queue, ws_action_kind kind) {
    return queue->count > 0 && queue->actions[queue->count - 1].kind == kind;
}

// Where the user is, in the run and in its picture.
typedef struct ws_place {
    double progress; // from 0 to 1 along the timeline
    bool playing;
    ws_camera camera;
} ws_place;

// An earlier selection, which comes back if the engine refuses the one that replaced it.
typedef struct ws_fallback {
    ws_selection selection;
    ws_place place;
} ws_fallback;

// The chosen cell of the settings, and what has been typed into it.
typedef struct ws_editor {
    size_t row, column;
    char typed[24];
} ws_editor;

// The way through the scenes. A tour turns its pages by itself, and a lecture waits for a key.
typedef struct ws_tour {
    bool is_on, runs_by_itself;
    size_t index;          // of the current scene
    uint64_t serial;       // of the selection that the current scene made
    ws_label refusal;      // replaces the caption of a scene that cannot run
    const ws_slide *slide; // that is shown, or NULL
    bool is_ready; // the scene's picture has come, so the frame before it is no longer shown
    size_t laps, refusals_in_a_row;
    double shown_seconds, played_seconds; // both count from when the scene's picture was ready

    // A scene with --climb grows for as long as its picture comes quickly and plays smoothly.
    bool is_climbing;
    size_t sizes_climbed;
    double waited_seconds; // until the picture of this size was ready
    double turn_seconds;   // the sum of the engine's `turns` since then
    size_t turns;
} ws_tour;

// The files of one drop on the window. Selections point into them, so they last as long as the
// session does.
typedef struct ws_dropped {
    struct ws_dropped *next;
    ws_text paths;
    ws_loaded_files files;
    ws_source_folder *folder; // if the drop added kernels, all the user's sources from then on
} ws_dropped;

typedef struct ws_wanted {
    ws_selection selection;
    ws_place place;
    uint64_t serial;      // grows with each selection and reload, to tell old reports from new
    uint64_t reloads;     // grows each time that the user saves a source
    bool uses_last_build; // the saved sources do not run, so the last that compiled are wanted
    double selected_at, acted_at; // the times of the last change of jobs, and of the last action

    ws_selection remembered[WS_MAX_WORKLOADS]; // the user's last selection in each workload
    ws_fallback fallbacks[32];                 // a stack, emptied once the engine runs `selection`
    size_t fallback_count;

    bool is_paused;      // a new selection does not start to play
    bool presents;       // only the stage and the caption are shown
    double idle_seconds; // since the user last touched anything
    double speed;        // multiplies the pace of the animation
    double run_seconds;  // the animation's length at speed 1, or 0 to go by the number of steps
    int theme;
    double scale;
    int width, height; // of the frame, in pixels; 0 while nothing is to be drawn
    ws_point pointer, click;
    ws_overlay overlay;
    ws_editor editor;
    ws_tour tour;
    ws_dropped *dropped; // a list, with the newest first

    ws_results recorded; // the report called `recorded_name`, for beside the roofline
    const char *recorded_name;
    bool shows_recorded;
} ws_wanted;

typedef struct ws_running {
    ws_engine engine;
    ws_engine_thread *thread; // NULL if the engine runs on the caller's thread
    ws_engine_order order;    // the latest that was given
    bool is_waiting;          // the report on `order` has not come yet
    double ordered_at;
    double unplayed_seconds; // the time that passed during a turn, still to be animated

    ws_selection selection; // the last that the engine accepted; zeroed until there is one
    uint64_t reloads;       // the count of reloads that `selection` was compiled at
    // The latest report on the wanted jobs. It has no jobs while the engine has yet to make them.
    ws_engine_report report;

    ws_results results;   // all that has been measured
    ws_array output;      // for --output: the last result of the command line's workload, if right
    bool output_is_wrong; // that result was wrong, so `output` is empty
    ws_error left_out;    // why a film lacks one of the user's scenes
} ws_running;

typedef struct ws_session {
    const ws_options *options;
    ws_wanted wanted;
    ws_running running;
    // Moves along the timeline wait here until the steps are known. A click or F12 waits until the
    // picture is drawn, and no action may follow it until then.
    ws_queue queue;

    // The frame shows the three parts above, with a notice over them.
    ws_canvas canvas;
    ws_feedback feedback;
    ws_error notice; // an error, or with WS_OK a remark; its message is empty if there is none
    double notice_until;
    bool has_named_device;       // the user has been told if it is no GPU
    ws_picture held;             // the last frame of the scene before this one
    const ws_input *slide_image; // the last that a slide showed, and its texture
    GLuint slide_texture;
} ws_session;

// session.c: keeping the engine at work.

// machine->context must be current. If `window`, a context that shares with it, is given, the
// engine takes machine->context to a thread of its own, and `window` becomes current here.
ws_session *ws_session_create(const ws_options *options, ws_machine *machine,
                              const ws_context *window, ws_error *error);
// Accepts NULL. If the engine's turn does not end in a moment, the machine is marked as abandoned.
void ws_session_destroy(ws_session *session);

// Plays on by `seconds`, gives the engine an order if one is needed, and waits up to `patience`
// seconds for its report.
bool ws_session_advance(ws_session *session, double seconds, double patience, ws_error *error);
// Whether the engine has reached the wanted selection and progress.
static inline bool ws_session_has_caught_up(const ws_session *session) {
    const ws_running *running = &session->running;
    if (running->report.refusal.status != WS_OK) // ordering the same again would be in vain
        return true;
    return !running->is_waiting && running->report.is_settled &&
           running->order.serial == session->wanted.serial &&
           running->order.progress == session->wanted.place.progress;
}
// Whether the engine has also drawn all that is wanted, so that another turn would change nothing.
bool ws_session_is_settled(const ws_session *session);
// Advances until the session is settled, however long that takes.
bool ws_session_settle(ws_session *session, ws_error *error);

// Does what a key or a button asks, unless that concerns the window itself, as quitting does. The
// session must not be blocked, except for an action that shows or hides an overlay.
void ws_session_act(ws_session *session, ws_action action);

static inline bool ws_session_is_blocked(const ws_session *session) {
    return ws_queue_ends_with(&session->queue, WS_DO_CLICK) ||
           ws_queue_ends_with(&session->queue, WS_DO_SCREENSHOT);
}

// wanted.c: changing what is wanted.

// If the selection turns out not to run, the one before it comes back, with a notice.
void ws_session_select(ws_session *session, ws_selection selection);
// Selects what the scene says, and also takes its place, pace and look.
void ws_session_show(ws_session *session, const ws_scene *scene);
// Has the engine compile the sources again, because the user has saved one.
void ws_session_reload(ws_session *session);
// Replaces the refused selection by the newest fallback, of which there must be one.
void ws_session_fall_back(ws_session *session);
void ws_session_notify(ws_session *session, const ws_error *notice, double seconds);

// transport.c: moving through the run and its picture.

// Takes an action that changes no selection, such as play, step or seek.
void ws_session_transport(ws_session *session, ws_action action);
// Makes the moves in the queue if the steps are known by now.
void ws_session_make_moves(ws_session *session);
void ws_session_forget_moves(ws_session *session);
void ws_session_zoom(ws_session *session, double wheel_steps);
void ws_session_drag(ws_session *session, ws_point by);
// The seconds that the whole animation takes at the wanted speed. The jobs must be measured.
double ws_session_duration(const ws_session *session);

// settings.c: the sheet of settings.

ws_settings ws_session_settings(const ws_session *session);
// Returns whether the action was meant for the settings.
bool ws_session_edit(ws_session *session, ws_action action);

// tour.c: going through the scenes.

void ws_tour_start(ws_session *session, bool runs_by_itself);
// Returns whether the action was meant for the scenes. Any other action ends a tour.
bool ws_tour_act(ws_session *session, ws_action action);
// Also brings a kiosk back to its tour.
void ws_tour_advance(ws_session *session, double seconds);
// Called when the engine has refused the order. If that was a scene's, a tour goes on to the next
// scene, and a lecture gives the reason as its caption.
void ws_tour_note_refusal(ws_session *session, const ws_error *refusal);
// Ends a tour, since the user has touched something. A lecture goes on.
void ws_tour_hand_over(ws_session *session);

// dropped.c: files that are dropped on the window.

// Shows the data or the kernels, or else says why not. `paths` has a zero after each path, and the
// session takes it over. The session must be neither blocked nor waiting for a report.
void ws_session_open_dropped(ws_session *session, ws_text *paths);
void ws_session_free_dropped(ws_session *session);

// records.c: what is kept of the reports.

// The baseline's measurement on the wanted problem, or NULL until it has been timed.
const ws_record *ws_session_host_record(const ws_session *session);
// Keeps the report's measurements, and takes over its `output`.
void ws_session_record(ws_session *session, ws_engine_report *report);

// session_picture.c: the frame.

// Draws into the bound framebuffer. A bare picture has no pointer, overlay, notice or caption.
void ws_session_draw(ws_session *session, bool is_bare);
// Keeps the frame as it is now, to be shown until the next scene is ready.
void ws_session_hold_frame(ws_session *session);

#endif
