// The matrix A.
#include "workloads/transpose/workload.h"

#include "base/cancel.h"
#include "base/random.h"

#include <math.h>

enum { LETTER, RANDOM, INDEX };

// A small picture opens on numbers, which the eye can follow one by one.
uint64_t ws_transpose_usual_pattern(const ws_task *task) {
    const bool is_small = task->size.shape[0] <= 12 && task->size.shape[1] <= 12;
    return task->is_for_picture && task->files.count == 0 && is_small ? INDEX : LETTER;
}

// An F, which looks different under every turn and mirroring, on a slope. The noise makes all
// elements differ, so that any misplaced one shows.
static float letter(double x, double y, float noise) {
    const bool in_stem = x > 0.2 && x < 0.36 && y > 0.14 && y < 0.86;
    const bool in_arms =
        x > 0.2 && ((x < 0.8 && y > 0.14 && y < 0.3) || (x < 0.64 && y > 0.44 && y < 0.58));
    return (float)(in_stem || in_arms ? 0.8 + 0.15 * x : 0.3 * x + 0.15 * y) + 0.05f * noise;
}

static bool generate(const ws_task *task, ws_array *a, ws_error *error) {
    if (!ws_array_allocate(a, error))
        return false;
    const uint64_t pattern = ws_task_value(task, WS_TRANSPOSE_PATTERN);
    uint64_t state = task->seed;
    state = ws_random_next(&state);
    float *values = a->data;
    for (size_t row = 0; row < a->rows && !ws_cancelled(); row++) {
        const double y = ((double)row + 0.5) / (double)a->rows, width = 1 / (double)a->columns;
        for (size_t column = 0; column < a->columns; column++) {
            float value = (float)(ws_random_next(&state) >> 40) * 0x1p-24f;
            if (pattern == LETTER)
                value = letter(((double)column + 0.5) * width, y, value);
            if (pattern == INDEX) // wraps where floats stop counting
                value = (float)((row * a->columns + column) % ((1 << 24) - 3));
            *values++ = value;
        }
    }
    return true;
}

// A part of a task has fewer rows than its file, and takes the first.
static bool take_file(ws_problem *problem, const ws_input *file, ws_array *a, ws_error *error) {
    ws_array rows = file->array;
    rows.rows = a->rows;
    size_t inexact = 0;
    if (!ws_array_convert(&rows, a->element, a, &inexact, error))
        return false;
    const float *values = a->data;
    for (size_t i = inexact; i < ws_array_count(a); i++)
        if (isinf(values[i]) && !isinf(ws_array_get(&rows, i).nearest))
            return WS_FAIL(error, WS_ERROR_ARGUMENT,
                           "%s: row %zu, column %zu is %s, which is too large for FP32", file->name,
                           i / a->columns + 1, i % a->columns + 1, ws_array_format(&rows, i).text);
    if (inexact < ws_array_count(a))
        ws_problem_add_note(problem, ws_format("%s was rounded to FP32", file->name).text);
    return true;
}

bool ws_transpose_create_problem(ws_problem *problem, ws_error *error) {
    const ws_task *task = &problem->task;
    const double elements = ws_size_volume(task->size);
    if (!ws_cl_check_fits(&problem->device.cl, 4 * elements, 8 * elements, error))
        return false;
    if (elements > (double)task->workload->input_limit)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "the kernels index with 32 bits, so a matrix has at most 2^31 elements");
    ws_array *a = &WS_STATE(ws_untransposed, problem->state)->a;
    *a = (ws_array){{WS_FLOAT, 4}, true, task->size.shape[0], .columns = task->size.shape[1]};
    return task->files.count > 0 ? take_file(problem, task->files.inputs, a, error)
                                 : generate(task, a, error);
}
