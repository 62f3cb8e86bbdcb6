#include "scope/tracer.h"

#include "base/number.h"
#include "scope/costs.h"
#include "scope/findings.h"
#include "scope/recorder.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ACCESSES = 6 << 20, SMALL_VOLUME = 2048 };

struct ws_tracer {
    uint32_t warp;
    ws_runner programs;
    ws_recorder recorder;
    bool is_open;
};

ws_tracer *ws_tracer_create(uint32_t warp, ws_error *error) {
    ws_tracer *tracer = ws_allocate(1, sizeof *tracer, error);
    if (tracer)
        tracer->warp = warp ? warp : WS_USUAL_WARP;
    return tracer;
}

void ws_tracer_destroy(ws_tracer *tracer) {
    if (!tracer)
        return;
    ws_runner_close(&tracer->programs);
    ws_recorder_close(&tracer->recorder);
    free(tracer);
}

void ws_tracer_let_go(ws_tracer *tracer) {
    ws_runner_close(&tracer->programs);
    ws_runner_close(&tracer->recorder.runner);
}

ws_runner *ws_tracer_programs(ws_tracer *tracer) {
    return &tracer->programs;
}

static bool is_cut_short(const ws_trace *trace) {
    return trace->finding_count > 0 && (trace->findings[0].kind == WS_FOUND_OUT_OF_BOUNDS ||
                                        trace->passes[trace->pass_count - 1].is_endless);
}

static bool record_passes(ws_tracer *self, const ws_plan *plan, ws_trace *trace, ws_error *error) {
    size_t accesses = 0;
    for (size_t i = 0; i < plan->run_length && !is_cut_short(trace); i++) {
        const ws_pass *pass = &plan->passes[i];
        if (pass->kind == WS_PASS_COPY && !ws_recorder_copy(&self->recorder, plan, pass, error))
            return false;
        if (pass->kind != WS_PASS_DISPATCH || pass->groups[0] == 0)
            continue;
        ws_traced_pass *traced = &trace->passes[trace->pass_count++];
        traced->index = i;
        if (!ws_recorder_dispatch(&self->recorder, plan, self->warp, traced, error) ||
            !ws_add_costs(trace, traced, error) || !ws_add_findings(trace, error))
            return false;
        accesses += traced->access_count;
        if (accesses > MOST_ACCESSES)
            return WS_FAIL(error, WS_ERROR_LIMIT, "at this size it does too much to be traced");
    }
    return true;
}

static bool record(ws_tracer *self, ws_job *job, ws_trace *trace, ws_error *error) {
    const ws_workload *workload = job->problem->task.workload;
    trace->task = job->problem->task;
    trace->warp = self->warp;
    trace->passes = ws_allocate(job->plan.run_length, sizeof *trace->passes, error);
    if (!trace->passes || (workload->begin_round && !workload->begin_round(job, error)))
        return false;
    if (!ws_recorder_load(&self->recorder, &job->plan, error) ||
        !record_passes(self, &job->plan, trace, error))
        return false;
    if (is_cut_short(trace))
        return true;
    for (size_t i = 0; i < job->plan.run_length; i++) // as a runner would note it
        if (job->plan.passes[i].turns > 0)
            job->runner.turns_done = job->plan.passes[i].turns;
    return ws_recorder_fetch(&self->recorder, &job->plan, error) &&
           workload->check(job, &trace->verdict, error);
}

static ws_trace *trace_once(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                            bool *is_untraceable, ws_error *error) {
    *is_untraceable = false;
    ws_job *job = ws_job_compile(problem, method, false, &tracer->programs, error);
    if (!job)
        return NULL;
    if (!tracer->is_open) {
        tracer->is_open = ws_recorder_open(&tracer->recorder, problem, error);
        if (!tracer->is_open)
            ws_recorder_close(&tracer->recorder);
    }
    ws_trace *trace = tracer->is_open ? ws_allocate(1, sizeof *trace, error) : NULL;
    const bool ok = trace && record(tracer, job, trace, error);
    ws_job_retire(job, &tracer->programs);
    if (ok)
        return trace;
    *is_untraceable = error->status != WS_ERROR_FILE; // which refuses the source altogether
    ws_trace_destroy(trace);
    return NULL;
}

