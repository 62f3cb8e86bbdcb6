#include "window/player.h"

#include "os/clock.h"

// A run shorter than this is timed again, properly. A longer one would make the user wait.
static const double quick_run_seconds = 0.1, measuring_budget = 0.03;

// A run longer than this is checked only step by step, unless nobody is waiting for the window.
static const double longest_whole_run_seconds = 2;

bool ws_player_set_view(ws_player *player, const ws_view *view, ws_error *error) {
    ws_view_state *state = ws_view_open(view, player->canvas, error);
    if (!state)
        return false;
    ws_view_close(player->view_state);
    player->view = view;
    player->view_state = state;
    player->view_failure = (ws_error){0};
    player->must_rewind = true;
    player->playback.is_observed = false;
    player->playback.warp = NULL;
    return true;
}

// An edited kernel may compile and yet not launch. That must show while the old one can be kept.
static bool try_launching(ws_job *job, ws_error *error) {
    const ws_step *steps = job->plan.steps;
    bool ok = ws_job_load(job, 0, error);
    for (size_t i = 0; ok && i < job->plan.step_count; i++)
        if (i == 0 || steps[i].part_of != steps[i - 1].part_of)
            ok = ws_job_step(job, i, false, error);
    return ok;
}

// Only accesses to memory are counted, which say little about work that is nearly all arithmetic.
static bool is_toy(const ws_job *job) {
    enum { MOST_OPERATIONS = 1 << 20, OPERATIONS_PER_BYTE = 64 };
    const ws_task *task = &job->problem->task;
    if (task->workload->path) // a kernel file, whose first size may be a real one
        return ws_size_volume(task->size) <= 4096 && job->plan.run_length == 1;
    const ws_cost cost = task->workload->cost(task);
    return ws_is_small(task) && task->workload->shown_items == 0 &&
           cost.operations <= MOST_OPERATIONS &&
           cost.operations <= OPERATIONS_PER_BYTE * cost.bytes;
}

bool ws_player_open(ws_player *player, ws_problem *problem, const ws_method *method,
                    const ws_examination *found, const ws_view *view, ws_canvas *canvas,
                    ws_activity *activity, ws_error *error) {
    *activity = "Compiling…";
    ws_job *job = ws_job_compile(problem, method, true, NULL, error);
    *player = (ws_player){.canvas = canvas,
                          .activity = activity,
                          .playback.job = job,
                          .examination = *found,
                          .objection = ws_examination_objection(found, problem->task.size)};
    if (!job)
        return false;
    job->runner.must_not_run = found->must_not_run;
    player->playback.is_toy = !found->must_not_run && is_toy(job);
    if (!ws_job_allocate(job, error))
        return false;
    const bool has_finding = player->objection.text[0] && ws_size_volume(found->size) > 0;
    // The verdict on its real run will tell of a wrong result.
    job->caveat = found->mistake.result.text[0] && !has_finding ? (ws_label){""}
                  : has_finding ? ws_format("The scope (Shift+F5) shows where")
                                : ws_examination_note(found, problem->task.size);
    *activity = NULL;
    player->playback.step_seconds = ws_allocate(job->plan.step_count, sizeof(double), error);
    return player->playback.step_seconds && ws_player_set_view(player, view, error) &&
           (!ws_job_uses_opencl(job) || try_launching(job, error)) && ws_job_load(job, 0, error);
}

void ws_player_close(ws_player *player) {
    ws_view_close(player->view_state);
    for (size_t i = 0; i < WS_COUNT(player->warps); i++)
        ws_warp_trace_free(&player->warps[i]);
    ws_trace_destroy(player->trace);
    ws_tracing_close(&player->tracing);
    ws_job_destroy(player->playback.job);
    free(player->playback.step_seconds);
    ws_array_free(&player->result);
    *player = (ws_player){0};
}

static void note_round(void *listener, const ws_round *round) {
    ws_playback *playback = listener;
    playback->rounds[playback->round_count++] =
        (ws_round_record){round->seconds, round->verdict->share_correct};
}

enum { TIMED_RUNS = 5 };

