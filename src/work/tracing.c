// Traces a workload's method: plans it, gives the plan to the tracer, and checks the result.
#include "work/examine.h"

#include "work/catalog.h"

#include <math.h>

enum { SMALL_VOLUME = 2048 };

void ws_tracing_free_device(ws_tracing *tracing) {
    ws_runner_close(&tracing->programs);
    if (tracing->tracer)
        ws_tracer_free_device(tracing->tracer);
}

void ws_tracing_close(ws_tracing *tracing) {
    ws_runner_close(&tracing->programs);
    ws_tracer_destroy(tracing->tracer);
    tracing->tracer = NULL;
}

static bool is_right(void *judge) {
    ws_job *job = judge;
    ws_verdict verdict = {0};
    return job->problem->task.workload->check(job, &verdict, &(ws_error){0}) && verdict.correct;
}

// The last write to that byte of the plan's buffer, and its pass; or NULL.
static const ws_access *last_writer(const ws_trace *trace, size_t buffer, size_t offset,
                                    const ws_traced_pass **pass) {
    for (size_t i = trace->pass_count; i-- > 0;) {
        *pass = &trace->passes[i];
        for (size_t at = (*pass)->access_count; at-- > 0;) {
            const ws_access *access = &(*pass)->accesses[at];
            const ws_extent *extent = &(*pass)->extents[access->array];
            if (ws_access_touches(*pass, access) && ws_site_of(*pass, access)->act != WS_ACT_READ &&
                extent->memory == buffer && offset - extent->start - access->offset < access->size)
                return access;
        }
    }
    return NULL;
}

static void explain(const ws_job *job, ws_method_trace *traced) {
    const ws_workload *workload = job->problem->task.workload;
    const ws_verdict *verdict = &traced->verdict;
    ws_mistake *mistake = &traced->mistake;
    mistake->result = verdict->message;
    mistake->input = workload->show_input ? workload->show_input(job, verdict)
                                          : ws_array_excerpt("the input", ws_job_input(job), 0);
    const ws_traced_pass *pass = NULL;
    const ws_access *writer =
        verdict->wrong_buffer
            ? last_writer(traced->trace, ws_plan_find(&job->plan, verdict->wrong_buffer),
                          verdict->wrong_offset, &pass)
            : NULL;
    if (writer && strstr(verdict->message.text, " is not written")) {
        mistake->line = ws_source_line(ws_site_of(pass, writer)->line);
        ws_label_append(
            &mistake->result,
            "; line %u builds on what it held before, and an output starts with no value",
            mistake->line);
    } else if (writer) {
        mistake->line = ws_source_line(ws_site_of(pass, writer)->line);
        ws_label_append(&mistake->result, "; %s of group %s last wrote it, at line %u",
                        ws_item_name(pass, writer->item).text,
                        ws_group_name(pass, writer->item / pass->lanes).text, mistake->line);
    } else if (verdict->wrong_buffer && pass && pass->kept_count == pass->group_count) {
        ws_label_append(&mistake->result, "; no %s writes it", ws_item_noun(pass));
    }
}

// The name of an array that the task only reads and the trace writes, or NULL.
static const char *written_input(const ws_plan *plan, const ws_trace *trace) {
    for (size_t i = 0; i < plan->buffer_count; i++) {
        const uint64_t *elements = trace->totals.elements_of_buffer[i];
        if (plan->buffers[i].is_constant && elements[WS_ACT_WRITE] > 0)
            return plan->buffers[i].name;
    }
    return NULL;
}

// A real run notices a changed input too. A copy that did not would seem to show the driver at
// fault.
static bool judge(ws_job *job, ws_method_trace *traced, ws_error *error) {
    if (!job->problem->task.workload->check(job, &traced->verdict, error))
        return false;
    if (!traced->verdict.correct && ws_is_submission(job->method))
        explain(job, traced);
    const char *input = traced->verdict.correct && ws_is_submission(job->method)
                            ? written_input(&job->plan, traced->trace)
                            : NULL;
    if (input) {
        traced->mistake.result = ws_format("it writes to %s, which is only an input", input);
        ws_verdict_overrule(&traced->verdict, traced->mistake.result.text);
    }
    return true;
}

