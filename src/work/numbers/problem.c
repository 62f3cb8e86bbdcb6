// The input, and the options that choose it.
#include "work/numbers/numbers.h"

#include "base/cancel.h"
#include "base/number.h"
#include "base/random.h"
#include "library/device.h"
#include "library/probe.h"
#include "work/numbers/reference.h"

#include <float.h>
#include <math.h>

enum { DIGITS, RANDOM, ONES, RAMP, CANCELLING };

const char *const ws_number_patterns[] = {"digits", "random", "ones", "ramp", "cancelling", NULL};
// In the order of ws_key_type and ws_sort_path.
const char *const ws_number_types[] = {"i32", "u32", "f32", NULL};
const char *const ws_number_paths[] = {"auto", "subgroup", "core", "software", NULL};

uint64_t ws_numbers_type_of_file(const ws_task *task) {
    if (task->files.count == 0)
        return WS_KEY_I32;
    const ws_element element = task->files.inputs[0].array.element;
    if (element.kind == WS_FLOAT)
        return WS_KEY_F32;
    return element.kind == WS_UNSIGNED && element.size >= 4 ? WS_KEY_U32 : WS_KEY_I32;
}

bool ws_numbers_has_paths(const ws_task *task, const ws_method *method) {
    (void)task;
    return method->variant == WS_NUMBERS_TUNED;
}

bool ws_numbers_size_of_file(const ws_input *file, ws_size *size, ws_error *error) {
    *size = (ws_size){.count = ws_array_count(&file->array)};
    return file->array.rows <= 1 || file->array.columns <= 1 ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "%s is %zux%zu, and this workload takes one row or one column; choose one with "
                   "--column N",
                   file->name, file->array.rows, file->array.columns);
}

double ws_numbers_host_seconds(const ws_task *task) {
    return 1.5e-9 * (double)task->size.count;
}

static uint32_t generated(int pattern, ws_key_type type, uint32_t index, uint64_t random) {
    const bool is_float = type == WS_KEY_F32;
    const int32_t digit = 1 + (int32_t)((random >> 32) * 9 >> 32);
    int32_t whole = pattern == ONES ? 1 : digit;
    if (pattern == RANDOM) // floats from -1 to 1, and whole numbers over their range
        return is_float ? ws_float_bits((float)(int32_t)random * 0x1p-31f) : (uint32_t)random;
    if (pattern == RAMP)
        whole = (int32_t)index + 1;
    if (pattern == CANCELLING)
        whole += index % 2 ? -10000000 : 10000000;
    return is_float ? ws_float_bits((float)whole) : (uint32_t)whole;
}

static bool generate(ws_numbers *numbers, const ws_task *task, ws_error *error) {
    if (!ws_array_allocate(&numbers->input, error))
        return false;
    const int pattern = (int)ws_task_value(task, WS_NUMBERS_PATTERN);
    uint32_t *bits = numbers->input.data;
    uint64_t state = task->seed;
    state = ws_random_next(&state);
    for (uint32_t i = 0; i < numbers->params.count && (i % 65536 || !ws_cancelled()); i++)
        bits[i] = generated(pattern, numbers->params.type, i, ws_random_next(&state));
    return true;
}

// A part of a task has fewer numbers than its file, and takes the first.
static bool take_file(ws_problem *problem, ws_numbers *numbers, const ws_input *file,
                      ws_error *error) {
    ws_array column = numbers->input;
    column.element = file->array.element;
    column.data = file->array.data;
    size_t inexact = 0;
    if (!ws_array_convert(&column, numbers->input.element, &numbers->input, &inexact, error))
        return false;
    const ws_key_type type = numbers->params.type;
    if (type != WS_KEY_F32)
        return inexact == column.rows ||
               WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: value %zu (%s) would change as %s; --type u32 takes 0 to 2^32 - 1, and "
                       "--type f32 rounds it",
                       file->name, inexact + 1, ws_array_format(&column, inexact).text,
                       ws_number_types[type]);
    const float *values = numbers->input.data;
    for (size_t i = 0; i < column.rows; i++)
        if (!isfinite(values[i]))
            return WS_FAIL(error, WS_ERROR_ARGUMENT,
                           "%s: value %zu is %s, which is no finite FP32 number, and shaders need "
                           "not keep such",
                           file->name, i + 1, ws_array_format(&column, i).text);
    if (inexact < column.rows)
        ws_problem_add_note(problem, ws_format("%s was rounded to FP32", file->name).text);
    return true;
}

