// Runs a loop of darts on the device: whole, or in steps for the window.
#include "workloads/pi/workload.h"

#include "base/number.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <stdlib.h>

static bool create(ws_job *base, ws_error *error) {
    const ws_pi_problem *problem = (const ws_pi_problem *)base->problem;
    ws_fields_set_count(&base->fields, "lanes", problem->deal.lanes);
    if (problem->layout == WS_TUNED)
        ws_fields_set_text(&base->fields, "path", problem->width > 1 ? "cpu" : "gpu");
    return ws_darts_begin_loop(base, 0, error) && ws_pi_plan((ws_pi_job *)base, error);
}

static void destroy(ws_job *base) {
    ws_pi_job *job = (ws_pi_job *)base;
    ws_pi_board_destroy(&job->board);
    for (size_t i = 0; i < WS_COUNT(job->programs); i++)
        ws_cl_program_destroy(&job->programs[i]);
    ws_cl_buffer_destroy(&job->streams);
    ws_cl_buffer_destroy(&job->tallies);
    ws_cl_buffer_destroy(&job->sums);
    ws_cl_buffer_destroy(&job->total);
    free(job->host_tallies);
    free(job->host_streams);
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    const ws_cl *cl = ws_pi_cl_of(job);
    job->depth = 0;
    return ws_darts_begin_loop(base, round, error) &&
           ws_cl_fill(cl, job->tallies.memory, sizeof(cl_ulong) * job->pitch, UINT32_MAX, error) &&
           ws_cl_fill(cl, job->sums.memory, sizeof(cl_ulong) * job->groups, UINT32_MAX, error) &&
           ws_cl_fill(cl, job->total.memory, sizeof(cl_ulong), UINT32_MAX, error) &&
           (!job->board.plot || ws_pi_board_clear(job, error));
}

// Throws until each lane has thrown `depth` darts, or until Ctrl-C.
static bool throw_to(ws_pi_job *job, ws_cl_batch *batch, uint64_t depth, ws_error *error) {
    ws_job *base = &job->darts.base;
    bool ok = true;
    do {
        const uint32_t quota = (uint32_t)WS_MIN(job->quota, depth - job->depth);
        const ws_cl_pass pass = ws_pi_throw_pass(job, quota);
        ok = ws_cl_batch_add_paced(batch, &pass, error);
        job->depth += quota;
        if (base->progress)
            base->progress(base->listener, (double)job->depth / (double)job->darts.deal.share);
    } while (ok && job->depth < depth && !ws_interrupted());
    return ok;
}

static bool throw_alone(ws_pi_job *job, uint64_t depth, double *seconds, ws_error *error) {
    ws_cl_batch batch = {.cl = ws_pi_cl_of(job)};
    const bool ok = throw_to(job, &batch, depth, error);
    return ws_cl_batch_finish(&batch, ok, seconds, error);
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    const ws_cl_pass seed = ws_pi_seed_pass(job), sum = ws_pi_sum_pass(job);
    ws_cl_batch batch = {.cl = ws_pi_cl_of(job)};
    const uint64_t depth =
        WS_MIN(job->darts.deal.share, base->warming_up ? job->quota : UINT64_MAX);
    const bool ok = ws_cl_batch_add(&batch, &seed, error) && throw_to(job, &batch, depth, error) &&
                    ws_cl_batch_add(&batch, &sum, error);
    job->darts.darts = ws_deal_darts(&job->darts.deal, job->depth);
    base->items = (double)job->darts.darts;
    return ws_cl_batch_finish(&batch, ok, seconds, error);
}

static bool step(ws_job *base, size_t index, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    const ws_cl *cl = ws_pi_cl_of(job);
    const ws_cl_pass seed = ws_pi_seed_pass(job), sum = ws_pi_sum_pass(job);
    if (index == 0 || index > job->throw_count)
        return ws_cl_run(cl, index == 0 ? &seed : &sum, 1, NULL, error);
    return (!job->board.plot || ws_pi_board_plot(job, job->depth_after[index], error)) &&
           throw_alone(job, job->depth_after[index], NULL, error) &&
           ws_cl_run(cl, &sum, 1, NULL, error) && // the running total, for the picture
           ws_cl_read(cl, job->total.memory, sizeof(cl_ulong), &job->board.hits_after[index],
                      error);
}

static bool profile(ws_job *base, double *step_seconds, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    const ws_cl_pass seed = ws_pi_seed_pass(job), sum = ws_pi_sum_pass(job);
    const uint64_t share = job->darts.deal.share;
    double throwing = 0;
    if (!ws_cl_run(ws_pi_cl_of(job), &seed, 1, &step_seconds[0], error) ||
        !throw_alone(job, share, &throwing, error))
        return false;
    for (size_t i = 1; i <= job->throw_count; i++)
        step_seconds[i] =
            throwing * (double)(job->depth_after[i] - job->depth_after[i - 1]) / (double)share;
    return ws_cl_run(ws_pi_cl_of(job), &sum, 1, &step_seconds[job->throw_count + 1], error);
}

static bool check_guards(ws_pi_job *job, ws_label *breach, ws_error *error) {
    const ws_cl_buffer *const buffers[] = {&job->streams,        &job->tallies,
                                           &job->sums,           &job->total,
                                           &job->board.cells.cl, &job->board.marks.cl};
    for (size_t i = 0; i < WS_COUNT(buffers); i++)
        if (!ws_cl_buffer_check_guards(buffers[i], ws_pi_cl_of(job), breach, error))
            return false;
    return true;
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    ws_pi_job *job = (ws_pi_job *)base;
    ws_darts_job *darts = &job->darts;
    const ws_cl *cl = ws_pi_cl_of(job);
    const ws_dart_type type = (ws_dart_type)base->method->variant;
    const double start = ws_now();
    if (!ws_cl_read(cl, job->total.memory, sizeof(cl_ulong), &darts->hits, error))
        return false;
    base->download_seconds = ws_now() - start;
    if (!ws_cl_read(cl, job->tallies.memory, sizeof(cl_ulong) * job->pitch, job->host_tallies,
                    error))
        return false;
    if (!ws_cl_read(cl, job->streams.memory, job->streams.size, job->host_streams, error))
        return false;
    *verdict = ws_darts_verify(darts, (ws_tallies){.type = type,
                                                   .depth = job->depth,
                                                   .lanes = job->host_tallies,
                                                   .streams = job->host_streams,
                                                   .pitch = job->pitch});
    ws_label breach = {""};
    if (!check_guards(job, &breach, error))
        return false;
    if (verdict->correct && job->board.plot && !ws_pi_board_check(job, &breach, error))
        return false;
    ws_verdict_overrule(verdict, breach.text);
    return true;
}

static ws_step_info explain(const ws_job *base, size_t index) {
    const ws_pi_job *job = (const ws_pi_job *)base;
    const bool throws = index > 0 && index <= job->throw_count;
    ws_cl_pass pass = index == 0 ? ws_pi_seed_pass(job) : ws_pi_sum_pass(job);
    if (throws)
        pass = ws_pi_throw_pass(job, 0);
    ws_step_info info = {ws_format("%s", pass.label), ws_format("%s", pass.sentence),
                         pass.groups[0], pass.group_size[0]};
    if (throws)
        ws_label_append(
            &info.label, " %s per lane",
            ws_format_count(job->depth_after[index] - job->depth_after[index - 1]).text);
    return info;
}

const ws_job_class ws_pi_job_class = {
    .size = sizeof(ws_pi_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
    .step = step,
    .profile = profile,
    .watch = ws_pi_watch,
    .explain = explain,
};