static bool is_first_size(const ws_task *task, const ws_method *method) {
    return memcmp(&task->size, method->own->sizes, sizeof task->size) == 0;
}

bool ws_is_budget_case(const ws_task *task, const ws_method *method) {
    bool is_usual =
        task->column == 0 && task->seed == 0 && task->files.count == 0 && !task->is_for_picture;
    for (size_t i = 0; i < WS_MAX_OPTIONS; i++)
        is_usual &= !task->options[i].is_given;
    return is_usual && method->own && method->own->has_budget && is_first_size(task, method);
}

static uint64_t groups_for(const ws_tracing *self, const ws_job *job) {
    return ws_is_budget_case(&job->problem->task, job->method) ? WS_ALL_GROUPS : self->groups;
}

// One that is run again and again has its first few dispatches traced, or if it is large, the
// first. A submission has them all traced if that is quick, since only the last has its result.
static bool trace_kernel_file(ws_tracing *self, ws_job *job, ws_method_trace *traced,
                              ws_error *error) {
    enum { QUICK_ITEMS = 1 << 16, MOST_DISPATCHES = 64 };
    const bool is_judged = ws_is_submission(job->method);
    ws_trace_request request = {groups_for(self, job), .refuses_comments = is_judged, self->prints,
                                .judge = job};
    const size_t all = job->plan.run_length,
                 quick = (size_t)(QUICK_ITEMS * (double)all / job->items);
    size_t count = is_judged || request.groups != self->groups
                       ? all
                       : WS_MAX(WS_MIN(WS_MIN(all, quick), MOST_DISPATCHES), 1);
    for (;; count = 1) {
        job->plan.run_length = count;
        request.is_right = is_judged && count == all ? is_right : NULL;
        traced->trace = ws_trace_plan(self->tracer, &job->plan, &request, error);
        if (traced->trace || count == 1 || error->status != WS_ERROR_LIMIT)
            break;
    }
    if (!traced->trace)
        return false;
    traced->verdict = (ws_verdict){true, .assurance = WS_CLEAN};
    traced->coverage = ws_trace_coverage(traced->trace);
    if (count < all)
        ws_label_append(&traced->coverage, " of the first%s of %s dispatches",
                        count > 1 ? ws_format(" %zu", count).text : "", ws_format_count(all).text);
    // With several methods, the check would keep this result to compare the others with.
    const bool has_result = count == all && ws_trace_is_whole(traced->trace) &&
                            (is_judged || job->problem->task.workload->method_count == 1);
    return !has_result || judge(job, traced, error);
}

static bool trace_job(ws_tracing *self, ws_job *job, bool must_be_whole, ws_method_trace *traced,
                      ws_error *error) {
    const ws_workload *workload = job->problem->task.workload;
    const ws_machine *machine = job->problem->machine;
    if (!self->tracer)
        self->tracer = ws_tracer_create(machine->context, self->is_opencl ? &machine->bridge : NULL,
                                        machine->sources, self->warp, error);
    if (!self->tracer || (workload->begin_round && !workload->begin_round(job, error)))
        return false;
    for (size_t i = 0; i < job->plan.run_length; i++) // the check asks the runner how far it came
        if (job->plan.passes[i].turns > 0)
            job->runner.turns_done = job->plan.passes[i].turns;
    if (workload->path)
        return trace_kernel_file(self, job, traced, error);
    const ws_trace_request request = {must_be_whole ? 0 : self->groups,
                                      must_be_whole,
                                      .refuses_comments = ws_is_submission(job->method),
                                      self->prints,
                                      is_right,
                                      job};
    traced->trace = ws_trace_plan(self->tracer, &job->plan, &request, error);
    if (traced->trace)
        traced->coverage = ws_trace_coverage(traced->trace);
    return traced->trace && (!ws_trace_is_whole(traced->trace) || judge(job, traced, error));
}

