#include "work/workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ws_verdict_overrule(ws_verdict *verdict, const char *reason) {
    if (!*reason)
        return;
    verdict->message = verdict->correct ? ws_format("%s", reason)
                                        : ws_format("%s; %s", reason, verdict->message.text);
    verdict->correct = false;
}

static void set_field(ws_fields *fields, ws_field field) {
    size_t i = 0;
    while (i < fields->count && strcmp(fields->items[i].name, field.name) != 0)
        i++;
    if (i == WS_COUNT(fields->items))
        return;
    fields->items[i] = field;
    fields->count += i == fields->count;
}

void ws_fields_set_real(ws_fields *fields, const char *name, double value) {
    set_field(fields, (ws_field){.name = name, .kind = WS_FIELD_REAL, .real = value});
}

void ws_fields_set_count(ws_fields *fields, const char *name, uint64_t value) {
    set_field(fields, (ws_field){.name = name, .kind = WS_FIELD_COUNT, .count = value});
}

void ws_fields_set_text(ws_fields *fields, const char *name, const char *value) {
    ws_field field = {.name = name, .kind = WS_FIELD_TEXT};
    snprintf(field.text, sizeof field.text, "%s", value);
    set_field(fields, field);
}

size_t ws_workload_key_count(const ws_workload *workload) {
    size_t count = 0;
    while (count < workload->method_count && workload->methods[count].role == WS_ROLE_METHOD)
        count++;
    return count;
}

bool ws_workload_open(const ws_workload *workload, ws_machine *machine, bool *is_gpu,
                      ws_error *error) {
    if (workload->uses_opencl) {
        const ws_bridge *bridge = ws_machine_cl(machine, error);
        *is_gpu = bridge && bridge->cl.device.is_gpu;
        return bridge != NULL;
    }
    const ws_context *context = ws_machine_gl(machine, error);
    *is_gpu = context && !context->info.software;
    return context != NULL;
}

static int compare_labels(const void *left, const void *right) {
    return strcmp(((const ws_label *)left)->text, ((const ws_label *)right)->text);
}

static ws_case_options sorted_options(const ws_workload *workload, const ws_method *method,
                                      const ws_settings *settings) {
    ws_case_options options = {0};
    if (settings->input_count > 0) {
        ws_label names = {""};
        for (size_t i = 0; i < settings->input_count; i++)
            ws_label_append(&names, "%s%s", i ? "," : "", settings->inputs[i].name);
        ws_case_add(&options, "input", names.text);
        ws_case_add(&options, "column", settings->column);
        ws_case_add(&options, "decimal", settings->decimal);
        ws_case_add(&options, "separator", settings->separator);
    } else {
        ws_case_add_choice(&options, "pattern", workload->patterns, settings->pattern);
        ws_case_add_number(&options, "seed", settings->seed, 0);
    }
    workload->name_options(settings, method, &options);
    qsort(options.items, options.count, sizeof options.items[0], compare_labels);
    return options;
}

ws_label ws_case_options_label(const ws_workload *workload, const ws_method *method,
                               const ws_settings *settings) {
    const ws_case_options options = sorted_options(workload, method, settings);
    ws_label label = {""};
    for (size_t i = 0; i < options.count; i++)
        ws_label_append(&label, "%s%s", i ? " " : "", options.items[i].text);
    return label;
}

ws_text ws_case_name(const ws_workload *workload, const ws_method *method, ws_size size,
                     const ws_settings *settings) {
    const ws_case_options options = sorted_options(workload, method, settings);
    ws_text name = {0};
    ws_text_print(&name, "%s/%s/%s", workload->name, method->name, ws_size_name(size).text);
    for (size_t i = 0; i < options.count; i++)
        ws_text_print(&name, "/%s", options.items[i].text);
    return name;
}

ws_problem *ws_problem_create(const ws_workload *workload, ws_machine *machine,
                              const ws_settings *settings, ws_size size, ws_error *error) {
    bool is_gpu = false;
    if (!workload->fit_size(settings, &size, error) ||
        !ws_workload_open(workload, machine, &is_gpu, error))
        return NULL;
    ws_problem *problem = ws_allocate(1, workload->problem_size, error);
    if (!problem)
        return NULL;
    *problem = (ws_problem){.workload = workload,
                            .machine = machine,
                            .settings = *settings,
                            .size = size,
                            .on_gpu = is_gpu,
                            .rounds = is_gpu ? workload->gpu_rounds : workload->cpu_rounds};
    for (size_t i = 0; i < settings->input_count; i++)
        if (settings->inputs[i].remark.text[0])
            ws_problem_add_note(problem, ws_format("%s: %s", settings->inputs[i].name,
                                                   settings->inputs[i].remark.text)
                                             .text);
    const ws_label *passed_over = &machine->bridge.cl.device.passed_over;
    if (workload->uses_opencl && passed_over->text[0])
        ws_problem_add_note(problem, passed_over->text);
    if (workload->uses_opencl && machine->without_guards)
        ws_problem_add_note(problem, "with no guard zones, a write out of bounds goes unseen");
    if (workload->create(problem, error))
        return problem;
    ws_problem_destroy(problem);
    return NULL;
}

void ws_problem_add_note(ws_problem *problem, const char *note) {
    ws_label_append(&problem->note, "%s%s", problem->note.text[0] ? "; " : "", note);
}

void ws_problem_destroy(ws_problem *problem) {
    if (problem)
        problem->workload->destroy(problem);
    free(problem);
}

ws_job *ws_job_create(ws_problem *problem, const ws_method *method, ws_error *error) {
    ws_job *job = ws_allocate(1, method->class->size, error);
    if (!job)
        return NULL;
    const ws_size size = problem->size;
    job->problem = problem;
    job->method = method;
    job->items =
        size.m ? 2.0 * (double)size.m * (double)size.k * (double)size.n : (double)size.count;
    if (method->class->create(job, error))
        return job;
    ws_job_destroy(job);
    return NULL;
}

void ws_job_destroy(ws_job *job) {
    if (job && job->method->class->destroy)
        job->method->class->destroy(job);
    free(job);
}
