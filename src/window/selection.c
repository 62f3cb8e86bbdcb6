#include "window/selection.h"

#include "bench/report.h"

#include <stdio.h>

// The method that a workload starts with: the user's first kernel for it that is not the rival, or
// else its first built-in one.
static const ws_method *usual_method(const ws_options *options, const ws_workload *workload) {
    const ws_catalog *catalog = options->request.catalog;
    for (const ws_own_kernel *kernel = catalog->kernels;
         kernel < catalog->kernels + catalog->kernel_count; kernel++) {
        const ws_method *method = ws_workload_method(workload, kernel->name);
        if (kernel->workload == workload->index &&
            (!options->race || strcmp(kernel->name, options->race) != 0) &&
            (ws_options_name_kernel(options, kernel) || method == workload->methods))
            return method;
    }
    return &workload->methods[0];
}

void ws_selection_view_picture(ws_selection *selection) {
    ws_task *task = &selection->task;
    selection->view = ws_view_find(task->workload, "picture");
    if (task->size.count == task->workload->window_size.count && task->files.count == 0)
        task->size.count = 1 << 18;
    if (task->is_for_picture && task->files.count == 0 && !task->options[0].is_given)
        ws_task_set(task, 0,
                    (uint64_t)ws_name_index(task->workload->options[0].choices, "shuffled"));
}

ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload) {
    const ws_request *request = &options->request;
    ws_selection selection = {.task = ws_request_task(request, workload, workload->window_size),
                              .method = usual_method(options, workload),
                              .view = workload->views[0]};
    selection.task.is_for_picture = !options->output; // --output wants the benchmark's input
    snprintf(selection.device, sizeof selection.device, "%s",
             options->device ? options->device : "");
    if (workload != request->workloads[0]) { // the size and files are for another workload
        selection.task.files = (ws_files){0};
        return selection;
    }
    if (request->method_count)
        selection.method = ws_workload_method(workload, request->methods[0]);
    if (selection.method->file && selection.view->is_for_built_ins)
        selection.view = &ws_scope_view;
    if (options->race)
        ws_parse_rival(workload, options->race, &selection.rival, selection.rival_options,
                       &(ws_error){0});
    if (options->beside)
        selection.view = &ws_roofline_view;
    if (options->view)
        selection.view = ws_view_find(workload, options->view);
    selection.picture = options->loaded_picture;
    if (options->view ? selection.view->shows_picture : options->picture != NULL)
        ws_selection_view_picture(&selection);
    if (request->sizes.count)
        selection.task.size = request->sizes.items[0];
    return selection;
}

static bool choose_workload(ws_selection *wanted, ws_action action, const ws_selection *remembered,
                            size_t count) {
    const size_t current = wanted->task.workload->index;
    size_t index = (size_t)fmax(action.value, 0);
    if (action.kind == WS_DO_NEXT_WORKLOAD)
        index = (current + (action.value < 0 ? count - 1 : 1)) % count;
    if (index >= count || index == current)
        return false;
    ws_selection other = remembered[index];
    memcpy(other.device, wanted->device, sizeof other.device);
    *wanted = other;
    return true;
}

static uint64_t resized(uint64_t extent, bool doubles) {
    return doubles ? WS_MAX(2 * extent, 1) : WS_MAX(extent / 2, 1);
}

void ws_resize(ws_task *task, bool doubles) {
    ws_size *size = &task->size;
    if (task->workload->resize) {
        task->workload->resize(task, doubles ? 1 : -1);
        return;
    }
    if (ws_size_rank(*size) == 1)
        size->count = resized(size->count, doubles);
    for (size_t axis = 0; axis < WS_MAX_RANK && size->shape[axis]; axis++)
        size->shape[axis] = resized(size->shape[axis], doubles);
}

void ws_resize_fourfold(ws_task *task, bool grows) {
    ws_resize(task, grows);
    if (ws_size_rank(task->size) == 1)
        ws_resize(task, grows);
}

static void next_input(ws_task *task) {
    const uint64_t next = ws_task_value(task, 0) + 1;
    ws_task_set(task, 0, task->workload->options[0].choices[next] ? next : 0);
}

const ws_method *ws_selection_next_rival(const ws_selection *selection) {
    const ws_method *methods = selection->task.workload->methods;
    size_t index = ws_workload_key_count(selection->task.workload);
    if (selection->rival)
        index = WS_MIN(index, (size_t)(selection->rival - methods));
    while (index-- > 0)
        if (&methods[index] != selection->method)
            return &methods[index];
    return NULL;
}

