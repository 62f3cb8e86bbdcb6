// A player moves one job back and forth through its steps. Going back replays from the input.
#ifndef WS_WINDOW_PLAYER_H
#define WS_WINDOW_PLAYER_H

#include "ui/view.h"
#include "work/examine.h"

// What is taking time, in words for the user, or NULL for the steps. Another thread may read it.
typedef _Atomic(const char *) ws_activity;

// A player starts zeroed.
typedef struct ws_player {
    ws_playback playback;
    ws_canvas *canvas;
    ws_activity *activity;
    const ws_view *view;
    ws_view_state *view_state;
    ws_error
        view_failure; // why the view could not observe the job, or the scope could not trace it
    bool is_warm;     // the steps have run once, so the driver has finished compiling
    bool must_rewind; // the next move starts from the input, so that the view sees the steps
    ws_examination examination;
    ws_label objection;

    bool shows_counts; // so a toy is traced, even if its view needs no trace
    ws_tracing tracing;
    ws_trace *trace;
    ws_error trace_failure;
    ws_warp_trace warps[2]; // the frame may still be reading the one before the newest
    size_t warp_count;

    // The caller sets these two after opening the player.
    bool is_unhurried; // no window waits, so even a long run is also timed whole
    bool keeps_result;
    ws_array result; // if `keeps_result`, a copy of what the steps gave when they were measured
} ws_player;

// Compiles the method. Close the player even if this fails.
bool ws_player_open(ws_player *player, ws_problem *problem, const ws_method *method,
                    const ws_examination *found, const ws_view *view, ws_canvas *canvas,
                    ws_activity *activity, ws_error *error);
void ws_player_close(ws_player *player);

bool ws_player_set_view(ws_player *player, const ws_view *view, ws_error *error);

// Whether the view or the counts want a trace that has not been tried yet. The job must be
// measured.
bool ws_player_lacks_trace(const ws_player *player);
// Traces the job, with the first two fields of a ws_tracing. A failure is kept in `trace_failure`.
void ws_player_trace(ws_player *player, uint32_t warp, uint64_t groups);
// In the scope, makes the timeline follow the warp of `focus`. In other views it does nothing.
bool ws_player_focus(ws_player *player, ws_focus focus, ws_error *error);

// Measuring times and verifies the job, and after that moving takes it towards a position. Each
// call works until about `deadline`, a time by ws_now(), and the next call goes on from there.
bool ws_player_measure(ws_player *player, double deadline, ws_error *error);
bool ws_player_move(ws_player *player, double position, double deadline, ws_error *error);
bool ws_player_is_at(const ws_player *player, double position);

#endif