static bool survey_sums(ws_numbers *numbers, ws_error *error) {
    const ws_key_type type = numbers->params.type;
    const uint32_t *bits = numbers->input.data;
    const double least = type == WS_KEY_I32 ? INT32_MIN : 0,
                 most = type == WS_KEY_I32 ? INT32_MAX : UINT32_MAX;
    double sum = 0, magnitude = 0;
    size_t repeats = 0;
    for (size_t i = 0; i < numbers->params.count; i++) {
        const double value = ws_number_value(type, bits[i]);
        sum += value;
        magnitude += fabs(value);
        numbers->is_bland |= value == 0;
        repeats += i > 0 && bits[i] == bits[i - 1];
        numbers->wraps = (numbers->wraps && numbers->is_running) || sum < least || sum > most;
    }
    numbers->is_bland |= 4 * repeats > numbers->params.count;
    if (type != WS_KEY_F32)
        return true;
    numbers->wraps = false;
    numbers->is_exact = ws_floats_sum_exactly(numbers->input.data, numbers->params.count);
    return magnitude < 0.99 * FLT_MAX || WS_FAIL(error, WS_ERROR_ARGUMENT,
                                                 "the sums of these numbers may overflow FP32, so "
                                                 "they cannot be checked; scale them down");
}

bool ws_numbers_create(ws_problem *problem, ws_error *error) {
    static const ws_element_kind kinds[] = {WS_SIGNED, WS_UNSIGNED, WS_FLOAT};
    ws_numbers *numbers = WS_STATE(ws_numbers, problem->state);
    const ws_task *task = &problem->task;
    const ws_gl_info *gl = &problem->device.gl;
    const size_t most = ws_sort_max_count(gl, WS_KEY_U32);
    if (task->size.count > most)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "%s elements are too many: %s binds at most %s per storage block, so the "
                       "largest size that fits is %s",
                       ws_format_count(task->size.count).text, gl->renderer.text,
                       ws_format_bytes((double)gl->max_block_bytes).text,
                       ws_format_count(most).text);
    if (!ws_sort_device_choose(gl, (ws_sort_path)ws_task_value(task, WS_NUMBERS_PATH),
                               &numbers->device, error))
        return false;
    numbers->params.type = (ws_key_type)ws_task_value(task, WS_NUMBERS_TYPE);
    numbers->params.count = (uint32_t)task->size.count;
    numbers->input =
        (ws_array){{kinds[numbers->params.type], 4}, .rows = task->size.count, .columns = 1};
    numbers->is_exact = true;
    const bool is_made = task->files.count > 0
                             ? take_file(problem, numbers, task->files.inputs, error)
                             : generate(numbers, task, error);
    if (!is_made || (numbers->params.operation == WS_OP_SUM && !survey_sums(numbers, error)))
        return false;
    if (numbers->wraps)
        ws_problem_add_note(problem, "the sum passes 32 bits, and wraps around");
    return true;
}

void ws_numbers_destroy(ws_problem *problem) {
    ws_array_free(&WS_STATE(ws_numbers, problem->state)->input);
}

bool ws_numbers_inspect(ws_problem *problem, ws_error *error) {
    (void)error;
    if (ws_sort_fall_back_if_unsound(&problem->machine->context->gl, &problem->device.gl,
                                     &WS_STATE(ws_numbers, problem->state)->device))
        ws_problem_add_note(
            problem, "the driver's subgroups failed their check, so tuned takes the core path");
    return true;
}
