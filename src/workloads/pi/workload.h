// Monte-Carlo Pi: the share of random darts that land in a quarter circle is Pi / 4.
#ifndef WS_WORKLOADS_PI_WORKLOAD_H
#define WS_WORKLOADS_PI_WORKLOAD_H

#include "gpu/cl/slices.h"
#include "workloads/pi/audit.h"

enum { WS_PI_RNG, WS_PI_LANES, WS_PI_LAYOUT, WS_PI_SEEDING, WS_PI_PATH };
extern const char *const ws_generator_names[];

typedef enum ws_layout { WS_TUNED, WS_GLOBAL, WS_LOCAL_GROUP, WS_HYBRID } ws_layout;

enum { WS_PI_KEPT_LOOPS = 64, WS_PI_FULL_CHECK_DARTS = 1 << 27 };

typedef struct ws_pi_problem {
    ws_problem base;
    ws_deal deal; // of the first loop
    ws_layout layout;
    uint32_t width; // lanes per work-item in the tuned layout
    struct {
        bool known;
        uint64_t hits[WS_DART_TYPES];
    } expected[WS_PI_KEPT_LOOPS]; // the host's full counts, shared by the methods
} ws_pi_problem;

bool ws_pi_problem_create(ws_problem *base, ws_error *error);

// What every kind of dart thrower has: a count for the current loop, and totals.
typedef struct ws_darts_job {
    ws_job base;
    ws_deal deal; // of the current loop
    uint32_t loop;
    uint64_t hits, darts;
    uint64_t total_hits, total_darts;
} ws_darts_job;

bool ws_darts_begin_loop(ws_job *base, uint32_t loop, ws_error *error);

// Judges the loop's hits, and adds them to the totals. `tallies` need not have its deal and its
// total. Up to about 1e8 darts, or without its lanes, the host counts every dart.
ws_verdict ws_darts_verify(ws_darts_job *job, ws_tallies tallies);

enum { WS_BOARD_EDGE = 128, WS_BOARD_MARKS = 10240, WS_PI_MAX_THROWS = 512 };

// What the window draws; plot.cl has the layout.
typedef struct ws_pi_board {
    ws_cl_program program;
    cl_kernel plot;
    ws_bridge_buffer cells, marks;
    uint64_t plotted; // darts in the cells: all of them, or a sample of a large run
    uint64_t hits_after[WS_PI_MAX_THROWS + 1]; // each number of throwing steps
} ws_pi_board;

typedef struct ws_pi_job {
    ws_darts_job darts;
    ws_cl_program programs[3];
    cl_kernel seed, throw_darts, add_up;
    ws_cl_buffer streams, tallies, sums, total;
    uint32_t pitch;            // lanes, padded to whole vectors
    size_t group_size, groups; // of the throws
    size_t seed_group_size, seed_groups_per_job, sum_group_size;
    uint32_t quota; // the most darts per lane in one dispatch
    uint64_t depth; // darts per lane thrown so far
    uint64_t *host_tallies;
    uint32_t *host_streams;

    // The window's steps: seed, a few ever longer throws, and add up.
    uint64_t depth_after[WS_PI_MAX_THROWS + 1];
    size_t throw_count;
    ws_pi_board board; // made by ws_pi_watch
} ws_pi_job;

extern const ws_job_class ws_pi_job_class, ws_pi_loop_class, ws_curand_class;

// The plan, in plan.c. A throw continues from job->depth.
bool ws_pi_plan(ws_pi_job *job, ws_error *error);
bool ws_pi_compile(ws_pi_job *job, ws_cl_program *program, const char *file, uint32_t width,
                   ws_dart_type type, ws_error *error);
ws_cl_pass ws_pi_seed_pass(const ws_pi_job *job);
ws_cl_pass ws_pi_throw_pass(const ws_pi_job *job, uint32_t quota);
ws_cl_pass ws_pi_sum_pass(const ws_pi_job *job);

// Makes steps draw on job->board from now on.
bool ws_pi_watch(ws_job *base, ws_error *error);
bool ws_pi_board_clear(ws_pi_job *job, ws_error *error);
bool ws_pi_board_plot(ws_pi_job *job, uint64_t new_depth, ws_error *error);
// If the board disagrees with the count, says so in `mismatch`.
bool ws_pi_board_check(ws_pi_job *job, ws_label *mismatch, ws_error *error);
void ws_pi_board_destroy(ws_pi_board *board);

static inline const ws_cl *ws_pi_cl_of(const ws_pi_job *job) {
    return &job->darts.base.problem->machine->bridge.cl;
}

#endif
