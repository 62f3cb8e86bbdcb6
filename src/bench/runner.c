#include "bench/runner.h"

#include "base/number.h"
#include "bench/sweeps.h"
#include "bench/table.h"
#include "os/interrupt.h"
#include "workloads/pi/workload.h"

#include <string.h>

static const double seconds_per_case = 0.4;
enum { SLOW_CASE_TRIES = 10 };

// One problem and the methods to run on it.
typedef struct group {
    ws_runner *runner;
    const ws_request *request;
    const ws_workload *workload;
    ws_method_list methods;
    ws_settings settings;
    ws_size size;
    bool has_host; // from an earlier group, which differed only in its lanes
    size_t host_row;
    const ws_method *running;
} group;

void ws_outcome_note(ws_outcome *outcome, const ws_error *error) {
    const ws_status status = error->status;
    if (status == WS_ERROR_ARGUMENT || status == WS_ERROR_LIMIT || status == WS_ERROR_FILE)
        outcome->bad_input = true;
    else
        outcome->device_failed = true;
}

int ws_outcome_status(const ws_outcome *outcome) {
    if (ws_interrupted())
        return WS_STATUS_INTERRUPTED;
    if (outcome->bad_input)
        return 2;
    if (outcome->wrong)
        return 1;
    if (outcome->device_failed)
        return 3;
    return outcome->slower ? 4 : 0;
}

int ws_exit_with(const ws_error *error) {
    ws_outcome outcome = {0};
    ws_complain(error->message);
    ws_outcome_note(&outcome, error);
    return ws_outcome_status(&outcome);
}

static bool is_named(const ws_request *request, const ws_method *method) {
    for (size_t i = 0; i < request->method_count; i++)
        if (strcmp(request->methods[i], method->name) == 0)
            return true;
    return false;
}

static bool names_method_of(const ws_request *request, const ws_workload *workload) {
    for (size_t i = 0; i < request->method_count; i++)
        if (ws_catalog_method(workload, request->methods[i]))
            return true;
    return false;
}

bool ws_request_covers(const ws_request *request, const ws_workload *workload) {
    for (size_t i = 0; i < request->workload_count; i++)
        if (request->workloads[i] == workload)
            return true;
    return request->workload_count == 0 &&
           (request->method_count == 0 || names_method_of(request, workload));
}

// The baseline comes first, so that every later row can be set against it.
static ws_method_list choose_methods(const ws_request *request, const ws_workload *workload) {
    const ws_method_list all = ws_catalog_methods(workload);
    const bool named = names_method_of(request, workload);
    ws_method_list chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        const ws_role role = all.items[i]->role;
        const bool implied = (ws_is_host_baseline(all.items[i]) && !request->no_baseline) ||
                             (role == WS_ROLE_PEER && request->peers) ||
                             (role == WS_ROLE_METHOD && !named);
        if (implied || (role >= WS_ROLE_BASELINE && is_named(request, all.items[i])))
            chosen.items[chosen.count++] = all.items[i];
    }
    for (size_t i = 0; i < request->method_count; i++) {
        const ws_method *method = ws_catalog_method(workload, request->methods[i]);
        if (method && method->role < WS_ROLE_BASELINE)
            chosen.items[chosen.count++] = method;
    }
    return chosen;
}

static void fail(ws_runner *runner, const ws_error *error) {
    ws_terminal_erase_progress(runner->terminal);
    ws_complain(error->message);
    ws_outcome_note(&runner->outcome, error);
}

static ws_row *add_row(const group *cases, const ws_method *method) {
    ws_error error;
    ws_row *row = ws_report_add(&cases->runner->report, &error);
    if (!row) {
        fail(cases->runner, &error);
        return NULL;
    }
    row->name = ws_case_name(cases->workload, method, cases->size, &cases->settings);
    row->options = ws_case_options_label(cases->workload, method, &cases->settings);
    row->workload = cases->workload;
    row->method = method;
    row->size = cases->size;
    row->lanes = cases->settings.pi.lanes;
    return row;
}

static const ws_row *host_row(const group *cases) {
    const ws_row *first = &cases->runner->report.rows[cases->host_row];
    return first->method->role == WS_ROLE_BASELINE ? first : NULL;
}

static void show_progress(void *listener, double share) {
    const group *cases = listener;
    ws_terminal_progress(cases->runner->terminal, cases->running->name, share);
}

