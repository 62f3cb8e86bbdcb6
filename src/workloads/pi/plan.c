// The passes of a loop: seed the lanes, throw as often as needed, add up.
#include "workloads/pi/workload.h"

#include "base/number.h"
#include "os/clock.h"

#include <math.h>

static const ws_pi_problem *problem_of(const ws_pi_job *job) {
    return (const ws_pi_problem *)job->darts.base.problem;
}

bool ws_pi_compile(ws_pi_job *job, ws_cl_program *program, const char *file, uint32_t width,
                   ws_dart_type type, ws_error *error) {
    ws_job *base = &job->darts.base;
    const ws_label defines = ws_format(
        "GENERATOR=%d WIDTH=%u DART=%d FLOATING=%d EDGE=%d MARKS=%d",
        (int)problem_of(job)->deal.generator, width, type == WS_FP32 || type == WS_INT32 ? 32 : 64,
        type == WS_FP32 || type == WS_FP64, WS_BOARD_EDGE, WS_BOARD_MARKS);
    const double start = ws_now();
    const bool ok = ws_cl_program_build(program, ws_pi_cl_of(job), &base->problem->machine->sources,
                                        file, defines.text, error);
    base->compile_seconds += ws_now() - start;
    return ok;
}

static bool make_kernels(ws_pi_job *job, ws_error *error) {
    static const char *const throwers[] = {"throw_tuned", "throw_global", "throw_local",
                                           "throw_hybrid"};
    const ws_pi_problem *problem = problem_of(job);
    const bool is_tuned = problem->layout == WS_TUNED;
    ws_cl_program *seed = &job->programs[0], *plain = &job->programs[1], *tuned = &job->programs[2];
    // Kernels that test no dart are always built for one type, so the driver's cache has them.
    const ws_dart_type type = (ws_dart_type)job->darts.base.method->variant;
    if (!ws_pi_compile(job, seed, "kernels/pi/seed.cl", 1, WS_FP32, error) ||
        !ws_pi_compile(job, plain, "kernels/pi/plain.cl", 1, is_tuned ? WS_FP32 : type, error) ||
        (is_tuned &&
         !ws_pi_compile(job, tuned, "kernels/pi/tuned.cl", problem->width, type, error)))
        return false;
    job->seed = ws_cl_program_kernel(seed, "seed", error);
    job->add_up = ws_cl_program_kernel(plain, "add_up", error);
    job->throw_darts =
        ws_cl_program_kernel(is_tuned ? tuned : plain, throwers[problem->layout], error);
    return job->seed && job->add_up && job->throw_darts;
}

// A power of two, up to `wanted`, that the kernel allows and that is not mostly idle.
static size_t group_size_for(const ws_pi_job *job, cl_kernel kernel, size_t wanted,
                             uint64_t work_items) {
    const size_t limit = ws_cl_kernel_group_limit(ws_pi_cl_of(job), kernel);
    size_t size = 1;
    while (size < work_items && 2 * size <= WS_MIN(wanted, limit))
        size *= 2;
    return size;
}

static void choose_grid(ws_pi_job *job) {
    const ws_pi_problem *problem = problem_of(job);
    const ws_cl_device *device = &ws_pi_cl_of(job)->device;
    const uint64_t lanes = problem->deal.lanes, work_items = ws_divide_up(lanes, problem->width);
    const bool one_group = problem->layout == WS_LOCAL_GROUP;
    size_t wanted = device->is_gpu ? 256 : 32;
    if (one_group || problem->width > 1)
        wanted = one_group ? 1024 : 1;
    job->pitch = (uint32_t)(work_items * problem->width);
    job->group_size = group_size_for(job, job->throw_darts, wanted, work_items);
    job->seed_group_size = group_size_for(job, job->seed, 64, 64);
    job->sum_group_size = group_size_for(job, job->add_up, 256, 256);
    job->groups = one_group ? 1 : (size_t)ws_divide_up(work_items, job->group_size);

    // Even a slow GPU ends such a dispatch long before a desktop's watchdog would.
    const uint64_t budget = (uint64_t)(one_group ? 1 : device->compute_units) << 24;
    // Under rusticl too, llvmpipe silently stops a work-item after 65,535 loop iterations.
    const uint64_t most =
        ws_contains_ignoring_case(device->name.text, "llvmpipe") ? 1 << 12 : 1 << 20;
    job->quota = (uint32_t)ws_round_up(WS_MIN(ws_divide_up(budget, lanes), most), 8);
}

// Each step throws a fixed factor more, so the steps are evenly spaced on a logarithmic axis.
// But none grows so long that the window would stop answering.
static void choose_steps(ws_pi_job *job) {
    enum { STAGES = 40 };
    const uint64_t share = problem_of(job)->deal.share;
    const uint64_t longest = WS_MAX(job->quota, ws_divide_up(share, WS_PI_MAX_THROWS - STAGES));
    uint64_t depth = 0;
    for (size_t i = 1; i <= STAGES; i++) {
        const uint64_t wanted =
            i == STAGES ? share : (uint64_t)pow((double)share, (double)i / STAGES);
        while (depth < wanted) {
            depth = WS_MIN(wanted, depth + longest);
            job->depth_after[++job->throw_count] = depth;
        }
    }
    job->darts.base.step_count = job->throw_count + 2;
}

