// Timing the shown method on tasks that the user did not choose: at other sizes, to give its speed
// at one that fills the device, and at other values of an option. Each call times one task, so that
// the engine's turns stay short.
#include "window/engine.h"

#include "os/clock.h"

// A sweep ends once a size takes `longest_point_seconds`, since the next has at least four times
// the work and the window would wait for it.
static const double longest_point_seconds = 0.15, point_budget = 0.01;

enum { MOST_SWEPT_ITEMS = 1 << 20, LEAST_ITEMS_EACH = 4 };

bool ws_can_sweep(const ws_job *shown) {
    return !shown->is_edited && !shown->method->file && shown->problem->task.files.count == 0;
}

// Measures the method into `own`, and the baseline into `host` unless that is NULL. Returns the
// seconds that all this took, apart from compiling.
static double time_task(ws_sweeper *sweeper, const ws_job *shown, ws_task task, ws_measurement *own,
                        ws_measurement *host) {
    const double start = ws_now();
    ws_error error;
    task.is_for_picture = false;
    ws_problem *problem = ws_task_fit_size(&task, &error)
                              ? ws_problem_create(&task, shown->problem->machine, &error)
                              : NULL;
    ws_job *job =
        problem ? ws_job_compile(problem, shown->method, false, &sweeper->programs, &error) : NULL;
    // The file may have been edited since the shown job was compiled.
    const bool ok =
        job && !job->is_edited && ws_job_allocate(job, &error) && ws_job_load(job, 0, &error);
    const double before_warm_up = ws_now();
    const bool is_warm = ok && ws_job_warm_up(job, &error); // which is when some drivers compile
    const double compiling = ws_now() - before_warm_up + (job ? job->compile_seconds : 0);
    const ws_measure_params params = {.repeat = 3, .budget = point_budget};
    if (!is_warm || !ws_measure(job, &params, own, &error) || !own->verdict.correct ||
        (host && !ws_estimate_baseline(problem, 4 * point_budget, host, &error)))
        *own = (ws_measurement){0};
    if (job)
        ws_job_retire(job, &sweeper->programs);
    ws_problem_destroy(problem);
    return ws_now() - start - compiling;
}

void ws_sweeper_next_size(ws_sweeper *sweeper, const ws_job *shown, ws_size_times *point) {
    ws_task task = shown->problem->task;
    const double shown_volume = ws_size_volume(task.size);
    if (ws_size_volume(sweeper->size) > 0)
        task.size = sweeper->size;
    else if (shown_volume > ws_size_volume(task.workload->window_size))
        task.size = task.workload->window_size;
    ws_resize_fourfold(&task, true);
    *point = (ws_size_times){.size = sweeper->size = task.size};
    const double seconds = time_task(sweeper, shown, task, &point->own, &point->host);
    sweeper->is_over = point->own.iterations == 0 || seconds > longest_point_seconds;
    if (point->own.iterations > 0 && ws_size_volume(task.size) > shown_volume)
        sweeper->largest = *point;
}

void ws_sweeper_next_value(ws_sweeper *sweeper, ws_playback *playback, const char *option) {
    ws_task task = playback->job->problem->task;
    const size_t index = (size_t)ws_workload_option(task.workload, option);
    const uint64_t value = task.workload->options[index].least << playback->sweep_count;
    ws_measurement own = {0};
    task.size.count = WS_MIN(task.size.count, MOST_SWEPT_ITEMS);
    ws_task_set(&task, index, value);
    if (ws_can_sweep(playback->job))
        time_task(sweeper, playback->job, task, &own, NULL);
    if (ws_measurement_rate(&own) > 0)
        playback->sweep[playback->sweep_count++] =
            (ws_sweep_point){value, 1 / ws_measurement_rate(&own)};
    playback->swept_items = (double)task.size.count;
    playback->is_swept = own.iterations == 0 || playback->sweep_count == WS_PLAYBACK_SWEEP ||
                         2 * value * LEAST_ITEMS_EACH > task.size.count;
}

void ws_sweeper_close(ws_sweeper *sweeper) {
    ws_runner_close(&sweeper->programs);
    *sweeper = (ws_sweeper){0};
}