static void show_round(void *listener, const ws_round *round) {
    const group *cases = listener;
    ws_terminal *terminal = cases->runner->terminal;
    const bool sweeps = cases->request->sizes.count > 1 || cases->request->lanes.count > 1;
    if (round->verdict && round->count > 1 && cases->running->role < WS_ROLE_BASELINE && !sweeps) {
        if (round->index == 0)
            ws_terminal_print(terminal, WS_INK_DIM, "  %s\n", cases->running->name);
        ws_table_round(terminal, round, cases->workload->things, host_row(cases));
    }
    show_progress(listener, round->count ? (round->index + 1.0) / round->count : -1);
}

// A busy machine makes a run slower, but never faster. So only a slow-down that lasts counts.
static bool retry_while_slower(const ws_base *base, ws_job *job, ws_measure_params params,
                               ws_row *row, ws_error *error) {
    params.on_round = NULL;
    row->least_spread = row->measurement.spread;
    for (int tries = 1;
         tries < SLOW_CASE_TRIES && !ws_interrupted() && ws_base_finds_slower(base, row); tries++) {
        if (!ws_measure(job, &params, &row->measurement, error))
            return false;
        row->least_spread = WS_MIN(row->least_spread, row->measurement.spread);
    }
    return true;
}

static bool measure_case(group *cases, ws_problem *problem, ws_row *row, ws_error *error) {
    ws_runner *runner = cases->runner;
    ws_job *job = ws_job_create(problem, row->method, error);
    if (!job)
        return false;
    job->progress = show_progress;
    job->listener = cases;
    const ws_measure_params params = {cases->request->repeat, seconds_per_case, show_round, cases,
                                      !problem->on_gpu && row->method->role < WS_ROLE_BASELINE};
    bool ok = ws_measure(job, &params, &row->measurement, error) &&
              (!runner->base || retry_while_slower(runner->base, job, params, row, error));
    row->compile_seconds = job->compile_seconds;
    row->fields = job->fields;
    if (params.with_yardstick)
        ws_fields_set_real(&row->fields, "yardstick_time",
                           1e6 * row->measurement.yardstick_seconds);
    row->totals = job->totals;
    if (row->measurement.verdict.correct) // a finding must not read as an excuse
        row->finding = job->finding;
    row->note = job->note;
    if (row->measurement.by_host_clock)
        ws_fields_set_text(&row->fields, "clock", "host");
    if (ok && runner->keeps_result && row->measurement.verdict.correct &&
        job->method->class->output) {
        ws_array_free(&runner->result);
        ok = job->method->class->output(job, &runner->result, error);
    }
    ws_job_destroy(job);
    return ok;
}

static void run_case(group *cases, ws_problem *problem, const ws_method *method) {
    ws_runner *runner = cases->runner;
    ws_row *row = add_row(cases, method);
    if (!row)
        return;
    cases->running = method;
    show_progress(cases, -1);
    ws_error error;
    const bool ran = measure_case(cases, problem, row, &error);
    if (!ran)
        ws_text_print(&row->skipped, "%s", error.message);
    ws_table_row(runner->terminal, row, host_row(cases));
    const bool unsuited =
        !ran && (error.status == WS_ERROR_UNSUPPORTED || error.status == WS_ERROR_LIMIT);
    if (ran)
        runner->outcome.wrong |= !row->measurement.verdict.correct;
    else if (!unsuited || is_named(cases->request, method))
        fail(runner, &error);
}

static void skip_group(const group *cases, const ws_error *error) {
    const ws_request *request = cases->request;
    for (size_t i = 0; i < cases->methods.count; i++) {
        ws_row *row = add_row(cases, cases->methods.items[i]);
        if (row)
            ws_text_print(&row->skipped, "%s", error->message);
    }
    if (error->status != WS_ERROR_UNSUPPORTED || request->workload_count || request->method_count)
        fail(cases->runner, error);
    else
        ws_terminal_print(cases->runner->terminal, WS_INK_DIM, "%s skipped: %s\n\n",
                          cases->workload->name, error->message);
}

