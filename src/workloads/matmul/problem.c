// The two operands, on the host and on the device.
#include "workloads/matmul/workload.h"

#include "base/number.h"
#include "base/random.h"
#include "os/clock.h"

#include <math.h>

enum { RANDOM, INTEGERS, IDENTITY, BANDED, WAVES };

// A smooth wave of period 1 from plain arithmetic, which unlike sin() is the same everywhere.
static double wave(double phase) {
    const double t = 2 * (phase - floor(phase)) - 1;
    return 4 * t * (1 - fabs(t));
}

static float element(int pattern, size_t operand, const ws_array *matrix, size_t row, size_t column,
                     uint64_t seed, uint64_t *state) {
    const double y = ((double)row + 0.5) / (double)matrix->rows;
    const double x = ((double)column + 0.5) / (double)matrix->columns;
    const double phase = (double)(seed % 1000) * 0.137;
    const float noise = (float)((int)ws_random_below(state, 100) - 50) / 5;
    switch (pattern) {
    case INTEGERS: return (float)ws_random_below(state, 50);
    case IDENTITY: return operand == 1 ? noise : (float)(row == column);
    case BANDED: return fabs(x - y) <= 0.1 ? noise : 0;
    case WAVES:
        return (float)(operand == 0 ? 10 * wave(x * (1 + 4 * y) + phase)
                                    : 10 * wave(y * (1 + 4 * x) + x + phase));
    default: return noise;
    }
}

static bool generate(ws_matmul_problem *problem, size_t operand, ws_error *error) {
    const ws_task *task = &problem->base.task;
    const int pattern = (int)ws_task_value(task, WS_MATMUL_PATTERN);
    ws_array *matrix = &problem->host[operand];
    if (!ws_array_allocate(matrix, error))
        return false;
    uint64_t state = 2 * task->seed + operand;
    state = ws_random_next(&state);
    float *values = matrix->data;
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < matrix->columns; column++)
            *values++ = element(pattern, operand, matrix, row, column, task->seed, &state);
    return true;
}

static bool take_file(ws_matmul_problem *problem, size_t operand, ws_error *error) {
    const ws_input *file = &problem->base.task.files.inputs[operand];
    ws_array *matrix = &problem->host[operand];
    size_t inexact = 0;
    if (!ws_array_convert(&file->array, matrix->element, matrix, &inexact, error))
        return false;
    const float *values = matrix->data;
    for (size_t i = 0; i < ws_array_count(matrix); i++)
        if (!isfinite(values[i]))
            return WS_FAIL(error, WS_ERROR_ARGUMENT,
                           "%s: row %zu, column %zu is %Lg, which is no finite FP32 number, so the "
                           "product could not be checked",
                           file->name, i / matrix->columns + 1, i % matrix->columns + 1,
                           ws_array_get(&file->array, i));
    if (inexact < ws_array_count(matrix))
        ws_problem_add_note(&problem->base, ws_format("%s was rounded to FP32", file->name).text);
    return true;
}

static bool check_limits(const ws_cl *cl, ws_size size, ws_error *error) {
    const double m = (double)size.shape[0], k = (double)size.shape[1], n = (double)size.shape[2];
    const double largest = fmax(m * k, fmax(k * n, m * n));
    if (!ws_cl_check_fits(cl, 4 * largest, 4 * (m * k + k * n + m * n), error))
        return false;
    return largest <= (double)ws_matmul_workload.input_limit ||
           WS_FAIL(error, WS_ERROR_LIMIT,
                   "the kernels index with 32 bits, so a matrix has at most 2^31 elements");
}

static bool upload(ws_matmul_problem *problem, size_t operand, ws_error *error) {
    const ws_cl *cl = &problem->base.machine->bridge.cl;
    ws_bridge_buffer *buffer = &problem->device[operand];
    const ws_array *matrix = &problem->host[operand];
    const ws_cl_buffer wanted = {.name = operand ? "B" : "A",
                                 .size = sizeof(float) * ws_array_count(matrix)};
    if (!ws_bridge_buffer_create(buffer, &problem->base.machine->bridge, wanted, error) ||
        !ws_cl_fill(cl, buffer->cl.memory, buffer->cl.size, 0, error)) // allocates it
        return false;
    const double start = ws_now();
    const bool ok = ws_cl_write(cl, buffer->cl.memory, buffer->cl.size, matrix->data, error);
    problem->upload_seconds += ws_now() - start;
    return ok;
}

static ws_array float_matrix(size_t rows, size_t columns) {
    return (ws_array){
        .element = {WS_FLOAT, 4}, .is_matrix = true, .rows = rows, .columns = columns};
}

bool ws_matmul_problem_create(ws_problem *base, ws_error *error) {
    ws_matmul_problem *problem = (ws_matmul_problem *)base;
    const ws_size size = base->task.size;
    if (!check_limits(&base->machine->bridge.cl, size, error))
        return false;
    problem->host[0] = float_matrix(size.shape[0], size.shape[1]);
    problem->host[1] = float_matrix(size.shape[1], size.shape[2]);
    for (size_t operand = 0; operand < 2; operand++) {
        const bool filled = base->task.files.count ? take_file(problem, operand, error)
                                                   : generate(problem, operand, error);
        if (!filled || !upload(problem, operand, error))
            return false;
    }
    problem->operands = (ws_operands){size.shape[0], size.shape[1], size.shape[2],
                                      problem->host[0].data, problem->host[1].data};
    return true;
}

void ws_matmul_problem_destroy(ws_problem *base) {
    ws_matmul_problem *problem = (ws_matmul_problem *)base;
    for (size_t operand = 0; operand < 2; operand++) {
        ws_array_free(&problem->host[operand]);
        ws_bridge_buffer_destroy(&problem->device[operand]);
    }
    ws_matmul_reference_destroy(&problem->reference);
}

bool ws_matmul_problem_prepare_reference(ws_matmul_problem *problem, ws_error *error) {
    const ws_operands operands = problem->operands;
    const double work = (double)operands.m * (double)operands.k * (double)operands.n;
    if (problem->reference.sums ||
        ws_matmul_reference_create(&problem->reference, operands, work > WS_MATMUL_FULL_CHECK_LIMIT,
                                   error))
        return true;
    ws_matmul_reference_destroy(&problem->reference);
    return false;
}
