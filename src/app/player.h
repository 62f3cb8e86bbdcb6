// Moves one job back and forth through its steps. Going back replays from the input.
#ifndef WS_APP_PLAYER_H
#define WS_APP_PLAYER_H

#include "ui/view.h"

// Starts zeroed.
typedef struct ws_player {
    ws_playback playback;
    ws_canvas *canvas;
    const ws_view *view;
    ws_state view_state;
    bool is_warm, must_rewind;

    // Set these after opening it.
    bool is_unhurried; // no window waits for it
    bool keeps_result;
    ws_array result; // a copy of what its steps gave, from when it was measured
} ws_player;

// Compiles the method. Close the player even if this fails.
bool ws_player_open(ws_player *player, ws_problem *problem, const ws_method *method,
                    const ws_view *view, ws_canvas *canvas, ws_error *error);
void ws_player_close(ws_player *player);

bool ws_player_set_view(ws_player *player, const ws_view *view, ws_error *error);

// Works until about `deadline`, by ws_now(): first on timing and verifying the job, then on
// reaching `position`. At 2.5, two steps are over and the third is half shown.
bool ws_player_work(ws_player *player, double position, double deadline, ws_error *error);
bool ws_player_is_at(const ws_player *player, double position);

// Between positions and device time since the start.
double ws_player_position_at(const ws_player *player, double seconds);
double ws_player_seconds_at(const ws_player *player, size_t steps);

#endif
