// The passes of a loop: seed the lanes, throw, add up. A turn of a pass is one dart for each lane.
#include "workloads/pi/workload.h"

#include <math.h>

enum { MOST_PLOTTED_PER_STEP = 1 << 20, PLOT_GROUP_SIZE = 16 };
enum { SEED, THROW, ADD_UP }; // the passes of a run

static const char streams[] = "the streams", sums[] = "the groups' sums", total[] = "the total",
                  poured_cells[] = "the latest darts' board"; // which nothing reads

// Kernels that test no dart are always built for one type, so that the driver's cache has them.
static size_t kernel_of(ws_job *job, const char *file, const char *entry, uint32_t width,
                        ws_dart_type type) {
    const ws_defines defines =
        ws_define("GENERATOR=%d WIDTH=%u DART=%d FLOATING=%d EDGE=%d MARKS=%d",
                  (int)ws_pi_problem_of(job)->split.generator, width,
                  type == WS_FP32 || type == WS_INT32 ? 32 : 64, type == WS_FP32 || type == WS_FP64,
                  WS_BOARD_EDGE, WS_BOARD_MARKS);
    return ws_plan_kernel(&job->plan, (ws_kernel){file, entry, defines});
}

// A power of two, up to `wanted`, that the kernels allow and that is not mostly idle.
static size_t group_size_for(const ws_job *job, size_t wanted, uint64_t work_items) {
    size_t size = 1;
    while (size < work_items && 2 * size <= WS_MIN(wanted, job->group_limit))
        size *= 2;
    return size;
}

static ws_pass seed_pass(ws_job *job) {
    const ws_pi_problem *problem = ws_pi_problem_of(job);
    const ws_split *split = &problem->split;
    const ws_stream origin = split->classic ? ws_stream_classic(split->generator, split->seed, 0)
                                            : ws_stream_disjoint(split->generator, split->seed);
    const size_t group_size = group_size_for(job, 64, 64);
    // Jumping ahead in one of Marsaglia's generators takes thousands of instructions for each lane.
    const double fast_rate =
        split->generator == WS_PHILOX ? 5e10 : 5e8; // lanes per second on an H100
    return (ws_pass){
        .kernel = kernel_of(job, "kernels/pi/seed.cl", "seed", 1, WS_FP32),
        .groups = {ws_divide_up(problem->pitch, group_size)},
        .group_size = {group_size},
        .args = {WS_UINT(problem->pitch),
                 {WS_ARG_ULONG, "first_dart", .value = split->first},
                 WS_ULONG(split->share),
                 WS_UINT(split->classic),
                 WS_UINT(origin.z),
                 WS_UINT(origin.w),
                 WS_UINT(origin.c),
                 WS_UINT(origin.j),
                 WS_BUFFER(streams),
                 WS_BUFFER(WS_PI_TALLIES)},
        .group_cost = 1e9 * (double)group_size / fast_rate,
    };
}

static bool sums_in_groups(const ws_pi_problem *problem) {
    return problem->layout == WS_LAYOUT_LOCAL || problem->layout == WS_LAYOUT_HYBRID;
}

static uint64_t darts_per_launch(const ws_job *job) {
    const ws_pi_problem *problem = ws_pi_problem_of(job);
    const ws_cl_device *device = &job->problem->device.cl;
    // Even a slow GPU ends such a dispatch long before a desktop's watchdog would.
    const uint64_t budget =
        (uint64_t)(problem->layout == WS_LAYOUT_LOCAL ? 1 : device->compute_units) << 24;
    // Under rusticl too, llvmpipe silently stops a work-item after 65,535 loop iterations.
    const uint64_t most =
        ws_contains_ignoring_case(device->name.text, "llvmpipe") ? 1 << 12 : 1 << 20;
    return ws_round_up(WS_MIN(ws_divide_up(budget, problem->split.lanes), most), 8);
}

static ws_pass throw_pass(ws_job *job) {
    static const char *const entries[] = {"throw_tuned", "throw_global", "throw_local",
                                          "throw_hybrid"};
    const ws_pi_problem *problem = ws_pi_problem_of(job);
    const ws_split *split = &problem->split;
    const uint64_t work_items = problem->pitch / problem->width;
    const bool one_group = problem->layout == WS_LAYOUT_LOCAL;
    size_t wanted = job->problem->on_gpu ? 256 : 32;
    if (one_group || problem->width > 1)
        wanted = one_group ? 1024 : 1;
    const size_t group_size = group_size_for(job, wanted, work_items);
    ws_pass pass = {
        .kernel = kernel_of(
            job, problem->layout == WS_LAYOUT_TUNED ? "kernels/pi/tuned.cl" : "kernels/pi/plain.cl",
            entries[problem->layout], problem->width, (ws_dart_type)job->method->variant),
        .groups = {one_group ? 1 : ws_divide_up(work_items, group_size)},
        .group_size = {group_size},
        .args = {WS_UINT(split->lanes),
                 WS_UINT(problem->pitch),
                 WS_ULONG(split->darts),
                 WS_ULONG(split->share),
                 {.kind = WS_ARG_FIRST_TURN},
                 {.kind = WS_ARG_TURNS},
                 WS_BUFFER(streams),
                 WS_BUFFER(WS_PI_TALLIES)},
        .turns = split->share,
        .turns_per_launch = darts_per_launch(job),
    };
    if (sums_in_groups(problem)) {
        pass.args[8] = WS_BUFFER(sums);
        pass.args[9] = WS_LOCAL(sizeof(uint64_t) * group_size);
    } else if (problem->layout == WS_LAYOUT_TUNED) {
        pass.args[8] = WS_ULONG(split->seed);
    }
    return pass;
}

