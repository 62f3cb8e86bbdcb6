// Reports in Google Benchmark's format, which its tools read as it is.
#include "bench/report.h"

#include "io/file.h"

#include <jansson.h>
#include <math.h>
#include <time.h>

enum { REPORT_VERSION = 1 };

static json_t *text(const char *chars) {
    ws_text clean = {0};
    ws_text_append_clean(&clean, chars ? chars : "");
    json_t *string = json_string(clean.chars);
    ws_text_free(&clean);
    return string;
}

static json_t *text_or_none(const char *chars) {
    return text(*chars ? chars : "none");
}

static json_t *number(double value) {
    return isfinite(value) ? json_real(value) : json_null(); // JSON has no NaN or infinity
}

static json_t *microseconds(double seconds) {
    return number(round(1e9 * seconds) / 1e3);
}

static json_t *field_value(const ws_field *field) {
    switch (field->kind) {
    case WS_FIELD_REAL: return number(field->real);
    case WS_FIELD_COUNT: return json_integer((json_int_t)field->count);
    default: return text(field->text);
    }
}

static json_t *benchmark(const ws_row *row) {
    const ws_measurement *measured = &row->measurement;
    json_t *object = json_object();
    json_object_set_new(object, "name", text(row->name.chars));
    json_object_set_new(object, "run_name", text(row->name.chars));
    json_object_set_new(object, "run_type", text("iteration"));
    json_object_set_new(object, "iterations", json_integer(measured->iterations));
    json_object_set_new(object, "threads", json_integer(1));
    json_object_set_new(object, "real_time", microseconds(measured->seconds));
    json_object_set_new(object, "cpu_time", microseconds(measured->wall_seconds));
    json_object_set_new(object, "time_unit", text("us"));
    json_object_set_new(object, "items_per_second", number(ws_measurement_rate(measured)));
    json_object_set_new(object, "spread", number(measured->spread));
    json_object_set_new(object, "copy_time", microseconds(measured->copy_seconds));
    json_object_set_new(object, "compile_time", microseconds(row->compile_seconds));
    json_object_set_new(object, "verified", json_integer(measured->verdict.correct));
    if (!measured->verdict.correct) {
        json_object_set_new(object, "error_occurred", json_true());
        json_object_set_new(object, "error_message", text(measured->verdict.message.text));
    }
    for (size_t i = 0; i < row->fields.count; i++)
        json_object_set_new(object, row->fields.items[i].name, field_value(&row->fields.items[i]));
    if (row->finding.text[0])
        json_object_set_new(object, "finding", text(row->finding.text));
    if (row->note.text[0])
        json_object_set_new(object, "note", text(row->note.text));
    return object;
}

static json_t *context(const ws_report *report) {
    char date[32] = "";
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&now));
    json_t *skipped = json_array();
    for (size_t i = 0; i < report->count; i++) {
        const ws_row *row = &report->rows[i];
        if (!ws_row_ran(row))
            json_array_append_new(skipped, json_pack("{so,so}", "name", text(row->name.chars),
                                                     "reason", text(row->skipped.chars)));
    }
    json_t *object = json_object();
    json_object_set_new(object, "date", text(date));
    json_object_set_new(object, "warpscope_version", text(WS_VERSION));
    json_object_set_new(object, "report_version", json_integer(REPORT_VERSION));
    const ws_device_names *devices = &report->devices;
    json_object_set_new(object, "gl_device", text(devices->gl_device.text));
    json_object_set_new(object, "gl_driver", text(devices->gl_driver.text));
    json_object_set_new(object, "cl_device", text(devices->cl_device.text));
    json_object_set_new(object, "cl_driver", text(devices->cl_driver.text));
    json_object_set_new(object, "gl_context", text_or_none(devices->gl_context.text));
    json_object_set_new(object, "interop", text_or_none(devices->interop.text));
    json_object_set_new(object, "skipped", skipped);
    json_t *edited = json_array();
    for (const char *const *name = report->edited; *name; name++)
        json_array_append_new(edited, text(*name));
    json_object_set_new(object, "edited", edited);
    json_object_set_new(object, "peaks",
                        json_pack("{so,so}", "gl", ws_peaks_to_json(&report->peaks[0].peaks),
                                  "opencl", ws_peaks_to_json(&report->peaks[1].peaks)));
    return object;
}

bool ws_report_save_json(const ws_report *report, const char *path, ws_error *error) {
    json_t *benchmarks = json_array();
    for (size_t i = 0; i < report->count; i++)
        if (ws_row_ran(&report->rows[i]))
            json_array_append_new(benchmarks, benchmark(&report->rows[i]));
    json_t *root = json_pack("{so,so}", "context", context(report), "benchmarks", benchmarks);
    if (!root)
        return WS_FAIL(error, WS_ERROR_MEMORY, "out of memory for the report");
    ws_output output;
    bool ok = ws_output_open(&output, path, error);
    if (ok) {
        json_dumpf(root, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        fputc('\n', output.stream);
        ok = ws_output_close(&output, true, error);
    }
    json_decref(root);
    return ok;
}