static bool profile(ws_playback *playback, ws_error *error) {
    ws_job *job = playback->job;
    const size_t steps = job->plan.step_count;
    double *runs = ws_allocate(TIMED_RUNS * steps, sizeof *runs, error);
    bool ok = runs != NULL;
    for (size_t run = 0; ok && run < TIMED_RUNS; run++) {
        ok = ws_job_load(job, 0, error) &&
             ws_runner_profile(&job->runner, playback->step_seconds, error);
        for (size_t step = 0; step < steps; step++)
            runs[step * TIMED_RUNS + run] = playback->step_seconds[step];
    }
    for (size_t step = 0; ok && step < steps; step++)
        playback->step_seconds[step] = ws_summarise(runs + step * TIMED_RUNS, TIMED_RUNS).median;
    free(runs);
    playback->has_median_steps = ok;
    return ok;
}

// Times the whole run, and scales the steps' times to add up to it. The steps keep their shares
// from the first run, unless the job is quick and the device's clock can time each of them
// properly.
static bool measure_whole(ws_player *player, bool is_quick, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_job *job = playback->job;
    const ws_workload *workload = job->problem->task.workload;
    // A race must not be decided by one run, unless more would take seconds.
    const bool is_bearable =
        ws_playback_seconds(playback, job->plan.step_count) < 4 * quick_run_seconds;
    const uint32_t fixed_runs = is_quick ? TIMED_RUNS : is_bearable ? 3 : 1;
    ws_measure_params params = {.repeat = job->problem->rounds || !is_quick ? fixed_runs : 0,
                                .budget = measuring_budget,
                                .raises_clock =
                                    job->items >= 1 << 22}; // a small run starts at once
    if (workload->shown_items > 0) {
        params.repeat =
            (uint32_t)fmin(fmax(workload->shown_items / job->items, 1), WS_PLAYBACK_ROUNDS);
        params.on_round = note_round;
        params.listener = playback;
    }
    if (!ws_measure(job, &params, &playback->measurement, error))
        return false;
    if (is_quick && !playback->measurement.by_host_clock && !profile(playback, error))
        return false;
    const double profiled = ws_playback_seconds(playback, job->plan.step_count);
    for (size_t i = 0; profiled > 0 && i < job->plan.step_count; i++)
        playback->step_seconds[i] *= playback->measurement.seconds / profiled;
    return true;
}

// The picture is of the steps, so a wrong result of theirs overrules a right one of the whole run.
static void take_stepped_verdict(ws_playback *playback, const ws_verdict *stepped) {
    ws_verdict *verdict = &playback->measurement.verdict;
    if (stepped->correct || !verdict->correct)
        return;
    *verdict = *stepped;
    verdict->message = ws_format("step by step, %s", stepped->message.text);
}

// Verifies a job that has just run its last step, and then times and verifies it as a whole run.
static bool check_both_ways(ws_player *player, bool is_quick, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_job *job = playback->job;
    const ws_workload *workload = job->problem->task.workload;
    const double seconds = ws_playback_seconds(playback, job->plan.step_count);
    ws_verdict stepped;
    *player->activity = "Checking the result on the host…";
    if (!ws_job_verify(job, &stepped, error))
        return false;
    if (player->keeps_result && !workload->output(job, &player->result, error))
        return false;
    if (is_quick || player->is_unhurried || seconds < longest_whole_run_seconds) {
        *player->activity = "Timing a whole run…";
        const bool ok = measure_whole(player, is_quick, error);
        take_stepped_verdict(playback, &stepped);
        return ok;
    }
    ws_label_append(&stepped.message, "; run only step by step");
    playback->measurement = (ws_measurement){
        .iterations = 1, .seconds = seconds, .items = job->items, .verdict = stepped};
    return true;
}

// Every replay runs the kernels anew, and may go wrong where the first run did not.
static bool check_replay(ws_player *player, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_verdict stepped;
    if (!playback->measurement.verdict.correct)
        return true;
    *player->activity = "Checking the result on the host…";
    if (!ws_job_verify(playback->job, &stepped, error))
        return false;
    take_stepped_verdict(playback, &stepped);
    return true;
}

// What the steps record for the picture is checked only at the end of a replay, so a quick job is
// replayed once straight away.
static bool check_picture(ws_player *player, ws_error *error) {
    ws_job *job = player->playback.job;
    bool has_picture = false;
    for (size_t i = 0; i < job->plan.pass_count; i++)
        has_picture |= job->plan.passes[i].is_for_picture;
    if (!has_picture)
        return true;
    if (!ws_job_load(job, 0, error))
        return false;
    for (size_t i = 0; i < job->plan.step_count; i++)
        if (!ws_job_step(job, i, true, error))
            return false;
    return check_replay(player, error);
}

