// The model for the workloads of kernel files. A catalog gives each copy its name, lets and
// methods.
#include "workloads/file/file.h"

#include "kernel_file/task.h"

static uint64_t usual_pattern(const ws_task *task) {
    return task->is_for_picture ? WS_RANDOM_AS_SMALL : WS_RANDOM_AS_IS;
}

static const char *const patterns[] = {"random", "ramp",   "equal", "extremes", "small",
                                       "spread", "sparse", "faint", NULL};
static const ws_option options[] = {{"pattern", WS_OPTION_CHOICE, "of the arrays that are random",
                                     .choices = patterns, .implied = usual_pattern},
                                    {0}};

static bool plan(ws_job *job, ws_error *error) {
    ws_problem *problem = job->problem;
    const ws_method *method = job->method;
    ws_dispatch **slot = &WS_STATE(ws_file_problem, problem->state)
                              ->dispatches[method - problem->task.workload->methods];
    if (!*slot) {
        const ws_context *context =
            method->is_shader ? ws_machine_gl(problem->machine, error) : NULL;
        ws_dispatch *dispatch =
            context || !method->is_shader ? ws_allocate(1, sizeof *dispatch, error) : NULL;
        if (!dispatch)
            return false;
        if (context) // the problem was made for OpenCL if any of its methods is
            problem->device.gl = context->info;
        const ws_choices choices = ws_choices_of(&problem->task, method);
        const ws_file_origin origin = ws_job_origin(job);
        if (ws_is_submission(method) ? !ws_submission_read(dispatch, job, choices, error)
                                     : !ws_dispatch_read(dispatch, &origin, &choices, error)) {
            ws_dispatch_free(dispatch);
            free(dispatch);
            return false;
        }
        *slot = dispatch;
    }
    WS_STATE(ws_file_job, job->state)->dispatch = *slot;
    return (!problem->task.array[0] || ws_file_output_array(*slot, problem->task.array, error)) &&
           ws_dispatch_plan(*slot, job, error);
}

static const ws_method methods[] = {
    {.summary = "Your own kernel, launched as its //! lines say. Save the file to run it again.",
     .plan = plan,
     .read_budget = ws_read_budget},
    {0}};

static void destroy_problem(ws_problem *problem) {
    ws_file_problem *own = WS_STATE(ws_file_problem, problem->state);
    for (size_t i = 0; i < WS_COUNT(own->dispatches); i++) {
        if (own->dispatches[i])
            ws_dispatch_free(own->dispatches[i]);
        free(own->dispatches[i]);
    }
    for (size_t i = 0; i < own->result_count; i++)
        ws_array_free(&own->results[i]);
    free(own->results);
}

// A file with a mistake leaves the task as it is. Planning it will report the mistake.
static void read_size(ws_task *task, int direction) {
    const ws_workload *workload = task->workload;
    const ws_choices choices = ws_choices_of(task, NULL);
    ws_text text = {0};
    ws_lines lines = {0};
    ws_error error;
    const bool ok = ws_lines_text(workload->path, &text, &error) &&
                    ws_lines_read(&lines, workload->path, text.chars, &choices, &error);
    for (size_t i = 1; ok && workload->options[i].name; i++) {
        const ws_let *let = ws_find_let(&lines, workload->options[i].name);
        if (let && direction != 0 && let->sizes_grid && let->value > 0 && let->value < INT32_MAX)
            ws_task_set(task, i,
                        (uint64_t)(direction > 0 ? 2 * let->value : WS_MAX(let->value / 2, 1)));
        else if (let && !task->options[i].is_given)
            task->options[i] =
                (ws_option_value){.value = (uint64_t)let->value, .is_from_file = true};
    }
    task->size = ok                               ? ws_lines_size(&lines)
                 : ws_size_volume(task->size) > 0 ? task->size
                                                  : workload->window_size;
    ws_lines_free(&lines);
    ws_text_free(&text);
}

static void resize(ws_task *task, int direction) {
    if (direction != 0)
        read_size(task, direction);
    read_size(task, 0);
}

// An exercise moves each of its arrays once. Of any other file the least cost is not known, so it
// has no limit and no place on the roofline.
static ws_cost cost(const ws_task *task) {
    const ws_workload *workload = task->workload;
    const ws_embedded_file *exercise = ws_embedded_find(ws_exercise_files, workload->path);
    ws_cost least = {0};
    if (!exercise)
        return least;
    const ws_choices choices = ws_choices_of(task, workload->methods);
    ws_lines lines;
    ws_error error;
    ws_lines_read(&lines, workload->path, (const char *)exercise->bytes, &choices, &error);
    for (const ws_assignment *line = lines.assignments;
         line < lines.assignments + lines.assignment_count; line++)
        least.bytes += (double)line->shape[0] * line->components * line->element.size;
    ws_lines_free(&lines);
    return least;
}

// Only the time that a run is allowed follows from this.
static double host_seconds(const ws_task *task) {
    return 1e-6 * ws_size_volume(task->size);
}

extern const struct ws_view ws_file_view, ws_workers_view;

const ws_workload ws_file_workload = {
    .things = "items",
    .options = options,
    .built_in = methods,
    .views = {&ws_file_view, &ws_workers_view},
    .size_help = "the grid, which follows from the lets",
    .cost = cost,
    .host_seconds = host_seconds,
    .problem_state = WS_STATE_OF(ws_file_problem),
    .job_state = WS_STATE_OF(ws_file_job),
    .destroy_problem = destroy_problem,
    .plain_pattern = WS_RANDOM_AS_SMALL,
    .show_input = ws_file_show_input,
    .check = ws_file_check,
    .output = ws_file_output,
    .resize = resize,
};
