// What a session keeps of the engine's reports: the measurements, and the result for --output.
#include "window/session.h"

#include <string.h>

static ws_record record_for(ws_selection selection, const ws_method *method) {
    const ws_size size = selection.task.size;
    selection.method = method;
    return (ws_record){selection.task.workload,
                       method,
                       ws_selection_problem_name(&selection),
                       .name = ws_selection_method_name(&selection),
                       .input = ws_selection_input_name(&selection),
                       .size = pow(ws_size_volume(size), 1.0 / (double)ws_size_rank(size))};
}

static const ws_record *find_record(const ws_session *session, const ws_record *like) {
    const ws_results *results = &session->results;
    for (const ws_record *record = results->records;
         record < results->records + results->record_count; record++)
        if (record->method == like->method &&
            strcmp(record->problem.text, like->problem.text) == 0 &&
            strcmp(record->name.text, like->name.text) == 0)
            return record;
    return NULL;
}

const ws_record *ws_session_host_record(const ws_session *session) {
    const ws_selection *selection = &session->selection;
    const ws_record like = record_for(*selection, ws_workload_baseline(selection->task.workload));
    const ws_record *found = find_record(session, &like);
    return found && !found->is_surveyed ? found : NULL;
}

// The newest is last. It replaces an earlier one of its kind, or if need be the oldest.
static void add_record(ws_session *session, ws_selection selection, const ws_method *method,
                       const ws_measurement *measured, bool is_surveyed) {
    ws_results *results = &session->results;
    if (measured->iterations == 0)
        return;
    ws_record added = record_for(selection, method);
    added.measurement = *measured;
    added.is_surveyed = is_surveyed;
    const ws_record *earlier = find_record(session, &added);
    if (earlier && is_surveyed && !earlier->is_surveyed)
        return;
    if (earlier || results->record_count == WS_MAX_RECORDS) {
        const size_t index = earlier ? (size_t)(earlier - results->records) : 0;
        results->record_count--;
        memmove(&results->records[index], &results->records[index + 1],
                (results->record_count - index) * sizeof(ws_record));
    }
    results->records[results->record_count++] = added;
}

static void add_measurements(ws_session *session, const ws_engine_report *report) {
    ws_selection selection = report->selection;
    const ws_method *baseline = ws_workload_baseline(selection.task.workload);
    add_record(session, selection, baseline, &report->host, false);
    if (report->playbacks[0].measured)
        add_record(session, selection, selection.method, &report->playbacks[0].measurement, false);
    if (report->playbacks[1].measured)
        add_record(session, ws_selection_of_rival(&selection), selection.rival,
                   &report->playbacks[1].measurement, false);
    if (report->surveyed.own.iterations == 0)
        return;
    selection.task.size = report->surveyed.size;
    selection.task.is_for_picture = false;
    add_record(session, selection, baseline, &report->surveyed.host, true);
    add_record(session, selection, selection.method, &report->surveyed.own, true);
}

void ws_session_record(ws_session *session, ws_engine_report *report) {
    const ws_selection *selection = &report->selection;
    if (selection->method)
        add_measurements(session, report);
    if (report->peaks.device.text[0]) {
        const bool is_opencl = selection->task.workload->uses_opencl;
        session->has_sought_peaks[is_opencl] = true;
        session->results.devices[is_opencl] = report->peaks.device;
        session->results.peaks[is_opencl] = report->peaks.peaks;
    }
    if (selection->is_from_tour) // --output is for what the user chose
        ws_array_free(&report->result);
    if (selection->is_from_tour || (!report->is_result_wrong && !report->result.data))
        return;
    ws_array_free(&session->result);
    session->result = report->result;
    report->result = (ws_array){0};
    session->result_was_wrong = report->is_result_wrong;
    if (session->result_was_wrong)
        ws_array_free(&session->result);
}