bool ws_selection_change(ws_selection *selection, ws_action action, const ws_selection *remembered,
                         size_t workload_count) {
    const ws_selection before = *selection;
    const ws_workload *workload = selection->task.workload;
    const bool generated = selection->task.files.count == 0;
    switch (action.kind) {
    case WS_DO_WORKLOAD:
    case WS_DO_NEXT_WORKLOAD: return choose_workload(selection, action, remembered, workload_count);
    case WS_DO_METHOD:
        if ((size_t)action.value >= ws_workload_key_count(workload))
            return false;
        selection->method = &workload->methods[(size_t)action.value];
        if (selection->rival == selection->method && !ws_side_settings(selection, 1).text[0])
            selection->rival = before.method;
        return selection->method != before.method;
    case WS_DO_VIEW:
        selection->view = ws_view_at(workload, (size_t)action.value);
        return selection->view && selection->view != before.view;
    case WS_DO_BESIDE: selection->view = &ws_roofline_view; return before.view != &ws_roofline_view;
    case WS_DO_RESIZE: ws_resize(&selection->task, action.value > 0); return generated;
    case WS_DO_RESEED: selection->task.seed++; return generated;
    case WS_DO_NEXT_PATTERN: next_input(&selection->task); return generated;
    case WS_DO_RACE:
    case WS_DO_STOP_RACE:
        selection->rival = action.kind == WS_DO_RACE ? ws_selection_next_rival(selection) : NULL;
        selection->takes_any_rival = true;
        memset(selection->rival_options, 0, sizeof selection->rival_options);
        return selection->rival != before.rival;
    default: return false;
    }
}

ws_selection ws_selection_of_rival(const ws_selection *selection) {
    ws_selection own = {ws_side_task(selection, 1), selection->rival, .view = selection->view};
    memcpy(own.device, selection->device, sizeof own.device);
    return own;
}

static ws_label shared_options(const ws_selection *selection) {
    const ws_task *task = &selection->task;
    ws_label options = ws_case_options_label(task, ws_workload_baseline(task->workload));
    if (task->workload->uses_opencl && selection->device[0])
        ws_label_append(&options, "%sdevice:%s", options.text[0] ? " " : "", selection->device);
    return options;
}

ws_label ws_selection_problem_name(const ws_selection *selection) {
    ws_label name = ws_task_size_label(&selection->task);
    const ws_label options = shared_options(selection);
    if (options.text[0])
        ws_label_append(&name, " · %s", options.text);
    return name;
}

ws_label ws_selection_input_name(const ws_selection *selection) {
    ws_selection plain = *selection;
    plain.task.is_for_picture = false; // a picture's pattern would change with the size
    return shared_options(&plain);
}

ws_label ws_selection_method_name(const ws_selection *selection) {
    const ws_task *task = &selection->task;
    ws_label name = ws_format("%s", selection->method->name);
    for (size_t i = 0; task->workload->options[i].name; i++) {
        const ws_option *option = &task->workload->options[i];
        const uint64_t value = ws_task_value(task, i);
        if (value != option->usual && ws_option_applies(option, task, selection->method) &&
            !ws_option_applies(option, task, ws_workload_baseline(task->workload)))
            ws_label_append(&name, "/%s:%s", option->name, ws_option_text(option, value).text);
    }
    return name;
}

bool ws_is_same_size(const ws_selection *a, const ws_selection *b) {
    return a->task.workload == b->task.workload &&
           memcmp(&a->task.size, &b->task.size, sizeof a->task.size) == 0;
}

bool ws_is_same_problem(const ws_selection *a, const ws_selection *b) {
    const ws_task *left = &a->task, *right = &b->task;
    if (!ws_is_same_size(a, b) || left->seed != right->seed ||
        left->files.count != right->files.count ||
        (left->files.count > 0 && left->files.inputs != right->files.inputs))
        return false;
    for (size_t i = 0; left->workload->options[i].name; i++)
        if (ws_task_value(left, i) != ws_task_value(right, i))
            return false;
    return !left->workload->uses_opencl || strcmp(a->device, b->device) == 0;
}

bool ws_is_same_jobs(const ws_selection *a, const ws_selection *b) {
    if (!ws_is_same_problem(a, b) || a->method != b->method || a->rival != b->rival)
        return false;
    const ws_selection left = ws_selection_of_rival(a), right = ws_selection_of_rival(b);
    return !a->rival || ws_is_same_problem(&left, &right);
}
