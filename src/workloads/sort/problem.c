// The input of a sort.
#include "workloads/sort/workload.h"

#include "library/device.h"
#include "workloads/sort/generate.h"

#include <math.h>
#include <stdlib.h>

static bool make_segments(ws_sort_problem *problem, size_t segments, ws_error *error) {
    problem->offsets = ws_allocate(segments + 1, sizeof *problem->offsets, error);
    for (size_t i = 0; problem->offsets && i <= segments; i++)
        problem->offsets[i] = (uint32_t)(problem->input.count * i / segments);
    problem->order.offsets = problem->offsets;
    problem->order.segment_count = segments;
    return problem->offsets != NULL;
}

// A part of a task has fewer keys than its file, and takes the first.
static bool take_file(ws_sort_problem *problem, const ws_input *file, ws_error *error) {
    const ws_key_type type = problem->order.type;
    ws_host_keys *input = &problem->input;
    ws_array keys;
    size_t inexact = 0;
    if (!ws_array_convert(&file->array, ws_key_element(type), &keys, &inexact, error))
        return false;
    free(input->keys);
    input->keys = keys.data;
    if (inexact < input->count)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: value %zu (%s) would change as %s; leave out --type", file->name,
                       inexact + 1, ws_array_format(&file->array, inexact).text,
                       ws_key_type_names[type]);
    return true;
}

static void find_extremes(ws_sort_problem *problem) {
    const ws_key_type type = problem->order.type;
    problem->least = INFINITY;
    problem->most = -INFINITY;
    for (size_t i = 0; i < problem->input.count; i++) {
        const double value = ws_key_value(type, ws_key_bits(type, problem->input.keys, i));
        if (isfinite(value)) {
            problem->least = WS_MIN(problem->least, value);
            problem->most = WS_MAX(problem->most, value);
        }
    }
}

static bool make_input(ws_sort_problem *problem, const ws_task *task, ws_error *error) {
    ws_host_keys *input = &problem->input;
    const ws_key_type type = problem->order.type;
    if (!ws_host_keys_create(input, type, task->size.count, ws_task_value(task, WS_SORT_PAIRS),
                             error))
        return false;
    for (size_t i = 0; input->values && i < input->count; i++)
        input->values[i] = (uint32_t)i;
    if (task->files.count > 0)
        return take_file(problem, task->files.inputs, error);
    ws_host_keys_generate(input, type, (ws_pattern)ws_task_value(task, WS_SORT_PATTERN),
                          task->seed);
    return true;
}

bool ws_sort_create_problem(ws_problem *problem, ws_error *error) {
    ws_sort_problem *sort = WS_STATE(ws_sort_problem, problem->state);
    const ws_task *task = &problem->task;
    const ws_gl_info *gl = &problem->device.gl;
    sort->order.type = (ws_key_type)ws_task_value(task, WS_SORT_TYPE);
    sort->order.descending = ws_task_value(task, WS_SORT_DESCENDING);
    if (!ws_sort_device_choose(gl, (ws_sort_path)ws_task_value(task, WS_SORT_PATH), &sort->device,
                               error))
        return false;
    if (!ws_sort_check_count(gl, sort->order.type, task->size.count, error))
        return false;
    if (!make_input(sort, task, error) ||
        !make_segments(sort, ws_task_value(task, WS_SORT_SEGMENTS), error))
        return false;
    find_extremes(sort);
    sort->in_order = ws_reference_is_sorted(&sort->order, &sort->input);
    return true;
}

void ws_sort_destroy_problem(ws_problem *problem) {
    ws_sort_problem *sort = WS_STATE(ws_sort_problem, problem->state);
    ws_host_keys_destroy(&sort->input);
    ws_host_keys_destroy(&sort->expected);
    ws_host_keys_destroy(&sort->accepted);
    free(sort->offsets);
}

ws_sort_params ws_sort_params_of(const ws_sort_problem *problem) {
    const ws_sort_order *order = &problem->order;
    const bool is_segmented = order->segment_count > 1;
    return (ws_sort_params){.values = {.buffer = problem->input.values != NULL},
                            .type = order->type,
                            .count = problem->input.count,
                            .descending = order->descending,
                            .segment_offsets = {.buffer = is_segmented},
                            .segment_count = is_segmented ? order->segment_count : 0};
}
