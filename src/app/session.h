// The state behind the picture: what is chosen, what is running, and how far it has played.
// It knows no window system, so the window, screenshots and recordings all drive it alike.
#ifndef WS_APP_SESSION_H
#define WS_APP_SESSION_H

#include "app/options.h"
#include "app/player.h"
#include "ui/frame/scene.h"

// What the user has chosen for one workload.
typedef struct ws_selection {
    ws_task task;
    const ws_method *method, *rival; // the rival is NULL outside a race
    const ws_view *view;
} ws_selection;

enum { WS_MAX_RECORDS = 128 };

typedef struct ws_session {
    const ws_options *options;
    ws_machine *machine;
    ws_canvas canvas;

    ws_selection selection;
    ws_selection remembered[WS_MAX_WORKLOADS];
    ws_problem *problem;
    ws_player players[2];
    size_t player_count;
    uint64_t builds_before; // the source folder's count, before the players were made
    bool recorded;          // the players' measurements are in the records
    ws_record records[WS_MAX_RECORDS];
    size_t record_count;
    ws_array result; // for --output: the last method's on the first workload, if it was right
    bool result_was_wrong;

    double progress; // from 0 to 1: of the steps, or in a race of the longer time
    bool playing, paused_by_user;
    double speed;
    ws_camera camera;
    ws_point pointer;
    ws_overlay overlay;
    ws_error notice; // an error, or with WS_OK a remark; empty if there is none
    double notice_until;
    ws_feedback feedback;
} ws_session;

// Needs machine->context.
ws_session *ws_session_create(const ws_options *options, ws_machine *machine, ws_error *error);
void ws_session_destroy(ws_session *session); // takes NULL, too

// Switches over, or leaves everything as it was. `rebuild` compiles even what has not changed.
bool ws_session_select(ws_session *session, ws_selection wanted, bool rebuild, ws_error *error);

// What an action would select, in selection.c. False if it selects nothing new.
bool ws_session_selection_for(const ws_session *session, ws_action action, ws_selection *wanted);
ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload);

// Goes through the other methods, from the last and usually fastest down, and then gives NULL.
const ws_method *ws_selection_next_rival(const ws_selection *selection);

// Plays on by `seconds`, and gives the device until `deadline` to catch up.
bool ws_session_advance(ws_session *session, double seconds, double deadline, ws_error *error);
bool ws_session_is_settled(const ws_session *session);

// In transport.c. The first handles the actions that only move through the run.
void ws_session_transport(ws_session *session, ws_action action);
void ws_session_go_to_step(ws_session *session, uint64_t step);
double ws_session_position(const ws_session *session, size_t player);
double ws_session_duration(const ws_session *session); // of the animation at this speed
void ws_session_zoom(ws_session *session, double wheel_steps);
void ws_session_drag(ws_session *session, ws_point by);

// Into the bound framebuffer.
void ws_session_draw(ws_session *session, int pixel_width, int pixel_height);

void ws_session_notify(ws_session *session, const ws_error *notice, double seconds);

#endif