static ws_pass sum_pass(ws_job *job, size_t throwing_groups) {
    const ws_pi_problem *problem = ws_pi_problem_of(job);
    const bool grouped = sums_in_groups(problem);
    const ws_dart_type type =
        problem->layout == WS_LAYOUT_TUNED ? WS_FP32 : (ws_dart_type)job->method->variant;
    const size_t group_size = group_size_for(job, 256, 256);
    return (ws_pass){
        .kernel = kernel_of(job, "kernels/pi/plain.cl", "add_up", 1, type),
        .groups = {1},
        .group_size = {group_size},
        .args = {WS_UINT(grouped ? throwing_groups : problem->split.lanes),
                 WS_BUFFER(grouped ? sums : WS_PI_TALLIES), WS_BUFFER(total),
                 WS_LOCAL(sizeof(uint64_t) * group_size)},
    };
}

// Draws the first of the darts that `throwing` is about to throw.
static ws_pass plot_pass(ws_job *job, ws_pass throwing) {
    const uint32_t lanes = ws_pi_problem_of(job)->split.lanes;
    ws_pass pass = throwing;
    pass.kernel =
        kernel_of(job, "kernels/pi/plot.cl", "plot", 1, (ws_dart_type)job->method->variant);
    pass.is_for_picture = true;
    pass.turns = pass.turns_per_launch =
        WS_MIN(pass.turns, ws_divide_up(MOST_PLOTTED_PER_STEP, lanes));
    pass.group_size[0] = WS_MIN(job->group_limit, PLOT_GROUP_SIZE);
    pass.groups[0] = (size_t)ws_divide_up(lanes, pass.group_size[0]);
    pass.args[7] = WS_BUFFER(WS_PI_BOARD);
    pass.args[8] = WS_BUFFER(WS_PI_MARKS);
    pass.args[9] = (ws_arg){0};
    return pass;
}

// After this many darts, the board hardly changes from one step to the next.
static bool is_long(const ws_split *split) {
    return split->darts > MOST_PLOTTED_PER_STEP / 4;
}

// Lists a few of the darts that `plot` draws, and returns how many. plot.cl lists only a run's
// first darts, so it is told that these are those, and is given only lanes that throw their whole
// share.
static uint32_t add_pouring(ws_job *job, ws_pass plot) {
    const ws_split *split = &ws_darts_of(job)->split;
    // A sole lane may be one dart short of its share.
    const uint32_t lanes =
        (uint32_t)WS_MIN(WS_MAX(split->darts / split->share, 1), WS_PI_MOST_POURED);
    const uint64_t left = split->darts - plot.first_turn;
    plot.first_turn = 0;
    plot.turns = plot.turns_per_launch = WS_MIN(plot.turns, WS_PI_MOST_POURED / lanes);
    plot.groups[0] = (size_t)ws_divide_up(lanes, plot.group_size[0]);
    plot.args[0].value = lanes;
    plot.args[7] = WS_BUFFER(poured_cells);
    plot.args[8] = WS_BUFFER(WS_PI_POURED);
    ws_plan_add_pass(&job->plan, plot);
    return (uint32_t)WS_MIN(lanes * plot.turns, left);
}

// The step throws until each lane has thrown `depth` darts, and notes the running total.
static void add_throwing_step(ws_job *job, const ws_pass run[3], uint64_t depth) {
    ws_darts *own = ws_darts_of(job);
    ws_plan *plan = &job->plan;
    const size_t before = own->throw_count++, first = plan->pass_count;
    ws_pass throwing = run[THROW];
    throwing.first_turn = own->depth_after[before];
    throwing.turns = depth - throwing.first_turn;
    const ws_pass plot = plot_pass(job, throwing);
    own->depth_after[before + 1] = depth;
    own->plotted_after[before + 1] = own->plotted_after[before] +
                                     ws_split_darts(&own->split, plot.first_turn + plot.turns) -
                                     ws_split_darts(&own->split, plot.first_turn);
    ws_plan_add_pass(plan, plot);
    own->poured_in[before + 1] = is_long(&own->split) ? add_pouring(job, plot) : 0;
    ws_plan_add_pass(plan, throwing);
    ws_plan_add_pass(plan, run[ADD_UP]);
    const ws_arg slot = {WS_ARG_BUFFER, .buffer = WS_PI_TOTALS,
                         .value = sizeof(uint64_t) * (before + 1)};
    ws_plan_add_pass(plan, (ws_pass){WS_PASS_COPY, .args = {WS_BUFFER(total), slot}});
    ws_plan_add_step(
        plan,
        &(ws_step){
            {first, plan->pass_count - first},
            THROW,
            (double)throwing.turns / (double)own->split.share,
            ws_format("Throw %s per lane", ws_format_count(throwing.turns).text),
            .sentence = {"Each lane draws pairs of random numbers, and counts those that land in "
                         "the circle."}});
}

