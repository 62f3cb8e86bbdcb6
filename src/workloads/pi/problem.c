// Dealing the darts for a device, and keeping the score over loops.
#include "workloads/pi/workload.h"

#include "base/number.h"
#include "os/clock.h"
#include "workloads/pi/statistics.h"

#include <inttypes.h>

enum { CPU_WIDTH = 16, WORTHWHILE_SHARE = 512 };

// The host counts this many of a long loop's darts again, or this share of them if that is more.
enum { SAMPLED_DARTS = 1 << 24, SAMPLED_SHARE = 1 << 15 };

// An unlikely total is worth the half minute that counting this many darts takes.
static const uint64_t most_doubted_darts = UINT64_C(1) << 31;

// Enough lanes to fill the device, unless each would then spend longer starting than throwing.
static uint32_t default_lanes(const ws_cl_device *device, ws_layout layout, uint64_t darts) {
    const uint64_t per_unit = device->is_gpu ? 2048 : 512;
    const uint64_t filling = layout == WS_LOCAL_GROUP ? WS_MIN(device->max_group_size, 1024)
                                                      : per_unit * device->compute_units;
    const uint64_t worthwhile = ws_round_up(ws_divide_up(darts, WORTHWHILE_SHARE), CPU_WIDTH);
    return (uint32_t)WS_MIN(filling, worthwhile);
}

bool ws_pi_problem_create(ws_problem *base, ws_error *error) {
    (void)error;
    ws_pi_problem *problem = (ws_pi_problem *)base;
    const ws_task *task = &base->task;
    const ws_cl_device *device = &base->machine->bridge.cl.device;
    const bool vectors = ws_path_for(ws_task_value(task, WS_PI_PATH), device) == WS_FOR_CPU;
    problem->layout = (ws_layout)ws_task_value(task, WS_PI_LAYOUT);
    problem->width = vectors && problem->layout == WS_TUNED ? CPU_WIDTH : 1;
    uint32_t lanes = (uint32_t)ws_task_value(task, WS_PI_LANES);
    if (lanes == 0)
        lanes = default_lanes(device, problem->layout, task->size.count);
    problem->deal =
        ws_deal_make((ws_generator)ws_task_value(task, WS_PI_RNG),
                     ws_task_value(task, WS_PI_SEEDING), task->seed, lanes, task->size.count);
    return true;
}

bool ws_darts_begin_loop(ws_job *base, uint32_t loop, ws_error *error) {
    ws_darts_job *job = (ws_darts_job *)base;
    job->deal = ((const ws_pi_problem *)base->problem)->deal;
    if (loop >= (UINT64_C(1) << 62) / job->deal.darts)
        return WS_FAIL(error, WS_ERROR_LIMIT, "all loops together throw at most 2^62 darts");
    job->loop = job->deal.classic ? 0 : loop;
    job->deal.first += job->loop * job->deal.darts;
    job->darts = job->deal.darts;
    job->hits = UINT64_MAX;
    base->items = (double)job->darts;
    return true;
}

static ws_verdict check_total(ws_darts_job *job, ws_dart_type type) {
    ws_pi_problem *problem = (ws_pi_problem *)job->base.problem;
    uint64_t fresh[WS_DART_TYPES] = {0};
    const bool kept = job->loop < WS_PI_KEPT_LOOPS;
    uint64_t *hits = kept ? problem->expected[job->loop].hits : fresh;
    if (!kept || !problem->expected[job->loop].known)
        ws_deal_count_all(&job->deal, hits);
    if (kept)
        problem->expected[job->loop].known = true;
    if (job->hits == hits[type])
        return (ws_verdict){.correct = true, .message = ws_format("every dart matches the host's")};
    ws_verdict verdict = {
        .message = ws_format("%" PRIu64 " hits, expected %" PRIu64, job->hits, hits[type])};
    // About one dart in ten million lies within FP32's rounding of the rim.
    const uint64_t difference = WS_MAX(job->hits, hits[type]) - WS_MIN(job->hits, hits[type]);
    if (type == WS_FP32 && difference <= job->darts / 10000000)
        ws_label_append(&verdict.message, "; the test must round just as fma(x, x, y * y) does");
    return verdict;
}

static void record_loop(ws_darts_job *job, ws_dart_type type, ws_verdict *verdict) {
    ws_job *base = &job->base;
    if (job->loop == 0) // classic seeding repeats its darts, so it has only this one
        job->total_hits = job->total_darts = 0;
    job->total_hits += job->hits;
    job->total_darts += job->darts;
    const ws_estimate total = ws_estimate_pi(job->total_hits, job->total_darts);
    ws_fields_set_count(&base->fields, "hits", job->total_hits);
    ws_fields_set_count(&base->fields, "darts", job->total_darts);
    ws_fields_set_real(&base->fields, "estimate", total.value);
    ws_fields_set_real(&base->fields, "margin", total.margin);
    ws_fields_set_real(&base->fields, "z_score", total.z_score);
    if (!verdict->correct)
        return;
    verdict->figures = ws_describe_hits(job->hits, job->darts);
    base->totals = ws_describe_hits(job->total_hits, job->total_darts);
    if (base->method->class == &ws_pi_job_class)
        ws_label_append(&base->totals, "; %s lanes", ws_format_count(job->deal.lanes).text);
    base->finding =
        ws_estimate_limits(job->deal.generator, type, job->total_hits, job->total_darts);
}

static ws_verdict check_lanes(ws_darts_job *job, const ws_tallies *tallies) {
    const bool is_whole = job->darts == job->deal.darts;
    if (is_whole && job->darts <= WS_PI_FULL_CHECK_DARTS) {
        const ws_verdict counted = check_total(job, tallies->type);
        const ws_verdict added = ws_tallies_add_up(tallies);
        return counted.correct && !added.correct ? added : counted;
    }
    const ws_verdict added = ws_tallies_add_up(tallies);
    if (!added.correct)
        return added;
    // The clock picks the sample, so that no lane is left out of every run.
    const uint64_t budget = WS_MAX(SAMPLED_DARTS, job->darts / SAMPLED_SHARE);
    const ws_verdict audited = ws_tallies_audit(tallies, budget, (uint64_t)(1e9 * ws_now()));
    if (audited.correct && !ws_tallies_total_is_likely(tallies) && is_whole &&
        job->darts <= most_doubted_darts)
        return check_total(job, tallies->type);
    return audited;
}

ws_verdict ws_darts_verify(ws_darts_job *job, ws_tallies tallies) {
    tallies.deal = &job->deal;
    tallies.total = job->hits;
    ws_verdict verdict =
        tallies.lanes ? check_lanes(job, &tallies) : check_total(job, tallies.type);
    record_loop(job, tallies.type, &verdict);
    return verdict;
}
