// Data that is dropped on the window.
#include "window/session.h"

#include "io/arrays.h"

#include <stdlib.h>

// The one that is shown if it can take so many files, and otherwise the first that can.
static const ws_workload *workload_for(const ws_session *session, size_t count) {
    const ws_catalog *catalog = session->options->request.catalog;
    if (session->selection.task.workload->input_count == count)
        return session->selection.task.workload;
    for (size_t i = 0; i < catalog->shown_count; i++)
        if (catalog->workloads[i].input_count == count)
            return &catalog->workloads[i];
    return NULL;
}

static bool open_data(ws_session *session, const char *const *paths, size_t count,
                      ws_error *error) {
    const ws_workload *workload = count > 0 ? workload_for(session, count) : NULL;
    if (!workload)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "drop one file of data, or the two matrices of a product, or kernels");
    ws_dropped *dropped = ws_allocate(1, sizeof *dropped, error);
    if (!dropped)
        return false;
    dropped->next = session->dropped;
    session->dropped = dropped;
    const ws_reading reading = {workload->takes_column, .most = workload->input_limit};
    for (size_t i = 0; i < count; i++) {
        ws_text_print(&dropped->paths[i], "%s", paths[i]);
        if (dropped->paths[i].failed)
            return WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
        if (!ws_input_load(dropped->paths[i].chars, &reading, &dropped->inputs[i], error))
            return false;
    }
    ws_selection wanted = session->remembered[workload->index];
    wanted.task.files = (ws_files){dropped->inputs, .count = count};
    // The file says what its numbers are.
    for (size_t i = 0; workload->options[i].name; i++)
        if (i == 0 || workload->options[i].implied)
            wanted.task.options[i] = wanted.rival_options[i] = (ws_option_value){0};
    ws_session_select(session, wanted, false);
    return true;
}

void ws_session_open_data(ws_session *session, const char *const *paths, size_t count) {
    ws_error error;
    ws_tour_hand_over(session);
    if (!open_data(session, paths, count, &error))
        ws_session_notify(session, &error, 12);
}

void ws_session_free_dropped(ws_session *session) {
    while (session->dropped) {
        ws_dropped *first = session->dropped;
        session->dropped = first->next;
        for (size_t i = 0; i < WS_MAX_INPUTS; i++) {
            ws_text_free(&first->paths[i]);
            ws_array_free(&first->inputs[i].array);
        }
        free(first);
    }
}
