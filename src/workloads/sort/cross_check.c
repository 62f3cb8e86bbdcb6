// What the GPU must do besides sorting, so that neither its shaders nor its driver is taken on
// trust: generate the same input as the host, and check the order of the result by itself.
#include "workloads/sort/workload.h"

#include "gpu/gl/runner.h"
#include "library/call.h"
#include "library/device.h"

static bool generate_on_gpu(const ws_problem *problem, ws_plan *plan, ws_label *breach,
                            ws_error *error) {
    const ws_machine *machine = problem->machine;
    ws_runner runner;
    size_t group_limit = 0;
    const bool ok =
        ws_gl_runner_open(&runner, plan, machine->context, machine->sources, error) &&
        ws_runner_compile(&runner, &group_limit, error) && ws_runner_allocate(&runner, error) &&
        ws_runner_load(&runner, error) &&
        ws_runner_run(&runner, (ws_pass_range){0, plan->run_length}, (ws_run){0}, NULL, error) &&
        ws_runner_fetch(&runner, error) && ws_runner_check_guards(&runner, breach, error);
    ws_runner_close(&runner);
    return ok;
}

// Has the GPU generate the input, and sets `device_fault` if that differs from the host's.
static bool compare_inputs(const ws_problem *problem, ws_sort_problem *sort, ws_error *error) {
    const ws_array *input = &problem->input;
    const ws_sorter_call call = {WS_CALL_GENERATE,
                                 .sort = {.values = {.buffer = input->positions != NULL},
                                          .type = sort->order.type,
                                          .count = input->rows},
                                 .pattern = ws_sort_pattern(&problem->task),
                                 .operand = problem->task.seed};
    ws_array found;
    bool ok = ws_host_keys_like(&found, input, error);
    ws_plan plan = {0};
    ws_plan_call(&plan, &sort->device, &call);
    plan.buffers[WS_BUFFER_KEYS].output = found.data;
    plan.buffers[WS_BUFFER_VALUES].output = found.positions;
    plan.buffers[WS_BUFFER_KEYS].start = plan.buffers[WS_BUFFER_VALUES].start = WS_START_POISONED;
    ws_plan_end_run(&plan);
    ws_label breach = {""};
    ws_verdict verdict;
    ok = ok && generate_on_gpu(problem, &plan, &breach, error) &&
         ws_reference_compare(&sort->order, input, &found, true, &verdict, error);
    if (ok && !verdict.correct)
        sort->device_fault = ws_format(
            "the input that the GPU generated differs from the host's (%s)", verdict.message.text);
    else if (breach.text[0])
        sort->device_fault = ws_format("while the GPU generated the input, %s", breach.text);
    ws_plan_free(&plan);
    ws_array_free(&found);
    return ok;
}

bool ws_sort_inspect(ws_problem *problem, ws_error *error) {
    ws_sort_problem *sort = WS_STATE(ws_sort_problem, problem->state);
    const ws_machine *machine = problem->machine;
    const bool announces = machine->on_probe && sort->device.path == WS_PATH_SUBGROUP;
    if (announces)
        machine->on_probe(machine->sources.listener, false);
    sort->probe_failed = ws_fall_back_if_unsound(&machine->context->gl, &problem->device.gl,
                                                 &sort->device, WS_PROBE_SORTS);
    if (announces)
        machine->on_probe(machine->sources.listener, true);
    const bool only_host_makes_input =
        problem->task.files.count > 0 || ws_sort_is_dealt_on_host(&problem->task);
    return only_host_makes_input || compare_inputs(problem, sort, error);
}

// The check's passes follow those of the run.
static bool check_on_gpu(ws_job *job, ws_check_result *answer, ws_error *error) {
    const char *buffer = ws_sort_buffer_names[WS_BUFFER_CHECK_RESULT];
    const ws_pass_range check = {job->plan.run_length, job->plan.pass_count - job->plan.run_length};
    *answer = (ws_check_result){WS_POISON, WS_POISON}; // more than any count of keys
    if (!ws_runner_write(&job->runner, buffer, answer, error))
        return false;
    if (!ws_runner_run(&job->runner, check, (ws_run){0}, NULL, error))
        return false;
    return ws_runner_read(&job->runner, buffer, 0, sizeof *answer, answer, error);
}

static bool is_an_answer(ws_check_result answer, size_t count) {
    if (answer.failures == 0)
        return answer.first_failure == UINT32_MAX;
    return answer.failures <= count && answer.first_failure < count;
}

// If the input was already in order, this is the only sign that the driver runs shaders at all.
bool ws_sort_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    if (!job->method->plan)
        return true;
    ws_check_result answer;
    if (!check_on_gpu(job, &answer, error))
        return false;
    if (!is_an_answer(answer, ws_job_input(job)->rows))
        ws_verdict_overrule(
            verdict, "the GPU's own check gave no answer, so the driver may be running nothing");
    else if (verdict->correct && answer.failures > 0 && job->method->plan != ws_sort_plan_argsort)
        ws_verdict_overrule(
            verdict,
            ws_format("the GPU's own check wrongly rejects key %u", answer.first_failure).text);
    ws_verdict_overrule(verdict, problem->device_fault.text);
    return true;
}
