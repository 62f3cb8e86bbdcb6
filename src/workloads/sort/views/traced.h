// What the trace of a plain sort says about one pass, key by key.
#ifndef WS_WORKLOADS_SORT_VIEWS_TRACED_H
#define WS_WORKLOADS_SORT_VIEWS_TRACED_H

#include "workloads/sort/views/keys.h"

enum { WS_NOBODY = UINT16_MAX };

typedef struct ws_traced_keys {
    bool is_known; // otherwise the pass is not traced, and the rest is empty
    bool has_groups;
    uint16_t partner[WS_MOST_HELD_KEYS]; // the other key of an invocation that reads just two
    uint16_t group[WS_MOST_HELD_KEYS];   // that sees to this position
    bool is_start[WS_MOST_HELD_KEYS];    // some invocation writes here first
} ws_traced_keys;

bool ws_sort_wants_trace(const ws_job *job);

// For the last pass of the first `steps_done` steps.
ws_traced_keys ws_trace_keys(const ws_playback *playback, size_t steps_done);

// The other keys than its own that an invocation of the latest pass reads, in order. Gives how
// many.
size_t ws_trace_reads(const ws_playback *playback, size_t invocation, size_t *positions,
                      size_t most);

// The position that is compared with this one, or SIZE_MAX. With no trace, it is the built-in
// shader's.
size_t ws_partner_of(const ws_traced_keys *traced, const ws_pass *pass, size_t position);

#endif