// Each step throws a fixed factor more, so the steps are evenly spaced on a logarithmic axis. But
// none grows so long that the picture would stand still.
static void add_steps(ws_job *job, const ws_pass run[3]) {
    enum { STAGES = 40 };
    ws_darts *own = ws_darts_of(job);
    ws_plan *plan = &job->plan;
    ws_plan_add_buffer(plan,
                       (ws_buffer){WS_PI_BOARD, sizeof own->cells, WS_START_ZEROED,
                                   .output = own->cells, .is_evidence = true, .is_drawn = true});
    ws_plan_add_buffer(plan, (ws_buffer){WS_PI_MARKS, 4 * sizeof(uint32_t) * WS_BOARD_MARKS,
                                         .start = WS_START_ZEROED});
    ws_plan_add_buffer(
        plan, (ws_buffer){WS_PI_TOTALS, sizeof own->depth_after, .memory = WS_MEMORY_HOST});
    if (is_long(&own->split)) {
        ws_plan_add_buffer(plan,
                           (ws_buffer){poured_cells, sizeof own->cells, .start = WS_START_ZEROED});
        ws_plan_add_buffer(plan, (ws_buffer){WS_PI_POURED, 4 * sizeof(uint32_t) * WS_PI_MOST_POURED,
                                             .start = WS_START_ZEROED});
    }
    ws_plan_show_pass(plan, SEED, "Seed the lanes",
                      own->split.classic
                          ? "Each lane starts from the seed plus its own number."
                          : "Each lane jumps ahead to its own stretch of one long stream.");
    const uint64_t share = own->split.share;
    const uint64_t longest =
        WS_MAX(run[THROW].turns_per_launch, ws_divide_up(share, WS_PI_MAX_THROWS - STAGES));
    own->throw_count = 0;
    for (uint64_t stage = 1, depth = 0; stage <= STAGES; stage++) {
        const uint64_t wanted =
            stage == STAGES ? share : (uint64_t)pow((double)share, (double)stage / STAGES);
        while (depth < wanted) {
            depth = WS_MIN(wanted, depth + longest);
            add_throwing_step(job, run, depth);
        }
    }
    ws_plan_show_pass(
        plan, ADD_UP, "Add up",
        "One work group adds up the hits. Four times their share of the darts is the estimate.");
}

bool ws_pi_plan(ws_job *job, ws_error *error) {
    const ws_pi_problem *problem = ws_pi_problem_of(job);
    const ws_cl_device *device = &job->problem->device.cl;
    if (job->method->variant == WS_FP64 && !device->has_fp64)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s has no double precision; int64 is as exact, and runs anywhere",
                       device->name.text);
    ws_fields_set_count(&job->fields, "lanes", problem->split.lanes);
    if (problem->layout == WS_LAYOUT_TUNED)
        ws_fields_set_text(&job->fields, "path",
                           ws_path_names[problem->width > 1 ? WS_FOR_CPU : WS_FOR_GPU]);
    ws_pass run[3] = {[SEED] = seed_pass(job)};
    run[THROW] = throw_pass(job);
    run[ADD_UP] = sum_pass(job, run[THROW].groups[0]);

    ws_darts *own = ws_darts_of(job);
    ws_plan *plan = &job->plan;
    const size_t pitch = problem->pitch;
    ws_plan_add_buffer(
        plan, (ws_buffer){total, sizeof own->hits, WS_START_POISONED, .output = &own->hits});
    ws_plan_add_buffer(plan, (ws_buffer){sums, sizeof(uint64_t) * run[THROW].groups[0],
                                         .start = WS_START_POISONED});
    ws_plan_add_buffer(plan,
                       (ws_buffer){WS_PI_TALLIES, sizeof *own->tallies * pitch, WS_START_POISONED,
                                   .output = own->tallies, .is_evidence = true});
    ws_plan_add_buffer(plan, (ws_buffer){streams, 4 * sizeof *own->streams * pitch,
                                         .output = own->streams, .is_evidence = true});
    for (size_t i = 0; i < WS_COUNT(run); i++)
        ws_plan_add_pass(plan, run[i]);
    // Each lane's stream and tally are written once, and read and written by every launch.
    const uint64_t launches =
        ws_divide_up(ws_pi_problem_of(job)->split.share, darts_per_launch(job));
    job->cost.bytes = 24.0 * ws_pi_problem_of(job)->pitch * (double)(1 + 2 * launches);
    ws_plan_end_run(plan);
    if (job->wants_steps)
        add_steps(job, run);
    return true;
}
