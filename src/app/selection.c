// What the options and the user's actions choose.
#include "app/session.h"

#include "base/number.h"

ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload) {
    const ws_request *request = &options->request;
    ws_selection selection = {.workload = workload,
                              .method = &workload->methods[0],
                              .view = ws_view_at(workload, 0),
                              .size = workload->window_size,
                              .settings = request->settings};
    if (workload != request->workloads[0]) { // the size and the files were meant for another
        selection.settings.input_count = 0;
        return selection;
    }
    if (request->method_count)
        selection.method = ws_catalog_method(workload, request->methods[0]);
    if (options->race)
        selection.rival = ws_catalog_method(workload, options->race);
    if (options->view)
        selection.view = ws_view_find(workload, options->view);
    if (request->sizes.count)
        selection.size = request->sizes.items[0];
    return selection;
}

static bool choose_workload(const ws_session *session, ws_action action, ws_selection *wanted) {
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++) {
        const bool is_current = ws_workloads[i] == session->selection.workload;
        if (action.kind == WS_DO_NEXT_WORKLOAD && is_current) {
            *wanted = session->remembered[(i + (action.value < 0 ? WS_WORKLOAD_COUNT - 1 : 1)) %
                                          WS_WORKLOAD_COUNT];
            return true;
        }
        if (action.kind == WS_DO_WORKLOAD && ws_workloads[i]->key == (int)action.value &&
            !is_current) {
            *wanted = session->remembered[i];
            return true;
        }
    }
    return false;
}

static uint64_t resized(uint64_t extent, bool doubles) {
    return doubles ? WS_MAX(2 * extent, 1) : WS_MAX(extent / 2, 1);
}

static void resize(ws_size *size, bool doubles) {
    if (size->m)
        *size = (ws_size){0, resized(size->m, doubles), resized(size->k, doubles),
                          resized(size->n, doubles)};
    else
        size->count = resized(size->count, doubles);
}

static void next_pattern(ws_selection *selection) {
    const ws_workload *workload = selection->workload;
    if (workload->next_input) {
        workload->next_input(&selection->settings);
        return;
    }
    const char *next =
        workload->patterns[ws_choice(workload->patterns, selection->settings.pattern) + 1];
    selection->settings.pattern = next;
}

const ws_method *ws_selection_next_rival(const ws_selection *selection) {
    const ws_method *methods = selection->workload->methods;
    size_t index = ws_workload_key_count(selection->workload);
    if (selection->rival)
        index = WS_MIN(index, (size_t)(selection->rival - methods));
    while (index-- > 0)
        if (&methods[index] != selection->method)
            return &methods[index];
    return NULL;
}

bool ws_session_selection_for(const ws_session *session, ws_action action, ws_selection *wanted) {
    *wanted = session->selection;
    const ws_workload *workload = wanted->workload;
    const bool generated = wanted->settings.input_count == 0;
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
    case WS_DO_RESIZE: resize(&wanted->size, action.value > 0); return generated;
    case WS_DO_RESEED: wanted->settings.seed++; return generated;
    case WS_DO_NEXT_PATTERN: next_pattern(wanted); return generated;
    case WS_DO_RACE: wanted->rival = ws_selection_next_rival(wanted); return true;
    default: return false;
    }
}
