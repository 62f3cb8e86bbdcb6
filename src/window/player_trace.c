// A player's trace, which is made only when a view or the counts ask for it.
#include "window/player.h"

#include "io/source_folder.h"

bool ws_player_lacks_trace(const ws_player *player) {
    const ws_view *view = player->view;
    return !player->trace && player->trace_failure.status == WS_OK &&
           (view->follows_warp || (player->shows_counts && player->playback.is_toy) ||
            (view->wants_trace && view->wants_trace(player->playback.job)));
}

// The trace must be of the text that is running, whatever has been saved since.
void ws_player_trace(ws_player *player, uint32_t warp, uint64_t groups) {
    const ws_job *job = player->playback.job;
    ws_source_folder *folder = job->problem->machine->folder;
    ws_error failure;
    *player->activity = "Tracing…";
    if (folder)
        folder->goes_back = true;
    player->tracing.warp = warp;
    player->tracing.groups = groups;
    const ws_method_trace traced =
        ws_trace_method_small(&player->tracing, job->problem, job->method, &failure);
    player->trace = traced.trace;
    if (folder)
        folder->goes_back = false;
    ws_tracing_free_device(&player->tracing);
    if (!player->trace)
        player->trace_failure = failure;
    player->playback.trace = player->trace;
    player->playback.traced_size = traced.size;
    player->playback.is_trace_exact =
        player->trace && memcmp(&traced.size, &job->problem->task.size, sizeof(ws_size)) == 0;
    player->playback.is_toy &= ws_is_counted(&player->playback);
}

bool ws_player_focus(ws_player *player, ws_focus focus, ws_error *error) {
    ws_playback *playback = &player->playback;
    if (!player->view->follows_warp)
        return true;
    player->view_failure = player->trace_failure;
    if (!player->trace || (playback->warp && ws_is_same_focus(&playback->warp->wanted, &focus)))
        return true;
    ws_warp_trace *warp = &player->warps[player->warp_count++ % WS_COUNT(player->warps)];
    playback->warp = warp;
    playback->warp_steps_done = 0;
    return ws_warp_trace_make(warp, player->trace, focus, error);
}
