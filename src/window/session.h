// The state behind the picture: what is chosen, what the engine last reported, and how far it has
// played. It knows no window system, so the window, screenshots and recordings all drive it alike.
#ifndef WS_WINDOW_SESSION_H
#define WS_WINDOW_SESSION_H

#include "window/engine_thread.h"
#include "window/scenes.h"

// Where the user is, in the run and in its picture.
typedef struct ws_place {
    double progress;
    bool playing;
    bool owes_first_step; // it goes to `first_step` once the steps are known
    uint64_t first_step;
    bool owes_whole_step;   // likewise, to the nearest end of a step
    bool owes_telling_step; // likewise, to the one that the scope says the most with
    ws_camera camera;
} ws_place;

// The chosen cell of the settings.
typedef struct ws_editor {
    size_t row, column;
    char typed[24];
} ws_editor;

// Going through scenes.
typedef struct ws_tour {
    bool is_on;
    bool runs_by_itself; // otherwise it waits for a key
    bool is_due;         // it starts when the first run ends, unless a key comes first
    bool is_altered;     // the choice need no longer be the scene's
    ws_label refusal;    // stands in for the caption of a scene that cannot run
    size_t index, laps;
    double shown_seconds, played_seconds; // since the scene's picture was ready
    enum { WS_CLIMB_OVER, WS_CLIMB_RISING } climb;
    size_t rungs;
    double waited_seconds, turn_seconds; // for this picture, and in all its turns since
    size_t turns;
} ws_tour;

// Files that were dropped on the window. Earlier choices may still point to them.
typedef struct ws_dropped {
    struct ws_dropped *next;
    ws_text paths[WS_MAX_INPUTS];
    ws_input inputs[WS_MAX_INPUTS];
} ws_dropped;

typedef struct ws_session {
    const ws_options *options;
    ws_canvas canvas;
    ws_engine engine;
    ws_engine_thread *thread; // NULL if the engine runs on the caller's

    ws_selection selection, remembered[WS_MAX_WORKLOADS]; // as the user chose them
    ws_selection running, accepted[WS_MAX_WORKLOADS];     // as the engine last agreed to them
    ws_selection earlier[32]; // the choices since then, to go back through if the last is refused
    size_t earlier_count;
    uint64_t choice;
    bool has_started, wants_rebuild, takes_any_rival;
    ws_engine_order order; // the latest
    bool is_waiting;       // for its report
    double chosen_at, ordered_at;
    ws_engine_report report; // its playbacks and stages are the selection's, or zeroed

    ws_results results, recorded;
    bool has_sought_peaks[2]; // through OpenGL and through OpenCL
    bool shows_recorded;
    const char *recorded_name;
    ws_array result; // for --output: the last method's on the first workload, if it was right
    bool result_was_wrong;

    ws_place place, place_before_choice;
    bool paused_by_user;
    bool is_posing; // for F12: it holds still at the end of a step, with no pointer
    double speed, unplayed_seconds;
    double run_seconds; // at the usual speed, or 0 to go by the number of steps
    double acted_at;
    ws_tour tour;
    size_t refused_scenes; // in a row
    ws_error left_out;     // why a film lacks one of the user's scenes
    ws_editor editor;
    ws_dropped *dropped;
    int theme;
    double scale;
    int owed_steps; // presses of Right, less those of Left, that wait for the steps to be known
    int owed_leaps; // the same with Shift

    int width, height; // of the frame, in pixels; 0 while nothing is to be drawn
    ws_point pointer, click;
    bool owes_click; // until the engine has drawn with the pointer there
    ws_overlay overlay;
    ws_error notice; // an error, or with WS_OK a remark; empty if there is none
    double notice_until;
    ws_feedback feedback;
} ws_session;

// machine->context must be current. With a `window` that shares with it, the engine gets a thread
// and that context, and the caller gets the window's.
ws_session *ws_session_create(const ws_options *options, ws_machine *machine,
                              const ws_context *window, ws_error *error);
// Takes NULL, too. It waits only a moment for the engine, and then abandons the machine to it.
void ws_session_destroy(ws_session *session);

// In session_choice.c. The choice shows at once, and runs when the engine gets to it. If it cannot
// run, the one before it comes back, with a notice. `rebuild` compiles even what has not changed.
void ws_session_select(ws_session *session, ws_selection wanted, bool rebuild);
// Makes it the selection, and unless it is the tour's, the one that its workload comes back with.
void ws_session_keep(ws_session *session, const ws_selection *selection);
// Starts afresh from what a command line or a scene says.
void ws_session_show(ws_session *session, const ws_slide *slide);
// Does what any action asks that does not concern the window itself.
void ws_session_act(ws_session *session, ws_action action);

// Plays on by `seconds`, and keeps the engine at work. It waits `patience` for a thread's report.
bool ws_session_advance(ws_session *session, double seconds, double patience, ws_error *error);
// Whether the report shows all that has been asked for.
bool ws_session_has_caught_up(const ws_session *session); // with the choice and the progress
bool ws_session_is_settled(const ws_session *session);
bool ws_session_settle(ws_session *session, ws_error *error); // however long that takes

// In transport.c. The first handles the actions that only move through the run.
void ws_session_transport(ws_session *session, ws_action action);
void ws_session_pay_moves(ws_session *session);
void ws_session_zoom(ws_session *session, double wheel_steps);
void ws_session_drag(ws_session *session, ws_point by);
// These two need the playbacks to be measured.
void ws_session_go_to_step(ws_session *session, uint64_t step);
double ws_session_duration(const ws_session *session); // of the animation at this speed

// In settings.c. The second gives whether the action was for the settings.
ws_settings ws_session_settings(const ws_session *session);
bool ws_session_edit(ws_session *session, ws_action action);

// In tour.c. The second gives whether the action was for the scenes, and ends a tour if it was not.
void ws_tour_start(ws_session *session, bool runs_by_itself);
bool ws_tour_act(ws_session *session, ws_action action);
void ws_tour_advance(ws_session *session, double seconds);
const char *ws_tour_caption(const ws_session *session); // NULL outside the scenes
void ws_tour_hand_over(ws_session *session);            // to the user, who has touched something

// In dropped.c. It shows the files' data, or else says why not.
void ws_session_open_data(ws_session *session, const char *const *paths, size_t count);
void ws_session_free_dropped(ws_session *session);

// In records.c.
const ws_record *ws_session_host_record(const ws_session *session);    // NULL until it is timed
void ws_session_record(ws_session *session, ws_engine_report *report); // takes over its result

// Into the bound framebuffer.
void ws_session_draw(ws_session *session);

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds);

#endif
