// What the options and the user's actions choose.
#include "app/session.h"

#include "base/number.h"

ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload) {
    const ws_request *request = &options->request;
    ws_selection selection = {.task = ws_request_task(request, workload, workload->window_size),
                              .method = &workload->methods[0],
                              .view = workload->views[0]};
    if (workload != request->workloads[0]) { // the size and the files were meant for another
        selection.task.files = (ws_files){0};
        return selection;
    }
    if (request->method_count)
        selection.method = ws_workload_method(workload, request->methods[0]);
    if (options->race)
        selection.rival = ws_workload_method(workload, options->race);
    if (options->view)
        selection.view = ws_view_find(workload, options->view);
    if (request->sizes.count)
        selection.task.size = request->sizes.items[0];
    return selection;
}

static bool choose_workload(const ws_session *session, ws_action action, ws_selection *wanted) {
    const size_t count = session->options->request.catalog->count;
    const size_t current = session->selection.task.workload->index;
    size_t index = (size_t)fmax(action.value, 0);
    if (action.kind == WS_DO_NEXT_WORKLOAD)
        index = (current + (action.value < 0 ? count - 1 : 1)) % count;
    if (index >= count || index == current)
        return false;
    *wanted = session->remembered[index];
    return true;
}

static uint64_t resized(uint64_t extent, bool doubles) {
    return doubles ? WS_MAX(2 * extent, 1) : WS_MAX(extent / 2, 1);
}

static void resize(ws_size *size, bool doubles) {
    if (ws_size_rank(*size) == 1)
        size->count = resized(size->count, doubles);
    for (size_t axis = 0; axis < WS_MAX_RANK && size->shape[axis]; axis++)
        size->shape[axis] = resized(size->shape[axis], doubles);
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

bool ws_session_selection_for(const ws_session *session, ws_action action, ws_selection *wanted) {
    *wanted = session->selection;
    const ws_workload *workload = wanted->task.workload;
    const bool generated = wanted->task.files.count == 0;
    switch (action.kind) {
    case WS_DO_WORKLOAD:
    case WS_DO_NEXT_WORKLOAD: return choose_workload(session, action, wanted);
    case WS_DO_METHOD:
        if ((size_t)action.value >= ws_workload_key_count(workload))
            return false;
        wanted->method = &workload->methods[(size_t)action.value];
        if (wanted->rival == wanted->method)
            wanted->rival = session->selection.method;
        return wanted->method != session->selection.method;
    case WS_DO_VIEW:
        wanted->view = ws_view_at(workload, (size_t)action.value);
        return wanted->view && wanted->view != session->selection.view;
    case WS_DO_RESIZE: resize(&wanted->task.size, action.value > 0); return generated;
    case WS_DO_RESEED: wanted->task.seed++; return generated;
    case WS_DO_NEXT_PATTERN: next_input(&wanted->task); return generated;
    case WS_DO_RACE: wanted->rival = ws_selection_next_rival(wanted); return true;
    default: return false;
    }
}
