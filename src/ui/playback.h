// A job that is part of the way through its steps, and where that is on the timeline.
//
// Progress runs from 0 to 1: over the steps, or in a race over the longer of the two times. A
// position counts one job's steps: at 2.5, two are over and the third is half shown.
#ifndef WS_UI_PLAYBACK_H
#define WS_UI_PLAYBACK_H

#include "scope/trace.h"
#include "work/measure.h"

// The warp that the scope follows, and the cell whose history it lists.
typedef struct ws_focus {
    bool is_chosen; // if not, the scope follows the warp of the first finding, or else the first
    uint32_t group, warp;
    bool has_cell;
    uint32_t array, element; // the array is counted among those of the kernel that is shown
} ws_focus;

bool ws_is_same_focus(const ws_focus *a, const ws_focus *b);

// One instruction of the warp: an access to memory, or a barrier.
typedef struct ws_warp_step {
    const ws_traced_pass *pass;
    const ws_instruction *instruction;
} ws_warp_step;

typedef struct ws_warp_trace {
    const ws_trace *trace;
    ws_focus wanted; // as it was asked for
    ws_focus focus;  // the same, with a warp filled in if none was chosen
    ws_warp_step *steps;
    size_t count;
    size_t highlight; // the number of steps up to the first finding, or else the costliest request
} ws_warp_trace;

// `warp` is zeroed or was made before, and what it held is freed.
bool ws_warp_trace_make(ws_warp_trace *warp, const ws_trace *trace, ws_focus wanted,
                        ws_error *error);
void ws_warp_trace_free(ws_warp_trace *warp);

// The number of steps up to the next barrier or end of a pass, going on or back from `done` steps.
size_t ws_next_barrier(const ws_warp_trace *warp, size_t done, bool forwards);

// The access of the step's first lane.
static inline const ws_access *ws_warp_step_access(ws_warp_step step) {
    return &step.pass->accesses[step.instruction->first];
}

// The step's cost over the least that it could cost: 1 for a perfect access, and 0 for a barrier.
double ws_warp_step_waste(ws_warp_step step);

// The step in words: what it does, where in the run it is, and what its cost means.
ws_label ws_warp_step_label(ws_warp_step step);
ws_label ws_warp_step_place(const ws_warp_trace *warp, ws_warp_step step);
ws_label ws_warp_step_sentence(ws_warp_step step);
// The pass that is shown once this many of the warp's steps are done. The trace must have a pass.
const ws_traced_pass *ws_warp_pass_after(const ws_warp_trace *warp, size_t steps_done);
// The warp's focus, with a group and a warp that this pass has.
ws_focus ws_warp_focus_in(const ws_warp_trace *warp, const ws_traced_pass *pass);

ws_label ws_warp_step_finding(const ws_trace *trace, ws_warp_step step); // or empty, if it has none

enum { WS_PLAYBACK_ROUNDS = 25, WS_PLAYBACK_SWEEP = 24 };

typedef struct ws_round_record {
    double seconds, share_correct;
} ws_round_record;

typedef struct ws_playback {
    ws_job *job;
    size_t done;       // steps that the device has run
    float phase;       // how far the animation of the last such step has come, from 0 to 1
    uint64_t revision; // changes whenever the device's data does
    bool is_observed;  // the current view has seen the job's data, and so can draw

    const ws_trace *trace; // NULL unless a view has asked for it, and it could be made
    ws_size traced_size;
    bool is_trace_exact; // the trace was made at the job's own size, and not a smaller one
    bool is_toy;         // the job is so small that its trace's counts say more than its time does
    // While the scope is shown, the timeline goes through this warp's steps and not the job's.
    const ws_warp_trace *warp;
    size_t warp_steps_done;

    bool measured; // the job is timed and verified; until then the fields below are empty
    ws_measurement measurement;
    double *step_seconds;  // one for each step; they add up to the measurement's time
    bool has_median_steps; // if not, each step was timed once, and is only a share of the whole
    ws_round_record rounds[WS_PLAYBACK_ROUNDS]; // if the workload shows them
    size_t round_count;

    // If the view has a `swept_option`, the times at its values. The points arrive one by one.
    ws_sweep_point sweep[WS_PLAYBACK_SWEEP];
    size_t sweep_count;
    double swept_items; // the size of each run of the sweep
    bool is_swept;      // no more points will come
} ws_playback;

// The number of steps on the timeline, and the number that are done.
size_t ws_timeline_length(const ws_playback *playback);
size_t ws_timeline_done(const ws_playback *playback);

// What a toy run costs on any device. The first three count accesses to memory: the longest chain
// of them, all of them, and those that read global memory.
typedef enum ws_count { WS_COUNT_STEPS, WS_COUNT_WORK, WS_COUNT_READS, WS_COUNT_SECTORS } ws_count;
extern const char *const ws_count_names[];

bool ws_is_counted(const ws_playback *playback); // it has a whole trace, at the job's own size
uint64_t ws_count_of(const ws_playback *playback, ws_count count);    // which must be counted
ws_label ws_count_label(const ws_playback *playback, ws_count count); // "…" until it is

ws_label ws_time_label(const ws_measurement *measured);

// The device's time over the first `steps`.
double ws_playback_seconds(const ws_playback *playback, size_t steps);

// One step's time in words, as a share of the run unless it was measured by itself.
ws_label ws_step_time(const ws_playback *playback, size_t step);

// `both` has a playback for each side of a race, and outside a race the second is zeroed. The last
// three functions may be called only once ws_all_measured() is true.
bool ws_all_measured(const ws_playback both[2]);
double ws_race_seconds(const ws_playback both[2]);
double ws_position_at(const ws_playback both[2], size_t side, double progress);
double ws_progress_at(const ws_playback both[2], size_t side, size_t steps);

#endif