// A trace that stopped early has only a part of the costs, which may be enough.
static bool hold_against_budget(const ws_job *job, ws_method_trace *traced, ws_error *error) {
    const ws_method *method = job->method;
    const ws_task *task = &job->problem->task;
    const ws_trace *trace = traced->trace;
    if (!method->own || !method->own->has_budget || trace->pass_count == 0)
        return true;
    const bool is_exact = ws_is_budget_case(task, method);
    if (!is_exact && (is_first_size(task, method) || !method->own->is_graded))
        return true;
    ws_budget budget = {0}, here = {0};
    if (!method->read_budget(method, NULL, trace->passes->lanes, &budget, error) ||
        !method->read_budget(method, task, trace->passes->lanes, &here, error))
        return false;
    if (!is_exact)
        ws_budget_loosen(&budget, method->own->sizes[0], &here, task->size, &method->own->implied,
                         trace);
    traced->excess = ws_budget_excess(&budget, &job->plan, trace, &traced->excess_line);
    // The start of a group's work may be within the span, however long the rest is.
    const double span_growth = method->own->implied.span_growth;
    if (!traced->excess.text[0] && !is_exact && trace->is_truncated && span_growth > 0 &&
        span_growth <= 2)
        traced->excess = ws_format(
            "one of its work groups makes too many accesses to trace, where the solution's do no "
            "more than at the first size; give a larger input more groups");
    return true;
}

void ws_tracing_serve(ws_tracing *tracing, bool is_opencl) {
    if (tracing->is_opencl != is_opencl)
        ws_tracing_close(tracing);
    tracing->is_opencl = is_opencl;
}

static ws_method_trace trace_method(ws_tracing *self, ws_problem *problem, const ws_method *method,
                                    bool must_be_whole, ws_error *error) {
    ws_method_trace traced = {.size = problem->task.size};
    ws_tracing_serve(self, ws_method_uses_opencl(problem->task.workload, method));
    ws_job *job = ws_job_compile(problem, method, false, &self->programs, error);
    if (!job)
        return traced;
    const bool ok = trace_job(self, job, must_be_whole, &traced, error) &&
                    hold_against_budget(job, &traced, error);
    ws_job_retire(job, &self->programs);
    if (ok)
        return traced;
    ws_trace_destroy(traced.trace);
    // WS_ERROR_FILE refuses the source altogether.
    return (ws_method_trace){.is_untraceable = error->status != WS_ERROR_FILE};
}

ws_method_trace ws_trace_method(ws_tracing *tracing, ws_problem *problem, const ws_method *method,
                                ws_error *error) {
    return trace_method(tracing, problem, method, false, error);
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

static bool was_too_large(const ws_method_trace *traced, const ws_error *error) {
    return traced->is_untraceable && error->status == WS_ERROR_LIMIT;
}

ws_method_trace ws_trace_method_small(ws_tracing *tracing, ws_problem *problem,
                                      const ws_method *method, ws_error *error) {
    ws_method_trace traced = {0};
    if (problem->task.workload->path || tracing->keeps_size)
        return ws_trace_method(tracing, problem, method, error);
    if (ws_is_small(&problem->task)) {
        traced = trace_method(tracing, problem, method, true, error);
        if (!was_too_large(&traced, error))
            return traced;
    }
    for (ws_task task = without_files(&problem->task); shrink(&task.size);) {
        if (!ws_is_small(&task))
            continue;
        ws_problem *small = ws_problem_create(&task, problem->machine, error);
        traced = small ? trace_method(tracing, small, method, true, error)
                       : (ws_method_trace){.is_untraceable = true};
        ws_problem_destroy(small);
        if (!was_too_large(&traced, error))
            break;
    }
    return traced;
}