// The first kernel that leaves a variable without a value, or NULL.
static const ws_traced_kernel *with_unset_variable(const ws_trace *trace) {
    for (size_t i = 0; i < trace->pass_count; i++)
        if (trace->passes[i].kernel->copy.unset_count > 0)
            return trace->passes[i].kernel;
    return NULL;
}

// Gives each a wild value in turn, until one spoils the result.
static ws_finding blame_variable(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                                 const ws_traced_kernel *kernel) {
    static const char advice[] = "before it has a value; a variable does not start as 0";
    for (size_t i = 0; i < WS_MIN(kernel->copy.unset_count, WS_NAMED_UNSET); i++) {
        bool is_ignored = false;
        tracer->recorder.unset = 1u << i;
        ws_trace *trace = trace_once(tracer, problem, method, &is_ignored, &(ws_error){0});
        const bool is_spoilt = trace && !trace->verdict.correct;
        ws_trace_destroy(trace);
        const ws_unset_variable *variable = &kernel->copy.unset[i];
        if (is_spoilt)
            return (ws_finding){WS_FOUND_UNSET,
                                ws_format("%s declares %s, which is used %s",
                                          ws_source_place(&kernel->source, variable->line).text,
                                          variable->name, advice),
                                .lines = {variable->line}};
    }
    return (ws_finding){WS_FOUND_UNSET,
                        .sentence = ws_format("%s uses a variable %s",
                                              ws_source_base_name(kernel->origin.file), advice)};
}

// Variables without a value start with a wild one. If that goes wrong and 0 does not, one of them
// is used before it is set.
ws_trace *ws_trace_at_size(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                           bool *is_untraceable, ws_error *error) {
    tracer->recorder.unset = UINT32_MAX;
    ws_trace *wild = trace_once(tracer, problem, method, is_untraceable, error);
    const ws_traced_kernel *suspect =
        wild && !wild->verdict.correct ? with_unset_variable(wild) : NULL;
    if (!suspect)
        return wild;
    bool is_ignored = false;
    tracer->recorder.unset = 0;
    ws_trace *tame = trace_once(tracer, problem, method, &is_ignored, &(ws_error){0});
    const bool is_proven =
        tame && tame->verdict.correct && (tame->finding_count == 0 || wild->finding_count == 0);
    ws_trace_destroy(is_proven ? wild : tame);
    if (!is_proven)
        return wild;
    const ws_finding finding = blame_variable(tracer, problem, method, suspect);
    ws_add_finding(tame, &finding);
    return tame;
}

bool ws_is_small(const ws_task *task) {
    return ws_size_volume(task->size) <=
           fmax(ws_size_volume(task->workload->window_size), SMALL_VOLUME);
}

// Takes a power of two off the longest side, so that a kernel which needs whole tiles still gets
// them, and one that lacks a guard still meets a ragged edge.
static bool shrink(ws_size *size) {
    uint64_t *longest = &size->count;
    for (size_t axis = 0; axis < WS_MAX_RANK; axis++)
        longest = size->shape[axis] > *longest ? &size->shape[axis] : longest;
    if (*longest < 2)
        return false;
    uint64_t half = 1;
    while (4 * half <= *longest)
        half *= 2;
    *longest = half + *longest % half;
    return true;
}

// The user's files have a size of their own, so generated input of the same type stands in.
static ws_task without_files(const ws_task *task) {
    ws_task generated = *task;
    for (size_t i = 0; task->files.count > 0 && task->workload->options[i].name; i++)
        if (task->workload->options[i].implied)
            ws_task_set(&generated, i, ws_task_value(task, i));
    generated.files = (ws_files){0};
    generated.is_for_picture = false;
    return generated;
}

ws_trace *ws_trace_small(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                         bool *is_untraceable, ws_error *error) {
    ws_trace *trace = NULL;
    if (ws_is_small(&problem->task)) {
        trace = ws_trace_at_size(tracer, problem, method, is_untraceable, error);
        if (trace || !*is_untraceable || error->status != WS_ERROR_LIMIT)
            return trace;
    }
    for (ws_task task = without_files(&problem->task); shrink(&task.size);) {
        if (!ws_is_small(&task))
            continue;
        ws_problem *small = ws_problem_create(&task, problem->machine, error);
        *is_untraceable = !small;
        trace = small ? ws_trace_at_size(tracer, small, method, is_untraceable, error) : NULL;
        ws_problem_destroy(small);
        if (trace || !*is_untraceable || error->status != WS_ERROR_LIMIT)
            break;
    }
    return trace;
}