static void run_group(group *cases) {
    ws_runner *runner = cases->runner;
    ws_error error;
    ws_terminal_progress(runner->terminal, "making the input", -1);
    ws_problem *problem = cases->workload->fit_size(&cases->settings, &cases->size, &error)
                              ? ws_problem_create(cases->workload, runner->machine,
                                                  &cases->settings, cases->size, &error)
                              : NULL;
    if (!problem) {
        skip_group(cases, &error);
        return;
    }
    const size_t first_row = runner->report.count;
    cases->host_row = cases->has_host ? cases->host_row : first_row;
    const ws_method *last = cases->methods.items[cases->methods.count - 1];
    ws_table_heading(runner->terminal, problem,
                     ws_case_options_label(cases->workload, last, &cases->settings).text);
    for (size_t i = 0; i < cases->methods.count && !ws_interrupted(); i++)
        if (!cases->has_host || cases->methods.items[i]->role != WS_ROLE_BASELINE)
            run_case(cases, problem, cases->methods.items[i]);
    ws_table_peers(runner->terminal, runner->report.rows + first_row,
                   runner->report.count - first_row);
    ws_terminal_print(runner->terminal, WS_INK_PLAIN, "\n");
    ws_problem_destroy(problem);
}

static void run_size(group *cases) {
    const ws_sweep *lanes = &cases->request->lanes;
    ws_report *report = &cases->runner->report;
    if (cases->workload != &ws_pi_workload || lanes->count < 2) {
        run_group(cases);
        return;
    }
    // Lanes change which darts are thrown only under classic seeding.
    const bool same_darts = ws_choice(ws_seeding_names, cases->settings.pi.seeding) == 0;
    const size_t first_row = report->count;
    for (size_t i = 0; i < lanes->count && !ws_interrupted(); i++) {
        cases->settings.pi.lanes = lanes->items[i].count;
        cases->has_host = i > 0 && same_darts;
        run_group(cases);
    }
    ws_summarise_lanes(cases->runner->terminal, report->rows + first_row,
                       report->count - first_row);
}

// N and NxNxN are one size, and two rows of a report must not share a name.
static bool repeats_earlier_size(const group *cases, size_t index) {
    ws_size size = cases->size;
    for (size_t i = 0; i < index && cases->workload->fit_size(&cases->settings, &size, NULL); i++) {
        ws_size earlier = cases->request->sizes.items[i];
        if (cases->workload->fit_size(&cases->settings, &earlier, NULL) &&
            memcmp(&earlier, &size, sizeof size) == 0)
            return true;
    }
    return false;
}

static void run_workload(ws_runner *runner, const ws_request *request,
                         const ws_workload *workload) {
    group cases = {runner, request, workload, choose_methods(request, workload),
                   .settings = request->settings};
    const ws_sweep *sizes = &request->sizes;
    const size_t first_row = runner->report.count;
    bool is_gpu = false;
    const bool opened = ws_workload_open(workload, runner->machine, &is_gpu, NULL);
    cases.size = is_gpu ? workload->gpu_size : workload->cpu_size;
    for (size_t i = 0; i < WS_MAX(sizes->count, 1) && !ws_interrupted(); i++) {
        cases.size = sizes->count ? sizes->items[i] : cases.size;
        if (!opened) { // says why, once
            run_group(&cases);
            return;
        }
        if (!repeats_earlier_size(&cases, i))
            run_size(&cases);
    }
    if (sizes->count > 1 && runner->report.count > first_row)
        ws_summarise_sizes(runner->terminal, runner->report.rows + first_row,
                           runner->report.count - first_row);
}

void ws_runner_run(ws_runner *runner, const ws_request *request) {
    for (size_t i = 0; i < WS_WORKLOAD_COUNT && !ws_interrupted(); i++) {
        const ws_workload *workload =
            request->workload_count ? request->workloads[i] : ws_workloads[i];
        if (workload && ws_request_covers(request, workload))
            run_workload(runner, request, workload);
    }
    ws_terminal_erase_progress(runner->terminal);
    ws_report_note_machine(&runner->report, runner->machine);
    for (const char *const *name = runner->report.edited; *name; name++)
        ws_terminal_print(runner->terminal, WS_INK_PLAIN, "Ran the edited %s\n", *name);

    if (!ws_report_has_results(&runner->report) && ws_outcome_status(&runner->outcome) == 0)
        fail(runner, &(ws_error){WS_ERROR_DEVICE, "nothing could run; see --devices"});
}

void ws_runner_free(ws_runner *runner) {
    ws_report_free(&runner->report);
    ws_array_free(&runner->result);
}
