#include "bench/limits.h"

#include <string.h>

// Returns whether the device is another than the last.
static bool note_device(ws_bench *bench, bool is_opencl) {
    const ws_device_names *names = &bench->worker.devices;
    ws_device_peaks *known = &bench->report.peaks[is_opencl];
    const ws_device_peaks now = {is_opencl ? names->cl_device : names->gl_device,
                                 .driver = is_opencl ? names->cl_driver : names->gl_driver};
    if (strcmp(now.device.text, known->device.text) == 0 &&
        strcmp(now.driver.text, known->driver.text) == 0)
        return false;
    *known = now;
    return true;
}

// Nobody asked for them, so a failure here is no failure of the run.
static void provide_peaks(ws_bench *bench, const ws_request *request, bool is_opencl) {
    ws_device_peaks *known = &bench->report.peaks[is_opencl];
    if (!note_device(bench, is_opencl) || ws_peaks_load(known, is_opencl))
        return;
    ws_error error;
    ws_terminal_progress(bench->terminal, "measuring this device's peaks, once", -1);
    if (ws_worker_peaks(&bench->worker, ws_catalog_probe(request->catalog, is_opencl),
                        &known->peaks, &error)) {
        ws_peaks_save(known, is_opencl, &error);
        return;
    }
    ws_terminal_erase_progress(bench->terminal);
    ws_complain(
        ws_format("warning: the worker %s; --no-peaks leaves them out", error.message).text);
    bench->worker.fate = WS_FATE_NONE;
}

static bool runs_on_device(const ws_method *method) {
    return !method->routine || method->routine->run;
}

void ws_limits_note_row(ws_bench *bench, const ws_request *request, ws_row *row) {
    const ws_measurement *measured = &row->measurement;
    const bool is_opencl = row->workload->uses_opencl;
    const double per_second = measured->seconds > 0 ? 1 / measured->seconds : 0;
    ws_fields_set_real(&row->figures, "bytes_per_second", measured->cost.bytes * per_second);
    ws_fields_set_real(&row->figures, "operations_per_second",
                       measured->cost.operations * per_second);
    ws_fields_set_text(&row->figures, "arithmetic", ws_peak_names[measured->cost.arithmetic]);
    if (!ws_row_verified(row) || !runs_on_device(row->method) || request->no_peaks)
        return;
    if (row->workload->is_probe) {
        note_device(bench, is_opencl);
        bench->report.peaks[is_opencl].peaks.rates[row->method->variant] =
            ws_measurement_rate(measured);
        if (row->method->variant == WS_PEAK_LAUNCH)
            ws_fields_set_real(&row->figures, "latency", 1e6 / ws_measurement_rate(measured));
        return;
    }
    provide_peaks(bench, request, is_opencl);
    row->limit =
        ws_binding_limit(&bench->report.peaks[is_opencl].peaks, &measured->cost, measured->seconds);
    if (!row->limit.name)
        return;
    ws_fields_set_text(&row->figures, "limit", row->limit.name);
    ws_fields_set_real(&row->figures, "limit_share", row->limit.share);
}

void ws_limits_keep_peaks(ws_bench *bench, const ws_workload *probe) {
    ws_error error;
    if (!ws_peaks_save(&bench->report.peaks[probe->uses_opencl], probe->uses_opencl, &error))
        ws_complain(ws_format("warning: the peaks are not kept: %s", error.message).text);
}
