// Has the device generate the input too, and compares its copy with the host's.
#include "workloads/sort/workload.h"

typedef struct device_copy {
    ws_guarded keys, values;
    ws_host_keys found;
} device_copy;

static bool make_room(device_copy *copy, const ws_sort_problem *problem, const ws_sorter *sorter,
                      ws_error *error) {
    const ws_host_keys *input = &problem->input;
    const ws_key_type type = problem->order.type;
    if (!ws_host_keys_create(&copy->found, type, input->count, input->values != NULL, error))
        return false;
    if (!ws_guarded_create(&copy->keys, sorter, "the keys", input->count * ws_key_size(type),
                           error))
        return false;
    return !input->values ||
           ws_guarded_create(&copy->values, sorter, "the values", 4 * input->count, error);
}

static bool generate(device_copy *copy, const ws_sort_problem *problem, ws_sorter *sorter,
                     ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    const ws_task *task = &problem->base.task;
    const ws_sort_params params = {.keys = copy->keys.data,
                                   .values = copy->values.data,
                                   .type = problem->order.type,
                                   .count = problem->input.count};
    ws_host_keys_poison(&copy->found, &problem->input, params.type);
    ws_guarded_write(&copy->keys, gl, copy->found.keys);
    ws_guarded_write(&copy->values, gl, copy->found.values);
    sorter->key_margin = copy->keys.data.offset;
    sorter->value_margin = copy->values.data.offset;
    if (!ws_keys_generate(sorter, &params, (ws_pattern)ws_task_value(task, WS_SORT_PATTERN),
                          task->seed, error))
        return false;
    ws_guarded_read(&copy->keys, gl, copy->found.keys);
    ws_guarded_read(&copy->values, gl, copy->found.values);
    return true;
}

static bool judge(const device_copy *copy, ws_sort_problem *problem, const ws_gl *gl,
                  ws_error *error) {
    ws_verdict verdict;
    if (!ws_reference_compare(&problem->order, &problem->input, &copy->found, true, &verdict,
                              error))
        return false;
    ws_label breach;
    if (!verdict.correct)
        problem->device_fault = ws_format(
            "the input that the GPU generated differs from the host's (%s)", verdict.message.text);
    else if (!ws_guarded_is_intact(&copy->keys, gl, &breach) ||
             !ws_guarded_is_intact(&copy->values, gl, &breach))
        problem->device_fault = ws_format("while the GPU generated the input, %s", breach.text);
    return true;
}

bool ws_sort_problem_witness(ws_sort_problem *problem, ws_sorter *sorter, ws_error *error) {
    device_copy copy = {0};
    bool ok = make_room(&copy, problem, sorter, error);
    if (ok)
        ok = generate(&copy, problem, sorter, error);
    if (ok)
        ok = judge(&copy, problem, &sorter->gl, error);
    ws_guarded_destroy(&copy.keys, &sorter->gl);
    ws_guarded_destroy(&copy.values, &sorter->gl);
    ws_host_keys_destroy(&copy.found);
    return ok;
}
