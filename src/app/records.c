// What a session keeps of the engine's reports: the measurements, and the result for --output.
#include "app/session.h"

#include <string.h>

static const ws_record *find_record(const ws_session *session, const ws_selection *selection,
                                    const ws_method *method) {
    const ws_label problem = ws_selection_problem_name(selection);
    for (size_t i = 0; i < session->results.record_count; i++)
        if (session->results.records[i].method == method &&
            strcmp(session->results.records[i].problem.text, problem.text) == 0)
            return &session->results.records[i];
    return NULL;
}

const ws_record *ws_session_host_record(const ws_session *session) {
    const ws_selection *selection = &session->selection;
    return find_record(session, selection, ws_workload_baseline(selection->task.workload));
}

// The newest is last. It replaces an earlier one of its kind, or if need be the oldest.
static void add_record(ws_session *session, const ws_selection *selection, const ws_method *method,
                       const ws_measurement *measured) {
    const ws_record *earlier = find_record(session, selection, method);
    if (earlier || session->results.record_count == WS_MAX_RECORDS) {
        const size_t index = earlier ? (size_t)(earlier - session->results.records) : 0;
        session->results.record_count--;
        memmove(&session->results.records[index], &session->results.records[index + 1],
                (session->results.record_count - index) * sizeof(ws_record));
    }
    session->results.records[session->results.record_count++] = (ws_record){
        selection->task.workload, method, ws_selection_problem_name(selection), *measured};
}

void ws_session_record(ws_session *session, ws_engine_report *report) {
    const ws_selection *selection = &report->selection;
    if (report->host.iterations > 0)
        add_record(session, selection, ws_workload_baseline(selection->task.workload),
                   &report->host);
    if (report->peaks.device.text[0]) {
        const bool is_opencl = selection->task.workload->uses_opencl;
        session->has_sought_peaks[is_opencl] = true;
        session->results.devices[is_opencl] = report->peaks.device;
        session->results.peaks[is_opencl] = report->peaks.peaks;
    }
    for (size_t i = 0; i < 2; i++)
        if (report->playbacks[i].measurement.iterations > 0 && report->playbacks[i].measured)
            add_record(session, selection, i == 0 ? selection->method : selection->rival,
                       &report->playbacks[i].measurement);
    if (!report->is_result_wrong && !report->result.data)
        return;
    ws_array_free(&session->result);
    session->result = report->result;
    report->result = (ws_array){0};
    session->result_was_wrong = report->is_result_wrong;
    if (session->result_was_wrong)
        ws_array_free(&session->result);
}
