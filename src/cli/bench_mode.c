// --bench: runs the cases, then writes the files that were asked for.
#include "cli/modes.h"
#include "window/capture.h"

#include "bench/bench.h"
#include "io/file.h"
#include "os/interrupt.h"

static bool save_plot(const ws_options *options, const ws_bench *bench, ws_machine *machine,
                      ws_error *error) {
    const ws_context *context = ws_machine_gl(machine, error);
    if (!context)
        return false;
    const int width = options->width, height = options->height;
    ws_capture capture;
    ws_canvas canvas;
    bool ok = ws_capture_open(&capture, &context->gl, width, height, error);
    ok &= ws_canvas_create(&canvas, capture.gl, &machine->sources,
                           ws_choice(ws_theme_names, options->theme), error);
    if (ok) {
        ws_canvas_begin(&canvas, width, height, ws_frame_scale(width, height, options->scale));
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
    if (ws_exit_status(&bench->failures) != 0) {
        ws_complain("%s is kept as it was, because this run did not pass; give --json another "
                    "name to keep both reports",
                    options->compare);
        return;
    }
    if (!ws_report_save_json(&bench->report, options->json, &error))
        ws_failures_report(&bench->failures, &error);
}

// Saves every report but one that would replace the base of --compare, which must wait for the
// status. `plotter` is NULL if there is to be no plot.
static void save_reports(const ws_options *options, ws_bench *bench, ws_machine *plotter) {
    ws_error error;
    const ws_report *report = &bench->report;
    const bool has_results = ws_report_has_results(report);
    if (report->count == 0)
        return;
    ws_options wanted = *options;
    wanted.json = replaces_base(options) ? NULL : options->json;
    wanted.plot = plotter && has_results ? options->plot : NULL;
    ws_partial partial;
    options = report->is_partial ? ws_partial_options(&wanted, &partial) : &wanted;
    if (options->json && !ws_report_save_json(report, options->json, &error))
        ws_failures_report(&bench->failures, &error);
    if (options->csv && !ws_report_save_csv(report, options->csv, &error))
        ws_failures_report(&bench->failures, &error);
    if (options->plot && !save_plot(options, bench, plotter, &error))
        ws_failures_report(&bench->failures, &error);
}

// Returns whether the benchmark should run. It should not if OpenGL is missing, but if the driver
// crashes or hangs, only the plot is given up.
static bool check_plotter(const ws_options *options, ws_bench *bench, ws_machine **plotter) {
    ws_error error;
    if (ws_bench_open(bench, options->request.catalog, false, &error))
        return true;
    ws_error_set(&error, error.status, "--plot draws with OpenGL, and %s", error.message);
    ws_failures_report(&bench->failures, &error);
    *plotter = NULL;
    return bench->worker.loss != WS_OUTCOME_CORRECT;
}

static void check_sources(ws_bench *bench) {
    ws_error error;
    if (!ws_report_has_results(&bench->report))
        return;
    const bool are_used = ws_check_sources_used(bench->worker.setup.folder, &error);
    // A case that crashed or timed out may not have come as far as reading its files.
    if (!are_used && !ws_report_has_losses(&bench->report))
        ws_failures_report(&bench->failures, &error);
}

static void check_strictly(ws_bench *bench) {
    ws_error error;
    const ws_report *report = &bench->report;
    for (const ws_row *row = report->rows; row < report->rows + report->count; row++) {
        if (ws_row_ran(row))
            continue;
        ws_error_set(&error, WS_ERROR_DEVICE, "--strict: %s was skipped", row->name.chars);
        ws_failures_report(&bench->failures, &error);
    }
    const size_t vanished = bench->base ? ws_base_count_vanished(bench->base, report) : 0;
    if (vanished == 0)
        return;
    ws_error_set(&error, WS_ERROR_DEVICE,
                 "--strict: this run has no match for %zu of the rows in %s", vanished,
                 bench->base->path);
    ws_failures_report(&bench->failures, &error);
}

static void run_and_report(const ws_options *options, ws_bench *bench, ws_machine *machine) {
    ws_error error;
    ws_machine *plotter = options->plot ? machine : NULL;
    if (plotter && !check_plotter(options, bench, &plotter))
        return;
    ws_warn_of_idle_options(&options->request);
    ws_bench_run(bench, &options->request);
    check_sources(bench);
    const bool all_went_well = ws_exit_status(&bench->failures) == 0;
    if (options->output && all_went_well && !ws_save_result(options, &bench->result, &error))
        ws_failures_report(&bench->failures, &error);
    if (bench->base && ws_report_has_results(&bench->report) &&
        !ws_base_compare(bench->base, &bench->report, bench->terminal, &bench->failures.slower,
                         &error))
        ws_failures_report(&bench->failures, &error);
    save_reports(options, bench, plotter);
    if (options->strict && !ws_interrupted())
        check_strictly(bench);
    if (replaces_base(options))
        renew_base(options, bench);
}

int ws_run_bench(const ws_options *options, ws_source_folder *folder, ws_machine *machine) {
    ws_error error;
    ws_base base = {0};
    if (options->compare && !ws_base_load(&base, options->compare, options->tolerance, &error)) {
        ws_base_free(&base);
        return ws_exit_with(&error);
    }
    ws_terminal terminal = ws_terminal_open(ws_stdout_owner() ? stderr : stdout);
    ws_bench bench = {.worker.setup = ws_worker_setup_for(options, folder),
                      .terminal = &terminal,
                      .base = options->compare ? &base : NULL,
                      .keeps_result = options->output != NULL};
    run_and_report(options, &bench, machine);
    ws_base_free(&base);
    return ws_bench_finish(&bench);
}
