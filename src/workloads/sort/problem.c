// The input of a sort, on the GPU and on the host.
#include "workloads/sort/workload.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"
#include "workloads/sort/generate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ws_sorter *ws_sort_problem_sorter(const ws_sort_problem *problem, ws_sort_path path,
                                  ws_error *error) {
    const ws_machine *machine = problem->base.machine;
    const ws_sorter_params params = {machine->context->get_proc_address, path};
    ws_sorter *sorter = ws_sorter_create(&params, error);
    if (sorter)
        sorter->sources = machine->sources;
    return sorter;
}

static bool make_segments(ws_sort_problem *problem, const ws_gl *gl, ws_error *error) {
    const size_t segments = WS_MAX(ws_task_value(&problem->base.task, WS_SORT_SEGMENTS), 1);
    const size_t bytes = (segments + 1) * sizeof *problem->offsets;
    problem->offsets = ws_allocate(bytes, 1, error);
    if (!problem->offsets)
        return false;
    for (size_t i = 0; i <= segments; i++)
        problem->offsets[i] = (uint32_t)(problem->base.task.size.count * i / segments);
    problem->order.offsets = problem->offsets;
    problem->order.segment_count = segments;
    if (segments == 1)
        return true;
    problem->segment_offsets = ws_gl_buffer_create(gl, bytes, "segment offsets", error);
    if (problem->segment_offsets)
        ws_gl_buffer_write(gl, problem->segment_offsets, 0, bytes, problem->offsets);
    return problem->segment_offsets != 0;
}

static bool take_file(ws_sort_problem *problem, ws_error *error) {
    const ws_input *file = &problem->base.task.files.inputs[0];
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
                       "%s: value %zu (%.17Lg) would change as %s; leave out --type", file->name,
                       inexact + 1, ws_array_get(&file->array, inexact), ws_key_type_names[type]);
    return true;
}

static bool generate(ws_sort_problem *problem, ws_sorter *sorter, ws_error *error) {
    const ws_task *task = &problem->base.task;
    ws_host_keys_generate(&problem->input, problem->order.type,
                          (ws_pattern)ws_task_value(task, WS_SORT_PATTERN), task->seed);
    return ws_sort_problem_witness(problem, sorter, error);
}

static bool upload(ws_sort_problem *problem, const ws_gl *gl, ws_error *error) {
    const ws_host_keys *input = &problem->input;
    const size_t key_bytes = input->count * ws_key_size(problem->order.type);
    problem->keys = ws_gl_buffer_create(gl, key_bytes, "input keys", error);
    if (!problem->keys)
        return false;
    ws_gl_buffer_write(gl, problem->keys, 0, key_bytes, input->keys);
    if (!input->values)
        return true;
    problem->values = ws_gl_buffer_create(gl, 4 * input->count, "input values", error);
    if (!problem->values)
        return false;
    ws_gl_buffer_write(gl, problem->values, 0, 4 * input->count, input->values);
    return true;
}

