// Judges a user's source by its trace, before it has ever run as it was written.
#include "work/examine.h"

#include "work/catalog.h"

const char *const ws_outcome_names[] = {"correct", "unchecked",     "over-budget",   "wrong",
                                        "error",   "crash",         "timeout",       "race",
                                        "barrier", "out-of-bounds", "compile-error", "missing"};

static const ws_outcome outcome_of_finding[] = {[WS_FOUND_OUT_OF_BOUNDS] = WS_OUTCOME_OUT_OF_BOUNDS,
                                                [WS_FOUND_BARRIER] = WS_OUTCOME_BARRIER,
                                                [WS_FOUND_RACE] = WS_OUTCOME_RACE,
                                                [WS_FOUND_ENDLESS] = WS_OUTCOME_TIMEOUT,
                                                [WS_FOUND_UNWRITTEN] = WS_OUTCOME_WRONG,
                                                [WS_FOUND_UNSET] = WS_OUTCOME_WRONG};

static bool is_same_size(ws_size a, ws_size b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

ws_label ws_examination_text(const ws_examination *found, ws_size known) {
    ws_label text = found->message;
    if (ws_size_volume(found->size) > 0 && !is_same_size(found->size, known))
        ws_label_append(&text, " (at size %s)", ws_size_name(found->size).text);
    return text;
}

ws_label ws_examination_objection(const ws_examination *found, ws_size known) {
    return found->outcome >= WS_OUTCOME_WRONG ? ws_examination_text(found, known) : (ws_label){""};
}

ws_label ws_examination_note(const ws_examination *found, ws_size known) {
    if (!found->message.text[0] || found->outcome >= WS_OUTCOME_WRONG)
        return (ws_label){""};
    if (found->outcome == WS_OUTCOME_CORRECT)
        return ws_examination_text(found, known);
    return ws_format("%s: %s",
                     found->outcome == WS_OUTCOME_OVER_BUDGET ? "over budget"
                                                              : "not checked for races",
                     ws_examination_text(found, known).text);
}

void ws_examination_qualify(const ws_examination *found, ws_verdict *verdict) {
    if (!verdict->correct || verdict->assurance != WS_CLEAN)
        return;
    if (found->outcome == WS_OUTCOME_CORRECT)
        verdict->message =
            ws_format("no finding in %s; %s", found->coverage.text, verdict->message.text);
    else
        verdict->assurance = WS_UNCHECKED;
}

static bool was_traced(const ws_trace *trace, const char *file) {
    for (size_t i = 0; i < trace->pass_count; i++) {
        const ws_source *source = &trace->passes[i].kernel->source;
        for (size_t j = 0; j < source->file_count; j++)
            if (strcmp(source->files[j].text, file) == 0)
                return true;
    }
    return false;
}

// A method may choose other kernels at the small size than at the real one.
static void note_untraced_edit(const ws_trace *trace, ws_problem *problem, const ws_method *method,
                               ws_examination *found) {
    const ws_sources *sources = &problem->machine->sources;
    ws_job *job = ws_job_plan(problem, method, false, NULL);
    for (size_t i = 0; job && i < job->plan.run_length; i++) {
        const ws_pass *pass = &job->plan.passes[i];
        const ws_kernel *kernel = &job->plan.kernels[pass->kernel];
        ws_source source;
        if (pass->kind != WS_PASS_DISPATCH || was_traced(trace, kernel->file) ||
            !ws_source_expand(sources, kernel->file, kernel->defines.text, &source, NULL))
            continue;
        for (size_t j = 0; j < source.file_count; j++) {
            const char *file = source.files[j].text;
            if (source.edited_files >> j & 1 && !was_traced(trace, file))
                *found = (ws_examination){
                    WS_OUTCOME_UNCHECKED,
                    .message = ws_format("%s does not run at a size that is small enough to trace",
                                         ws_source_base_name(file))};
        }
        ws_text_free(&source.text);
    }
    ws_job_destroy(job);
}

static ws_label remarks_of(const ws_trace *trace) {
    ws_label text = {""};
    if (trace->silenced.count > 0)
        text = ws_format("ws_ignore silences %s",
                         ws_counted(trace->silenced.count, "finding", "findings").text);
    if (trace->notes.count > 0)
        ws_label_add_item(&text, "; ", "%s", trace->notes.items[0].sentence.text);
    return text;
}

// PoCL 3.1 can drop the condition of a store that follows a barrier, if whole groups may return
// before that barrier. The copy has no barrier. It does run what ws_watch has, unlike the kernel.
static bool outranks_driver(const ws_method_trace *traced, const ws_problem *problem) {
    const ws_trace *trace = traced->trace;
    return ws_trace_is_whole(trace) && ws_is_verified(&traced->verdict) &&
           trace->totals.barriers > 0 && trace->passes->is_opencl &&
           strstr(problem->device.cl.platform_name.text, "Portable Computing Language") &&
           !trace->passes->kernel->copy.has_watches;
}

static bool examine(ws_tracing *tracing, ws_problem *problem, const ws_method *method,
                    ws_examination *found, ws_error *error) {
    const ws_method_trace traced = ws_trace_method_small(tracing, problem, method, error);
    ws_trace *trace = traced.trace;
    if (!trace) {
        if (traced.is_untraceable)
            *found =
                (ws_examination){WS_OUTCOME_UNCHECKED, .message = ws_format("%s", error->message),
                                 .driver_failed = error->status == WS_ERROR_DEVICE ||
                                                  error->status == WS_ERROR_MEMORY};
        return traced.is_untraceable;
    }
    *found = (ws_examination){WS_OUTCOME_CORRECT, .message = remarks_of(trace), .size = traced.size,
                              .coverage = traced.coverage};
    const ws_finding *worst = trace->findings.items;
    if (trace->findings.count > 0)
        *found = (ws_examination){outcome_of_finding[worst->kind], ws_source_line(worst->lines[0]),
                                  worst->sentence, .size = found->size};
    else if (problem->task.workload->path && (trace->is_truncated || trace->is_cut_short))
        *found = (ws_examination){WS_OUTCOME_UNCHECKED,
                                  .message = ws_format("%s", ws_trace_obstacle(trace)),
                                  .size = found->size};
    else if (!traced.verdict.correct) // the fault may be the copy's, so a real run has to tell
        *found = (ws_examination){
            WS_OUTCOME_UNCHECKED, 0,
            ws_format("its traced copy gives a wrong result: %s", traced.verdict.message.text),
            .size = found->size};
    else if (!method->own && !is_same_size(found->size, problem->task.size))
        note_untraced_edit(trace, problem, method, found);
    found->mistake = traced.mistake;
    found->outranks_driver = trace->findings.count == 0 && outranks_driver(&traced, problem);
    found->seriality =
        (ws_seriality){trace->totals.span,
                       ws_total(&trace->totals, WS_TOTAL_IDLE, true),
                       .imbalance = ws_total(&trace->totals, WS_TOTAL_IMBALANCE, true),
                       .serial_steps = trace->totals.serial_steps,
                       .work = trace->totals.busy_steps,
                       .writes_each = trace->totals.writes_each,
                       .lone_reads = ws_total(&trace->totals, WS_TOTAL_LONE_READS, true),
                       .atomics = trace->totals.accesses[0][WS_ACT_ATOMIC] +
                                  trace->totals.accesses[1][WS_ACT_ATOMIC]};
    found->is_over_budget = traced.excess.text[0] != '\0';
    if (found->is_over_budget &&
        (found->outcome == WS_OUTCOME_CORRECT ||
         (found->outcome == WS_OUTCOME_UNCHECKED && trace->is_truncated))) {
        found->outcome = WS_OUTCOME_OVER_BUDGET;
        found->line = traced.excess_line;
        found->message = traced.excess;
    }
    if (!is_same_size(found->size, problem->task.size) &&
        ws_is_budget_case(&problem->task, method) && found->outcome == WS_OUTCOME_CORRECT)
        *found = (ws_examination){WS_OUTCOME_OVER_BUDGET,
                                  .message = {"it makes too many accesses for them to be counted, "
                                              "far more than the budget allows"},
                                  .is_over_budget = true};
    ws_trace_destroy(trace);
    return true;
}

bool ws_examine(ws_tracing *tracing, ws_problem *problem, const ws_method *method,
                bool wants_budget, ws_examination *found, ws_error *error) {
    if (!examine(tracing, problem, method, found, error))
        return false;
    if (!wants_budget || found->outcome != WS_OUTCOME_CORRECT || !method->own ||
        !method->own->has_budget || ws_is_budget_case(&problem->task, method))
        return true;
    ws_problem *judged = ws_problem_create(
        &(ws_task){problem->task.workload, .size = method->own->sizes[0]}, problem->machine, error);
    ws_examination costs;
    const bool ok = judged && examine(tracing, judged, method, &costs, error);
    if (ok && costs.outcome == WS_OUTCOME_OVER_BUDGET)
        *found = costs;
    ws_problem_destroy(judged);
    return ok;
}
