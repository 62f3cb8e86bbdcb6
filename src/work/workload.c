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

ws_problem *ws_problem_create(const ws_task *wanted, ws_machine *machine, ws_error *error) {
    ws_task task = *wanted;
    const ws_workload *workload = task.workload;
    const ws_files *files = &task.files;
    bool is_gpu = false;
    if (!ws_task_fit_size(&task, error) || !ws_workload_open(workload, machine, &is_gpu, error))
        return NULL;
    ws_problem *problem = ws_allocate(1, workload->problem_size, error);
    if (!problem)
        return NULL;
    *problem = (ws_problem){.task = task,
                            .machine = machine,
                            .on_gpu = is_gpu,
                            .rounds = is_gpu ? workload->gpu_rounds : workload->cpu_rounds};
    for (size_t i = 0; i < files->count; i++)
        if (files->inputs[i].remark.text[0])
            ws_problem_add_note(
                problem,
                ws_format("%s: %s", files->inputs[i].name, files->inputs[i].remark.text).text);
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
        problem->task.workload->destroy(problem);
    free(problem);
}

ws_job *ws_job_create(ws_problem *problem, const ws_method *method, ws_error *error) {
    ws_job *job = ws_allocate(1, method->class->size, error);
    if (!job)
        return NULL;
    job->problem = problem;
    job->method = method;
    job->items = ws_task_items(&problem->task);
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
