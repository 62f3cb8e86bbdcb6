// Runs a task's solution, for the result that a submission must have.
#include "kernel_file/task.h"

#include "os/files.h"

static bool read_file(ws_state owner, const char *name, ws_text *text, ws_error *error) {
    (void)owner;
    const bool exists = ws_embedded_find(ws_exercise_files, name) || ws_path_info(name).exists;
    return !exists || ws_lines_text(name, text, error);
}

ws_sources ws_sources_by_path(void) {
    static const ws_edits files = {.read = read_file};
    return (ws_sources){ws_exercise_files, .edits = &files};
}

ws_file_origin ws_task_origin(const ws_job *job) {
    const char *path = job->method->own->task_path.text;
    return (ws_file_origin){job->problem->machine, ws_sources_by_path(), path, path,
                            !job->method->is_shader};
}

static bool compile(const ws_dispatch *dispatch, ws_job *solver, ws_runner *runner,
                    ws_error *error) {
    for (size_t limit = SIZE_MAX;; solver->group_limit = limit, limit = SIZE_MAX) {
        ws_plan_clear(&solver->plan);
        if (!ws_dispatch_plan(dispatch, solver, error) || !ws_plan_check(&solver->plan, error) ||
            !ws_runner_compile(runner, &limit, error))
            return false;
        if (limit >= solver->group_limit)
            return limit == SIZE_MAX ||
                   WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                           "its groups are too large for this device, which allows %zu", limit);
    }
}

static bool is_unchanged(const ws_plan *plan) {
    const uint32_t poison = WS_POISON;
    for (const ws_buffer *buffer = plan->buffers; buffer < plan->buffers + plan->buffer_count;
         buffer++)
        for (size_t at = 0; buffer->output && at < buffer->size; at++)
            if (((const uint8_t *)buffer->output)[at] != (buffer->input
                                                              ? ((const uint8_t *)buffer->input)[at]
                                                              : ((const uint8_t *)&poison)[at % 4]))
                return false;
    return true;
}

static bool run(ws_dispatch *dispatch, const ws_job *job, ws_error *error) {
    const ws_file_origin origin = ws_task_origin(job);
    ws_runner *runner = &origin.machine->solutions[origin.is_opencl];
    ws_job *solver = ws_allocate(1, sizeof *solver, error);
    if (!solver)
        return false;
    solver->problem = job->problem;
    solver->group_limit = job->group_limit;
    runner->plan = &solver->plan;
    ws_label breach = {""};
    const bool ok = (runner->api || ws_machine_open_runner(origin.machine, origin.is_opencl, runner,
                                                           &solver->plan, origin.sources, error)) &&
                    compile(dispatch, solver, runner, error) && ws_runner_allocate(runner, error) &&
                    ws_runner_load(runner, error) &&
                    ws_runner_run(runner, (ws_pass_range){0, solver->plan.run_length}, (ws_run){0},
                                  NULL, error) &&
                    ws_runner_fetch(runner, error) &&
                    ws_runner_check_guards(runner, &breach, error) &&
                    (!breach.text[0] || WS_FAIL(error, WS_ERROR_FILE, "%s", breach.text));
    dispatch->expects_no_change = ok && is_unchanged(&solver->plan);
    dispatch->expected = solver->memory[0];
    if (runner->api)
        ws_runner_release(runner);
    ws_plan_free(&solver->plan);
    free(solver);
    return ok;
}

// On a device that runs nothing, every submission would agree with the solution. At some sizes and
// for some input a solution rightly changes nothing, so only the usual case is held against it.
bool ws_task_solve(ws_dispatch *dispatch, const ws_job *job, const ws_choices *choices,
                   ws_error *error) {
    const ws_file_origin origin = ws_task_origin(job);
    if (!ws_dispatch_read(dispatch, &origin, choices, error) || !run(dispatch, job, error))
        return WS_FAIL(error, error->status, "the task's own solution fails: %s", error->message);
    return !dispatch->expects_no_change || choices->column > 0 || choices->let_count > 0 ||
           choices->pattern != WS_RANDOM_AS_IS || choices->planted.array ||
           WS_FAIL(error, WS_ERROR_DEVICE,
                   "the task's own solution changes none of its arrays, so either it or the device "
                   "does nothing");
}