static bool conclude_first_run(ws_player *player, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_job *job = playback->job;
    const ws_workload *workload = job->problem->task.workload;
    // Where rounds are shown, a whole run takes far less than its steps do.
    const bool is_quick = ws_playback_seconds(playback, job->plan.step_count) < quick_run_seconds ||
                          workload->shown_items > 0;
    // Drivers finish compiling in the first run, so only a second one is fit to report.
    if (!is_quick && !player->is_warm) {
        player->is_warm = true;
        playback->done = 0;
        return ws_job_load(job, 0, error);
    }
    if (!check_both_ways(player, is_quick, error))
        return false;
    playback->measured = player->must_rewind = true;
    ws_verdict *verdict = &playback->measurement.verdict;
    const size_t symptom_length = strlen(verdict->message.text);
    if (!verdict->correct && workload->diagnose && !workload->diagnose(job, verdict, error))
        return false;
    // Beside an objection there is room for one clause, and the first wrong pass says the most:
    // what the trace found may only follow from it.
    const char *diagnosis = verdict->message.text + symptom_length;
    if (player->objection.text[0] && *diagnosis)
        verdict->message = ws_format("%s", diagnosis + strspn(diagnosis, "; "));
    ws_verdict_overrule(verdict, player->objection.text);
    ws_examination_qualify(&player->examination, verdict);
    return !is_quick || check_picture(player, error);
}

// Concludes a job that must not run. Its buffers are checked as they were loaded, because the views
// draw from what the check works out.
static bool conclude_unrun(ws_player *player, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_verdict unwanted;
    playback->measurement.verdict.message = player->objection;
    playback->measured = player->must_rewind = true;
    return ws_job_verify(playback->job, &unwanted, error);
}

static bool run_step(ws_player *player, ws_error *error) {
    ws_playback *playback = &player->playback;
    playback->revision++;
    *player->activity = NULL;
    return ws_job_step(playback->job, playback->done++, playback->measured, error);
}

// Runs the steps once, a few per frame, to find out how long the whole takes.
bool ws_player_measure(ws_player *player, double deadline, ws_error *error) {
    ws_playback *playback = &player->playback;
    ws_job *job = playback->job;
    if (playback->measured)
        return true;
    if (job->runner.must_not_run)
        return conclude_unrun(player, error);
    while (playback->done < job->plan.step_count) {
        const double start = ws_now();
        if (!run_step(player, error))
            return false;
        playback->step_seconds[playback->done - 1] = ws_now() - start;
        if (ws_now() > deadline)
            return true;
    }
    return conclude_first_run(player, error);
}

static size_t steps_for(const ws_player *player, double position) {
    return (size_t)fmin(ceil(position), (double)ws_timeline_length(&player->playback));
}

// A view may fail by itself, as when its edited shader does not compile. The job goes on.
static void observe(ws_player *player, size_t target) {
    const ws_view *view = player->view;
    const size_t done = player->playback.done;
    if (view->observe && player->view_failure.status == WS_OK &&
        (view->sees_every_step || done == 0 || done + 1 >= target))
        view->observe(player->view_state, &player->playback, &player->view_failure);
}

bool ws_player_move(ws_player *player, double position, double deadline, ws_error *error) {
    ws_playback *playback = &player->playback;
    WS_ASSERT(playback->measured && position >= 0);
    const size_t target = steps_for(player, position);
    if (playback->warp) { // the scope steps through a trace, so the device has nothing to do
        playback->warp_steps_done = target;
        playback->phase = 1;
        playback->is_observed = true;
        player->must_rewind = false;
        return true;
    }
    if (player->must_rewind || target < playback->done) {
        player->must_rewind = false;
        playback->done = 0;
        playback->revision++;
        if (!ws_job_load(playback->job, 0, error))
            return false;
        observe(player, target);
        playback->is_observed = true;
    }
    while (playback->done < target) {
        if (!run_step(player, error))
            return false;
        observe(player, target);
        if (playback->done == playback->job->plan.step_count && !check_replay(player, error))
            return false;
        if (ws_now() > deadline)
            break;
    }
    playback->phase =
        playback->done == target ? ws_clamp((float)(position + 1 - (double)target), 0, 1) : 1;
    return true;
}

bool ws_player_is_at(const ws_player *player, double position) {
    return !player->must_rewind &&
           ws_timeline_done(&player->playback) == steps_for(player, position);
}