static bool make_input(ws_sort_problem *problem, ws_sorter *sorter, ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    const ws_task *task = &problem->base.task;
    const ws_key_type type = problem->order.type;
    const size_t count = problem->base.task.size.count;
    if (!ws_sorter_check_count(sorter, type, count, error))
        return false;
    if (!ws_host_keys_create(&problem->input, type, count, ws_task_value(task, WS_SORT_PAIRS),
                             error))
        return false;
    if (!make_segments(problem, gl, error))
        return false;
    for (size_t i = 0; problem->input.values && i < count; i++)
        problem->input.values[i] = (uint32_t)i;
    const bool made =
        task->files.count ? take_file(problem, error) : generate(problem, sorter, error);
    if (!made || !upload(problem, gl, error))
        return false;
    return ws_gl_check(gl, "making the input", error);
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

bool ws_sort_problem_create(ws_problem *base, ws_error *error) {
    ws_sort_problem *problem = (ws_sort_problem *)base;
    problem->order.type = (ws_key_type)ws_task_value(&base->task, WS_SORT_TYPE);
    problem->order.descending = ws_task_value(&base->task, WS_SORT_DESCENDING);
    ws_sorter *sorter = ws_sort_problem_sorter(
        problem, (ws_sort_path)ws_task_value(&base->task, WS_SORT_PATH), error);
    if (!sorter)
        return false;
    const bool made = make_input(problem, sorter, error);
    ws_sorter_destroy(sorter);
    if (!made)
        return false;
    find_extremes(problem);
    problem->in_order = ws_reference_is_sorted(&problem->order, &problem->input);
    return true;
}

void ws_sort_problem_destroy(ws_problem *base) {
    ws_sort_problem *problem = (ws_sort_problem *)base;
    const ws_gl *gl = &base->machine->context->gl;
    ws_gl_buffer_destroy(gl, &problem->keys);
    ws_gl_buffer_destroy(gl, &problem->values);
    ws_gl_buffer_destroy(gl, &problem->segment_offsets);
    ws_host_keys_destroy(&problem->input);
    ws_host_keys_destroy(&problem->expected);
    ws_host_keys_destroy(&problem->accepted);
    free(problem->offsets);
}

// Makes room for `copy` if it has none yet.
static bool keep_copy(ws_host_keys *copy, const ws_host_keys *keys, ws_key_type type,
                      ws_error *error) {
    if (!copy->keys && !ws_host_keys_create(copy, type, keys->count, keys->values != NULL, error)) {
        ws_host_keys_destroy(copy);
        return false;
    }
    ws_host_keys_copy(copy, keys, type);
    return true;
}

static bool provide_expected(ws_sort_problem *problem, ws_error *error) {
    if (problem->expected.keys)
        return true;
    if (!keep_copy(&problem->expected, &problem->input, problem->order.type, error))
        return false;
    if (ws_reference_sort(&problem->order, &problem->expected, error))
        return true;
    ws_host_keys_destroy(&problem->expected);
    return false;
}

bool ws_sort_problem_poison(ws_sort_problem *problem, ws_host_keys *result, ws_error *error) {
    if (!provide_expected(problem, error))
        return false;
    ws_host_keys_poison(result, &problem->expected, problem->order.type);
    return true;
}

bool ws_sort_problem_verify(ws_sort_problem *problem, const ws_host_keys *result, bool stable,
                            ws_verdict *verdict, ws_error *error) {
    const ws_sort_order *order = &problem->order;
    if (!provide_expected(problem, error))
        return false;
    // Comparing shuffled equal keys is slow, and an unstable sort shuffles them alike every time.
    const ws_host_keys *accepted = &problem->accepted;
    const bool seen =
        !stable && accepted->keys && ws_host_keys_equal(accepted, result, order->type);
    const ws_host_keys *right = seen ? accepted : &problem->expected;
    if (!ws_reference_compare(order, right, result, stable, verdict, error))
        return false;
    if (stable || seen || !verdict->correct || ws_host_keys_equal(right, result, order->type))
        return true;
    return keep_copy(&problem->accepted, result, order->type, error);
}

bool ws_sort_problem_output(const ws_sort_problem *problem, const ws_host_keys *result,
                            ws_array *output, ws_error *error) {
    const ws_task *task = &problem->base.task;
    const ws_array keys = {.element = ws_key_element(problem->order.type),
                           .rows = result->count,
                           .columns = 1,
                           .data = result->keys};
    // Keys that were widened for the GPU go back to the file's own type.
    const bool as_file = task->files.count > 0 && !task->options[WS_SORT_TYPE].is_given;
    size_t inexact = 0;
    if (!ws_array_convert(&keys, as_file ? task->files.inputs[0].array.element : keys.element,
                          output, &inexact, error))
        return false;
    if (!result->values)
        return true;
    output->positions = ws_allocate(result->count, sizeof *result->values, error);
    if (output->positions)
        memcpy(output->positions, result->values, result->count * sizeof *result->values);
    return output->positions != NULL;
}
