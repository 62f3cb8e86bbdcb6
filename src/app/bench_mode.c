// --bench: runs the cases, then writes the files that were asked for.
#include "app/capture.h"
#include "app/files.h"
#include "app/modes.h"
#include "app/strays.h"

#include "bench/chart.h"
#include "io/file.h"
#include "io/streams.h"

static void note_failure(ws_bench *bench, const ws_error *error) {
    ws_complain(error->message);
    ws_outcome_note(&bench->outcome, error);
}

static bool save_plot(const ws_options *options, const ws_bench *bench, ws_error *error) {
    const ws_machine *machine = bench->machine;
    const int width = options->width, height = options->height;
    ws_capture capture;
    ws_canvas canvas;
    bool ok = ws_capture_open(&capture, &machine->context->gl, width, height, error);
    ok &= ws_canvas_create(&canvas, capture.gl, &machine->sources,
                           ws_choice(ws_theme_names, options->theme), error);
    if (ok) {
        ws_canvas_begin(&canvas, width, height, ws_scene_scale(width, height, options->scale));
        ws_draw_chart(&canvas, options->request.catalog, &bench->report);
        ok = ws_capture_read(&capture, error) && ws_png_save(options->plot, &capture.image, error);
    }
    ws_canvas_destroy(&canvas);
    ws_capture_close(&capture);
    return ok;
}

static bool replaces_base(const ws_options *options) {
    return options->json && options->compare && !ws_is_stdout(options->json) &&
           ws_is_same_file(options->json, options->compare);
}

// If a slower run became the base, the next one would pass however slow it was.
static void renew_base(const ws_options *options, ws_bench *bench) {
    ws_error error;
    if (ws_outcome_status(&bench->outcome) != 0) {
        ws_error_set(&error, WS_OK,
                     "%s is kept as it was, because this run did not pass; give --json another "
                     "name to keep both reports",
                     options->compare);
        ws_complain(error.message);
        return;
    }
    if (!ws_report_save_json(&bench->report, options->json, &error))
        note_failure(bench, &error);
}

// All but a report that would replace the base, which has to wait for the comparison.
static void save_files(const ws_options *options, ws_bench *bench) {
    ws_error error;
    const bool all_went_well = ws_outcome_status(&bench->outcome) == 0;
    if (options->output && all_went_well && !ws_save_result(options, &bench->result, &error))
        note_failure(bench, &error);
    // A report of nothing must not replace one of something.
    const bool has_results = ws_report_has_results(&bench->report);
    if (bench->report.count == 0 || (bench->outcome.bad_input && !has_results))
        return;
    const bool wants_json = options->json && !replaces_base(options);
    if (wants_json && !ws_report_save_json(&bench->report, options->json, &error))
        note_failure(bench, &error);
    if (options->csv && !ws_report_save_csv(&bench->report, options->csv, &error))
        note_failure(bench, &error);
    if (options->plot && has_results && !save_plot(options, bench, &error))
        note_failure(bench, &error);
}

int ws_run_bench(const ws_options *options, ws_machine *machine) {
    ws_error error;
    if (options->plot && !ws_machine_gl(machine, &error)) {
        ws_error_set(&error, error.status, "--plot draws with OpenGL, and %s", error.message);
        return ws_exit_with(&error);
    }
    ws_base base = {0};
    if (options->compare && !ws_base_load(&base, options->compare, options->tolerance, &error)) {
        ws_base_free(&base);
        return ws_exit_with(&error);
    }
    ws_terminal terminal = ws_terminal_open(ws_stdout_owner() ? stderr : stdout);
    ws_bench bench = {.machine = machine,
                      .terminal = &terminal,
                      .base = options->compare ? &base : NULL,
                      .keeps_result = options->output != NULL};
    ws_bench_run(&bench, &options->request);
    if (ws_report_has_results(&bench.report) && !ws_check_sources_used(machine->folder, &error))
        note_failure(&bench, &error);
    save_files(options, &bench);
    if (bench.base && ws_report_has_results(&bench.report) &&
        !ws_base_compare(&base, &bench.report, &terminal, &bench.outcome.slower, &error))
        note_failure(&bench, &error);
    if (replaces_base(options))
        renew_base(options, &bench);
    ws_base_free(&base);
    const int status = ws_outcome_status(&bench.outcome);
    ws_bench_free(&bench);
    return status;
}
