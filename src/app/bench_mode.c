// --bench: runs the cases, then writes the files that were asked for.
#include "app/modes.h"

#include "io/arrays.h"
#include "io/file.h"

#include <string.h>

static void note_failure(ws_runner *runner, const ws_error *error) {
    ws_complain(error->message);
    ws_outcome_note(&runner->outcome, error);
}

static void save_files(const ws_options *options, ws_runner *runner) {
    ws_error error;
    const bool all_went_well = ws_outcome_status(&runner->outcome) == 0;
    if (options->output && all_went_well &&
        !ws_array_save(options->output, &runner->result, &error))
        note_failure(runner, &error);
    // A report of nothing must not replace one of something.
    if (runner->report.count == 0 ||
        (runner->outcome.bad_input && !ws_report_has_results(&runner->report)))
        return;
    if (options->json && !ws_report_save_json(&runner->report, options->json, &error))
        note_failure(runner, &error);
    if (options->csv && !ws_report_save_csv(&runner->report, options->csv, &error))
        note_failure(runner, &error);
}

int ws_run_bench(const ws_options *options, ws_machine *machine) {
    ws_error error;
    const char *const paths[] = {options->output, options->json, options->csv};
    bool stdout_is_taken = false;
    for (size_t i = 0; i < WS_COUNT(paths); i++) {
        if (paths[i] && !ws_output_check(paths[i], &error))
            return ws_exit_with(&error);
        stdout_is_taken |= paths[i] && strcmp(paths[i], "-") == 0;
    }
    ws_base base = {0};
    if (options->compare && !ws_base_load(&base, options->compare, options->tolerance, &error)) {
        ws_base_free(&base);
        return ws_exit_with(&error);
    }
    ws_terminal terminal = ws_terminal_open(stdout_is_taken ? stderr : stdout);
    ws_runner runner = {.machine = machine,
                        .terminal = &terminal,
                        .base = options->compare ? &base : NULL,
                        .keeps_result = options->output != NULL};
    ws_runner_run(&runner, &options->request);
    save_files(options, &runner);
    if (runner.base && ws_report_has_results(&runner.report) &&
        !ws_base_compare(&base, &runner.report, &terminal, &runner.outcome.slower, &error))
        note_failure(&runner, &error);
    ws_base_free(&base);
    const int status = ws_outcome_status(&runner.outcome);
    ws_runner_free(&runner);
    return status;
}