// Jumping ahead in one of Marsaglia's generators takes thousands of instructions for each lane.
static bool pace_seeding(ws_pi_job *job, ws_error *error) {
    const double fast_rate = problem_of(job)->deal.generator == WS_PHILOX ? 5e10 : 5e8;
    ws_cl_pass pass = ws_pi_seed_pass(job);
    if (!ws_cl_pass_pace(&pass, &job->programs[0], ws_pi_cl_of(job), job->pitch / fast_rate, error))
        return false;
    job->seed = pass.kernel;
    job->seed_groups_per_job = pass.groups_per_job;
    return true;
}

bool ws_pi_plan(ws_pi_job *job, ws_error *error) {
    const ws_cl *cl = ws_pi_cl_of(job);
    if (job->darts.base.method->variant == WS_FP64 && !cl->device.has_fp64)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s has no double precision; int64 is as exact, and runs anywhere",
                       cl->device.name.text);
    if (!make_kernels(job, error))
        return false;
    choose_grid(job);
    choose_steps(job);
    const size_t pitch = job->pitch;
    job->host_tallies = ws_allocate(pitch, sizeof *job->host_tallies, error);
    job->host_streams = ws_allocate(4 * pitch, sizeof *job->host_streams, error);
    job->streams = (ws_cl_buffer){.name = "the streams", .size = 4 * sizeof(cl_uint) * pitch};
    job->tallies = (ws_cl_buffer){.name = "the tallies", .size = sizeof(cl_ulong) * pitch};
    job->sums = (ws_cl_buffer){.name = "the groups' sums", .size = sizeof(cl_ulong) * job->groups};
    job->total = (ws_cl_buffer){.name = "the total", .size = sizeof(cl_ulong)};
    return job->host_tallies && job->host_streams &&
           ws_cl_buffer_create(&job->streams, cl, 0, error) &&
           ws_cl_buffer_create(&job->tallies, cl, 0, error) &&
           ws_cl_buffer_create(&job->sums, cl, 0, error) &&
           ws_cl_buffer_create(&job->total, cl, 0, error) && pace_seeding(job, error);
}

ws_cl_pass ws_pi_seed_pass(const ws_pi_job *job) {
    const ws_deal *deal = &job->darts.deal;
    const ws_stream origin = deal->classic ? ws_stream_classic(deal->generator, deal->seed, 0)
                                           : ws_stream_disjoint(deal->generator, deal->seed);
    const size_t group_size = job->seed_group_size;
    return (ws_cl_pass){
        .label = "Seed the lanes",
        .sentence = deal->classic ? "Each lane starts from the seed plus its own number."
                                  : "Each lane jumps ahead to its own stretch of one long stream.",
        .kernel = job->seed,
        .groups = {ws_divide_up(job->pitch, group_size), 1},
        .group_size = {group_size, 1},
        .groups_per_job = job->seed_groups_per_job,
        .args = {WS_UINT(job->pitch), WS_ULONG(deal->first), WS_ULONG(deal->share),
                 WS_UINT(deal->classic), WS_UINT(origin.z), WS_UINT(origin.w), WS_UINT(origin.c),
                 WS_UINT(origin.j), WS_MEMORY(job->streams.memory), WS_MEMORY(job->tallies.memory)},
    };
}

static bool sums_in_groups(const ws_pi_job *job) {
    return problem_of(job)->layout == WS_LOCAL_GROUP || problem_of(job)->layout == WS_HYBRID;
}

ws_cl_pass ws_pi_throw_pass(const ws_pi_job *job, uint32_t quota) {
    const ws_deal *deal = &job->darts.deal;
    ws_cl_pass pass = {
        .label = "Throw",
        .sentence =
            "Each lane draws pairs of random numbers, and counts those that land in the circle.",
        .kernel = job->throw_darts,
        .groups = {job->groups, 1},
        .group_size = {job->group_size, 1},
        .args = {WS_UINT(deal->lanes), WS_UINT(job->pitch), WS_ULONG(deal->darts),
                 WS_ULONG(deal->share), WS_ULONG(job->depth), WS_UINT(quota),
                 WS_MEMORY(job->streams.memory), WS_MEMORY(job->tallies.memory)},
    };
    if (sums_in_groups(job)) {
        pass.args[8] = WS_MEMORY(job->sums.memory);
        pass.args[9] = WS_LOCAL(sizeof(cl_ulong) * job->group_size);
    } else if (problem_of(job)->layout == WS_TUNED) {
        pass.args[8] = WS_ULONG(deal->seed);
    }
    return pass;
}

ws_cl_pass ws_pi_sum_pass(const ws_pi_job *job) {
    const bool grouped = sums_in_groups(job);
    const size_t group_size = job->sum_group_size;
    return (ws_cl_pass){
        .label = "Add up",
        .sentence = "One work group adds up the hits. Four times their share of the darts is the "
                    "estimate.",
        .kernel = job->add_up,
        .groups = {1, 1},
        .group_size = {group_size, 1},
        .args = {WS_UINT(grouped ? job->groups : job->darts.deal.lanes),
                 WS_MEMORY(grouped ? job->sums.memory : job->tallies.memory),
                 WS_MEMORY(job->total.memory), WS_LOCAL(sizeof(cl_ulong) * group_size)},
    };
}
