// Monte-Carlo Pi: the share of random darts that land in a quarter circle is Pi / 4.
//
// A *lane* throws darts from a stream of its own. A *loop* is one run, in which every lane throws
// its share, and a lane's *tally* is its number of hits.
#ifndef WS_WORKLOADS_PI_WORKLOAD_H
#define WS_WORKLOADS_PI_WORKLOAD_H

#include "workloads/pi/reference.h"

enum { WS_PI_RNG, WS_PI_LANES, WS_PI_LAYOUT, WS_PI_SEEDING, WS_PI_PATH }; // option indices

typedef enum ws_pi_layout {
    WS_LAYOUT_TUNED,
    WS_LAYOUT_GLOBAL,
    WS_LAYOUT_LOCAL,
    WS_LAYOUT_HYBRID
} ws_pi_layout;

enum { WS_PI_KEPT_LOOPS = 64, WS_PI_FULL_CHECK_DARTS = 1 << 27, WS_PI_HOST_LANES = 64 };
enum { WS_BOARD_EDGE = 128, WS_BOARD_MARKS = 10240, WS_PI_MAX_THROWS = 512 };
enum { WS_PI_MOST_POURED = 4096 };

// The buffers that views read. plot.cl has the layout of the board and the marks.
#define WS_PI_TALLIES "the tallies"
#define WS_PI_BOARD "the board"
#define WS_PI_MARKS "the darts"
#define WS_PI_POURED "the latest darts"   // marks from the latest throwing step of a long run
#define WS_PI_TOTALS "the running totals" // the hits after each number of throwing steps

typedef struct ws_pi_problem {
    ws_split split; // how the first loop's darts are shared out
    ws_pi_layout layout;
    uint32_t width; // lanes per work-item in the tuned layout
    uint32_t pitch; // the number of lanes, rounded up to whole work-items
    struct {
        bool known;
        uint64_t hits[WS_DART_TYPES];
    } expected[WS_PI_KEPT_LOOPS]; // the host's full counts, shared by the methods
} ws_pi_problem;

// The state of a job.
typedef struct ws_darts {
    ws_split split; // how the current loop's darts are shared out
    uint32_t loop;
    uint64_t hits, darts;             // in the current loop
    uint64_t *tallies;                // the hits of each lane
    uint32_t *streams;                // where each lane stopped, if the method is a plan
    uint64_t total_hits, total_darts; // in all loops so far

    // The window's steps are: seed, a few ever longer throws, and add up. The two arrays are
    // indexed by the number of throws that are done.
    size_t throw_count;
    uint64_t depth_after[WS_PI_MAX_THROWS + 1];   // the darts that each lane has thrown
    uint64_t plotted_after[WS_PI_MAX_THROWS + 1]; // darts on the board: all, or a sample of many
    uint32_t poured_in[WS_PI_MAX_THROWS + 1];     // the marks in WS_PI_POURED; 0 in a short run
    uint32_t cells[WS_BOARD_EDGE * WS_BOARD_EDGE][2]; // the board's misses and hits
} ws_darts;

static inline ws_pi_problem *ws_pi_problem_of(const ws_job *job) {
    return WS_STATE(ws_pi_problem, job->problem->state);
}

static inline ws_darts *ws_darts_of(const ws_job *job) {
    return WS_STATE(ws_darts, job->state);
}

// A method's variant is its ws_dart_type. The first pass of a plan seeds the lanes.
bool ws_pi_plan(ws_job *job, ws_error *error);
bool ws_pi_check(ws_job *job, ws_verdict *verdict, ws_error *error);

extern const ws_routine ws_pi_loop, ws_curand;

#endif
