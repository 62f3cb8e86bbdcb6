#include "ui/playback.h"

#include <math.h>

size_t ws_timeline_length(const ws_playback *playback) {
    if (playback->warp)
        return playback->warp->count;
    return playback->job ? playback->job->plan.step_count : 0;
}

size_t ws_timeline_done(const ws_playback *playback) {
    return playback->warp ? playback->warp_steps_done : playback->done;
}

// A race advances by device time. A trace has no times, so in the scope both sides go by steps.
static bool goes_by_time(const ws_playback both[2]) {
    return both[1].job && !both[0].warp && !both[1].warp;
}

double ws_playback_seconds(const ws_playback *playback, size_t steps) {
    double seconds = 0;
    for (size_t i = 0; i < steps; i++)
        seconds += playback->step_seconds[i];
    return seconds;
}

ws_label ws_step_time(const ws_playback *playback, size_t step) {
    const ws_plan *plan = &playback->job->plan;
    if (playback->has_median_steps && plan->steps[step].share == 1)
        return ws_format_seconds(playback->step_seconds[step]);
    const double whole = fmax(ws_playback_seconds(playback, plan->step_count), 1e-15);
    return ws_format("≈%s%% of the run",
                     ws_format("%.2g", fmin(100 * playback->step_seconds[step] / whole, 99)).text);
}

bool ws_all_measured(const ws_playback both[2]) {
    return both[0].measured && (both[1].measured || !both[1].job);
}

double ws_race_seconds(const ws_playback both[2]) {
    return fmax(fmax(both[0].measurement.seconds, both[1].measurement.seconds), 1e-12);
}

static double position_after(const ws_playback *playback, double seconds) {
    for (size_t i = 0; i < playback->job->plan.step_count; i++) {
        const double share = seconds / fmax(playback->step_seconds[i], 1e-15);
        if (share < 1 + 1e-6) // rounding must not start the next step
            return (double)i + (share > 1 - 1e-6 ? 1 : share);
        seconds -= playback->step_seconds[i];
    }
    return (double)playback->job->plan.step_count;
}

double ws_position_at(const ws_playback both[2], size_t side, double progress) {
    if (goes_by_time(both) && progress < 1)
        return position_after(&both[side], progress * ws_race_seconds(both));
    const double position = progress * (double)ws_timeline_length(&both[side]);
    return fabs(position - round(position)) < 1e-9 ? round(position) : position;
}

double ws_progress_at(const ws_playback both[2], size_t side, size_t steps) {
    const size_t all = ws_timeline_length(&both[side]);
    if (goes_by_time(both))
        return fmin(ws_playback_seconds(&both[side], steps) / ws_race_seconds(both), 1);
    return steps < all ? (double)steps / (double)all : 1;
}

bool ws_is_counted(const ws_playback *playback) {
    return playback->is_trace_exact && ws_trace_is_whole(playback->trace);
}

const char *const ws_count_names[] = {"steps in a row", "work", "reads", "sectors"};

uint64_t ws_count_of(const ws_playback *playback, ws_count count) {
    const ws_trace_totals *totals = &playback->trace->totals;
    const uint64_t counts[] = {totals->span, totals->busy_steps, totals->elements[0][WS_ACT_READ],
                               totals->sectors};
    return counts[count];
}

ws_label ws_count_label(const ws_playback *playback, ws_count count) {
    return ws_is_counted(playback) ? ws_format_count(ws_count_of(playback, count)) : ws_format("…");
}

ws_label ws_time_label(const ws_measurement *measured) {
    return measured->iterations > 0 ? ws_format_seconds(measured->seconds) : ws_format("not run");
}
