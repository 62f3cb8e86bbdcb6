#include "bench/bench.h"

#include "base/number.h"
#include "bench/sweeps.h"
#include "bench/table.h"
#include "os/interrupt.h"

#include <string.h>

static const double seconds_per_case = 0.4;
enum { SLOW_CASE_TRIES = 10 };

// One task and the methods to run on it.
typedef struct group {
    ws_bench *bench;
    const ws_request *request;
    const ws_wishes *wishes;
    ws_method_list methods;
    ws_task task;
    size_t first_row; // of this workload in the report
    const ws_method *running;
} group;

static void fail(ws_bench *bench, const ws_error *error) {
    ws_terminal_erase_progress(bench->terminal);
    ws_complain(error->message);
    ws_outcome_note(&bench->outcome, error);
}

// The row of this method's case, if the workload has one already.
static const ws_row *find_row(const group *cases, const ws_method *method) {
    const ws_report *report = &cases->bench->report;
    ws_text name = ws_case_name(&cases->task, method);
    const ws_row *found = NULL;
    for (size_t i = cases->first_row; i < report->count && !name.failed; i++)
        if (!report->rows[i].name.failed && strcmp(report->rows[i].name.chars, name.chars) == 0)
            found = &report->rows[i];
    ws_text_free(&name);
    return found;
}

// Two rows of a report must not share a name. They would where N and NxNxN are both asked for, or
// where a swept option makes no difference to a method.
static ws_method_list methods_without_rows(const group *cases) {
    ws_method_list fresh = {0};
    for (size_t i = 0; i < cases->methods.count; i++)
        if (!find_row(cases, cases->methods.items[i]))
            fresh.items[fresh.count++] = cases->methods.items[i];
    return fresh;
}

static ws_row *add_row(const group *cases, const ws_method *method) {
    ws_error error;
    ws_row *row = ws_report_add(&cases->bench->report, &error);
    if (!row) {
        fail(cases->bench, &error);
        return NULL;
    }
    const ws_task *task = &cases->task;
    row->name = ws_case_name(task, method);
    row->options = ws_case_options_label(task, method);
    row->workload = task->workload;
    row->method = method;
    row->size = task->size;
    if (cases->wishes->values.count > 1) {
        row->swept = &task->workload->options[cases->wishes->swept];
        row->swept_value = ws_task_value(task, cases->wishes->swept);
    }
    return row;
}

static const ws_row *host_row(const group *cases) {
    return find_row(cases, ws_workload_baseline(cases->task.workload));
}

static void show_progress(void *listener, double share) {
    const group *cases = listener;
    ws_terminal_progress(cases->bench->terminal, cases->running->name, share);
}

