// What the scope steps through: every instruction of one warp, through all the passes of a trace.
#ifndef WS_UI_SCRIPT_H
#define WS_UI_SCRIPT_H

#include "scope/trace.h"

// The warp that the scope follows, and the cell that it tells about.
typedef struct ws_focus {
    bool is_chosen; // otherwise it is the warp of the first finding, or else the first
    uint32_t group, warp;
    bool has_cell;
    uint32_t array, element; // the array is counted among those of the kernel that is shown
} ws_focus;

bool ws_is_same_focus(const ws_focus *a, const ws_focus *b);

typedef struct ws_cue {
    const ws_traced_pass *pass;
    const ws_moment *moment;
} ws_cue;

// Starts zeroed.
typedef struct ws_script {
    const ws_trace *trace;
    ws_focus wanted, focus; // as it was asked for, and as it was settled
    ws_cue *cues;
    size_t count;
    size_t telling; // the cues up to the one that has a finding, or else costs the most
} ws_script;

// Replaces what the script held.
bool ws_script_write(ws_script *script, const ws_trace *trace, ws_focus wanted, ws_error *error);
void ws_script_free(ws_script *script);

static inline const ws_access *ws_cue_access(ws_cue cue) {
    return &cue.pass->accesses[cue.moment->first];
}

static inline const ws_site *ws_cue_site(ws_cue cue) {
    return ws_site_of(cue.pass, ws_cue_access(cue));
}

// How many times the least that it could cost: 1 for a perfect access, and 0 for no access.
double ws_cue_waste(ws_cue cue);

// The number of cues up to the next barrier or end of a pass, after `done` or before it.
size_t ws_script_leap(const ws_script *script, size_t done, int direction);

// In words: what it does, where in the run that is, and what it means.
ws_label ws_cue_label(ws_cue cue);
ws_label ws_cue_place(const ws_script *script, ws_cue cue);
ws_label ws_cue_sentence(ws_cue cue);

#endif
