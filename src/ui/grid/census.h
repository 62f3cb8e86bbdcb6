// What each lane of a traced pass does to global memory, gathered once for all frames.
#ifndef WS_UI_GRID_CENSUS_H
#define WS_UI_GRID_CENSUS_H

#include "ui/view.h"

// A group counts as the last of these that any of its lanes is.
typedef enum ws_lane_use {
    WS_LANE_UNTRACED,
    WS_LANE_BUSY,
    WS_LANE_SPARE,  // it never touches global memory
    WS_LANE_OUTSIDE // it goes out of bounds
} ws_lane_use;

typedef struct ws_lane_record {
    uint64_t arrays;  // a bit for each global array that it touches
    uint32_t element; // the first that it takes of the census's array, or UINT32_MAX
    ws_lane_use use;
} ws_lane_record;

enum { WS_MOST_BINS_ACROSS = 96, WS_MOST_BINS_IN_LINE = 1024 };

typedef struct ws_census {
    const ws_traced_pass *pass;
    ws_lane_record *lanes;   // group by group, in the order of the pass's `kept_groups`
    ws_lane_use *groups;     // in the same order
    uint64_t spare, outside; // the numbers of such lanes

    // The global array that the most lanes touch, or WS_NO_ARRAY. A line has one row.
    uint32_t array, columns, rows;
    // A large array has several elements in each bin: `step` along x, and as many along y.
    uint32_t step, bin_columns, bin_rows;
    // For each bin, the first work-item that takes an element of it, plus one; or 0.
    uint32_t takers[WS_MOST_BINS_ACROSS * WS_MOST_BINS_ACROSS];
} ws_census;

// The census of this pass, which the view's state keeps, or NULL on failure.
const ws_census *ws_census_of(ws_view_state *state, const ws_traced_pass *pass, ws_error *error);

// The records of a group's lanes, or NULL if the trace has not kept the group.
const ws_lane_record *ws_census_group(const ws_census *census, uint32_t group);

bool ws_touches_global(const ws_traced_pass *pass, const ws_access *access);

#endif