static void show_round(void *listener, const ws_round *round) {
    const group *cases = listener;
    ws_terminal *terminal = cases->bench->terminal;
    const bool sweeps = cases->request->sizes.count > 1 || cases->wishes->values.count > 1;
    if (round->verdict && round->count > 1 && cases->running->role < WS_ROLE_BASELINE && !sweeps) {
        if (round->index == 0)
            ws_terminal_print(terminal, WS_INK_DIM, "  %s\n", cases->running->name);
        ws_table_round(terminal, round, cases->task.workload->things, host_row(cases));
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
    ws_bench *bench = cases->bench;
    ws_job *job = ws_job_create(problem, row->method, error);
    if (!job)
        return false;
    job->progress = show_progress;
    job->listener = cases;
    const ws_measure_params params = {(uint32_t)cases->request->repeat, seconds_per_case,
                                      show_round, cases,
                                      !problem->on_gpu && row->method->role < WS_ROLE_BASELINE};
    bool ok = ws_measure(job, &params, &row->measurement, error) &&
              (!bench->base || retry_while_slower(bench->base, job, params, row, error));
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
    if (ok && bench->keeps_result && row->measurement.verdict.correct &&
        problem->task.workload->output) {
        ws_array_free(&bench->result);
        ok = problem->task.workload->output(job, &bench->result, error);
    }
    ws_job_destroy(job);
    return ok;
}

static void run_case(group *cases, ws_problem *problem, const ws_method *method) {
    ws_bench *bench = cases->bench;
    ws_row *row = add_row(cases, method);
    if (!row)
        return;
    cases->running = method;
    show_progress(cases, -1);
    ws_error error;
    const bool ran = measure_case(cases, problem, row, &error);
    if (!ran)
        ws_text_print(&row->skipped, "%s", error.message);
    ws_table_row(bench->terminal, row, host_row(cases));
    const bool unsuited =
        !ran && (error.status == WS_ERROR_UNSUPPORTED || error.status == WS_ERROR_LIMIT);
    if (ran)
        bench->outcome.wrong |= !row->measurement.verdict.correct;
    else if (!unsuited || ws_request_names(cases->request, method))
        fail(bench, &error);
}

static void skip_group(const group *cases, ws_method_list methods, const ws_error *error) {
    const ws_request *request = cases->request;
    for (size_t i = 0; i < methods.count; i++) {
        ws_row *row = add_row(cases, methods.items[i]);
        if (row)
            ws_text_print(&row->skipped, "%s", error->message);
    }
    if (error->status != WS_ERROR_UNSUPPORTED || request->workload_count || request->method_count)
        fail(cases->bench, error);
    else
        ws_terminal_print(cases->bench->terminal, WS_INK_DIM, "%s skipped: %s\n\n",
                          cases->task.workload->name, error->message);
}

static void run_group(group *cases) {
    ws_bench *bench = cases->bench;
    ws_error error;
    const bool fits = ws_task_fit_size(&cases->task, &error);
    const ws_method_list methods = methods_without_rows(cases);
    if (methods.count == 0)
        return;
    ws_terminal_progress(bench->terminal, "making the input", -1);
    ws_problem *problem = fits ? ws_problem_create(&cases->task, bench->machine, &error) : NULL;
    if (!problem) {
        skip_group(cases, methods, &error);
        return;
    }
    const size_t first_row = bench->report.count;
    ws_table_heading(bench->terminal, problem,
                     ws_case_options_label(&cases->task, methods.items[methods.count - 1]).text);
    for (size_t i = 0; i < methods.count && !ws_interrupted(); i++)
        run_case(cases, problem, methods.items[i]);
    ws_table_peers(bench->terminal, bench->report.rows + first_row,
                   bench->report.count - first_row);
    ws_terminal_print(bench->terminal, WS_INK_PLAIN, "\n");
    ws_problem_destroy(problem);
}

static void run_size(group *cases) {
    const ws_wishes *wishes = cases->wishes;
    ws_report *report = &cases->bench->report;
    const size_t first_row = report->count;
    for (size_t i = 0; i < WS_MAX(wishes->values.count, 1) && !ws_interrupted(); i++) {
        if (wishes->values.count > 0)
            ws_task_set(&cases->task, wishes->swept, wishes->values.items[i].count);
        run_group(cases);
    }
    if (report->count > first_row)
        ws_summarise_sweep(cases->bench->terminal, report->rows + first_row,
                           report->count - first_row);
}

static void run_workload(ws_bench *bench, const ws_request *request, const ws_workload *workload) {
    bool is_gpu = false;
    const bool opened = ws_workload_open(workload, bench->machine, &is_gpu, NULL);
    group cases = {
        .bench = bench,
        .request = request,
        .wishes = &request->wishes[workload->index],
        .methods = ws_request_methods(request, workload),
        .task =
            ws_request_task(request, workload, is_gpu ? workload->gpu_size : workload->cpu_size),
        .first_row = bench->report.count,
    };
    const ws_sweep *sizes = &request->sizes;
    for (size_t i = 0; i < WS_MAX(sizes->count, 1) && !ws_interrupted(); i++) {
        if (sizes->count > 0)
            cases.task.size = sizes->items[i];
        if (!opened) { // one group is enough to say why
            run_group(&cases);
            return;
        }
        run_size(&cases);
    }
    if (sizes->count > 1 && bench->report.count > cases.first_row)
        ws_summarise_sizes(bench->terminal, bench->report.rows + cases.first_row,
                           bench->report.count - cases.first_row);
}

void ws_bench_run(ws_bench *bench, const ws_request *request) {
    for (size_t i = 0; i < request->catalog->count && !ws_interrupted(); i++) {
        const ws_workload *workload =
            request->workload_count ? request->workloads[i] : &request->catalog->workloads[i];
        if (workload && ws_request_covers(request, workload))
            run_workload(bench, request, workload);
    }
    ws_terminal_erase_progress(bench->terminal);
    ws_report_note_machine(&bench->report, bench->machine);
    for (const char *const *name = bench->report.edited; *name; name++)
        ws_terminal_print(bench->terminal, WS_INK_PLAIN, "Ran the edited %s\n", *name);

    if (!ws_report_has_results(&bench->report) && ws_outcome_status(&bench->outcome) == 0)
        fail(bench, &(ws_error){WS_ERROR_DEVICE, "nothing could run; see --devices"});
}

void ws_bench_free(ws_bench *bench) {
    ws_report_free(&bench->report);
    ws_array_free(&bench->result);
}
