// Test products that tell a right kernel from a wrong one at any K, where the real operands leave
// rounding so much room that a lost term, or operands cut to a few bits, could hide in it.
//
// One is the real product with all but a few columns of A set to zero, and so shows a fault that
// depends on the values. In the others, A[row][i] is x[i] times a signed power of two that
// depends on the row, and B[i][column] is y[i] times another. So every element of C is the sum of
// x[i] * y[i], times those two powers.
#include "workloads/matmul/workload.h"

#include "base/number.h"
#include "base/random.h"
#include "os/interrupt.h"
#include "workloads/matmul/rounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_LIMIT = 1 << 24, LARGEST_WHOLE = 16, PRECISE_TERMS = 8, REAL_TERMS = 128 };

// Outside [begin, end), x and y are 0.
typedef struct trial {
    size_t begin, end;
    bool tests_precision;
    uint32_t largest; // of x and y, where they are whole numbers
} trial;

static uint64_t hash(size_t index, uint64_t salt) {
    uint64_t state = 4 * (uint64_t)index + salt;
    return ws_random_next(&state);
}

static float power_of(size_t operand, size_t line) {
    static const float powers[] = {1, 2, 4, 8, -1, -2, -4, -8};
    return powers[hash(line, operand) % WS_COUNT(powers)];
}

// For whole numbers, every partial sum is exact in any order, so one lost or extra term shows.
// For precision there are only a few terms. Their low bits alternate, so that cutting them off at
// any place loses a third of a unit or more, and always in the same direction.
static float factor_of(const trial *test, size_t operand, size_t i) {
    if (i < test->begin || i >= test->end)
        return 0;
    const uint64_t bits = hash(i, 2 + operand);
    if (!test->tests_precision)
        return (float)(1 + bits % test->largest);
    const size_t spacing = (size_t)ws_divide_up(test->end, PRECISE_TERMS - 1);
    if (i % spacing != 0 && i + 1 != test->end)
        return 0;
    return 1 + (float)(bits % 64) / 64 + 0x15555p-23f;
}

static void fill_operand(const trial *test, const ws_array *shape, size_t operand, float *matrix) {
    // Each row is a multiple of the same line, which is kept in the first row until that one's
    // turn.
    for (size_t column = 0; column < shape->columns; column++)
        matrix[column] = operand == 0 ? factor_of(test, 0, column) : power_of(1, column);
    for (size_t row = shape->rows; row-- > 0;) {
        const float multiple = operand == 0 ? power_of(0, row) : factor_of(test, 1, row);
        for (size_t column = 0; column < shape->columns; column++)
            matrix[row * shape->columns + column] = multiple * matrix[column];
    }
}

static ws_label find_mismatch(const trial *test, const ws_operands *size, const float *c) {
    double sum = 0;
    for (size_t i = test->begin; i < test->end; i++)
        sum += (double)factor_of(test, 0, i) * factor_of(test, 1, i);
    const double allowed =
        test->tests_precision ? ws_worst_rounding((ws_true_sum){sum, sum, PRECISE_TERMS}) : 0;
    for (size_t row = 0; row < size->m; row++) {
        for (size_t column = 0; column < size->n; column++) {
            const double scale = (double)power_of(0, row) * power_of(1, column);
            const float found = c[row * size->n + column];
            if (!(fabs(found - scale * sum) <= fabs(scale) * allowed))
                return ws_format("in a test product of %s, C[%zu][%zu] is %.9g, expected %.9g",
                                 test->tests_precision ? "a few terms that use all of FP32's bits"
                                                       : "whole numbers, exact in any order",
                                 row, column, found, scale * sum);
        }
    }
    return (ws_label){""};
}

static bool put_on_device(ws_bridge_buffer *buffer, const void *data, ws_error *error) {
    ws_bridge_touch(buffer);
    return ws_cl_write(&buffer->bridge->cl, buffer->cl.memory, buffer->cl.size, data, error);
}

static bool put_operands(ws_matmul_job *job, const trial *test, float *room, ws_error *error) {
    ws_matmul_problem *problem = ws_matmul_problem_of(job);
    for (size_t operand = 0; operand < 2; operand++) {
        fill_operand(test, &problem->host[operand], operand, room);
        if (!put_on_device(&problem->device[operand], room, error))
            return false;
    }
    return true;
}

static bool multiply(ws_matmul_job *job, float *c, ws_error *error) {
    ws_job *base = &job->product.base;
    double seconds = 0;
    return base->method->class->load(base, 0, error) &&
           base->method->class->run(base, &seconds, error) && ws_bridge_read(&job->c, c, error);
}

static bool run_trial(ws_matmul_job *job, const trial *test, uint64_t runs, float *room,
                      ws_label *failure, ws_error *error) {
    if (!put_operands(job, test, room, error))
        return false;
    for (uint64_t i = 0; i < runs && !failure->text[0] && !(i > 0 && ws_interrupted()); i++) {
        if (!multiply(job, room, error))
            return false;
        *failure = find_mismatch(test, &ws_matmul_problem_of(job)->operands, room);
    }
    return true;
}

// FP32 counts exactly only up to 2^24, so a longer K is tried a stretch at a time.
static bool try_whole_numbers(ws_matmul_job *job, uint64_t runs, float *room, ws_label *failure,
                              ws_error *error) {
    const size_t k = ws_matmul_problem_of(job)->operands.k;
    for (size_t begin = 0; begin < k && !failure->text[0]; begin += EXACT_LIMIT) {
        trial test = {.begin = begin, .end = WS_MIN(begin + EXACT_LIMIT, k)};
        test.largest =
            (uint32_t)fmin(sqrt(EXACT_LIMIT / (double)(test.end - begin)), LARGEST_WHOLE);
        if (!run_trial(job, &test, runs, room, failure, error))
            return false;
    }
    job->trial_runs += runs;
    return true;
}

// Keeps one step of k from each of `terms` equal stretches: in `a` and `b` side by side, and in
// `thinned`, which is as large as A, where they were.
static void thin_out(const ws_operands *all, size_t terms, float *a, float *b, float *thinned) {
    memset(thinned, 0, sizeof(float) * all->m * all->k);
    for (size_t term = 0; term < terms; term++) {
        const size_t begin = all->k * term / terms, end = all->k * (term + 1) / terms;
        const size_t i = begin + hash(term, 0) % (end - begin);
        for (size_t row = 0; row < all->m; row++)
            a[row * terms + term] = thinned[row * all->k + i] = all->a[row * all->k + i];
        memcpy(b + term * all->n, all->b + i * all->n, sizeof(float) * all->n);
    }
}

// It runs first, while B on the device is still the real one.
static bool try_real_values(ws_matmul_job *job, float *room, ws_error *error) {
    ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *all = &problem->operands;
    const size_t terms = WS_MIN(all->k, REAL_TERMS);
    float *a = ws_allocate(terms * (all->m + all->n), sizeof(float), error);
    if (!a)
        return false;
    float *b = a + terms * all->m;
    thin_out(all, terms, a, b, room);
    const double work = (double)all->m * (double)terms * (double)all->n;
    ws_matmul_reference reference = {0};
    const bool ok =
        put_on_device(&problem->device[0], room, error) && multiply(job, room, error) &&
        ws_matmul_reference_create(&reference, (ws_operands){all->m, terms, all->n, a, b},
                                   work > WS_MATMUL_FULL_CHECK_LIMIT / 8, error);
    if (ok) {
        ws_matmul_errors errors;
        const ws_verdict verdict = ws_matmul_reference_compare(&reference, room, &errors);
        if (!verdict.correct && !errors.overflows)
            job->trial_failure = ws_format("in a test product of %zu of the input's own terms, %s",
                                           terms, verdict.message.text);
    }
    ws_matmul_reference_destroy(&reference);
    free(a);
    return ok;
}

static bool run_each(ws_matmul_job *job, float *room, ws_error *error) {
    const trial precision = {.end = ws_matmul_problem_of(job)->operands.k, .tests_precision = true};
    return try_real_values(job, room, error) &&
           run_trial(job, &precision, 1, room, &job->trial_failure, error) &&
           try_whole_numbers(job, 1, room, &job->trial_failure, error);
}

static float *make_room(const ws_matmul_job *job, ws_error *error) {
    const ws_bridge_buffer *operands = ws_matmul_problem_of(job)->device;
    return ws_allocate(WS_MAX(WS_MAX(operands[0].cl.size, operands[1].cl.size), job->c.cl.size), 1,
                       error);
}

// Even after a failure, since other methods share A and B.
static bool restore(ws_matmul_job *job, ws_error *error) {
    ws_matmul_problem *problem = ws_matmul_problem_of(job);
    return put_on_device(&problem->device[0], problem->host[0].data, error) &&
           put_on_device(&problem->device[1], problem->host[1].data, error) &&
           put_on_device(&job->c, job->product.result.data, error);
}

bool ws_matmul_run_trials(ws_matmul_job *job, ws_error *error) {
    float *room = make_room(job, error);
    const bool ok = room && run_each(job, room, error);
    free(room);
    return restore(job, error) && ok;
}

bool ws_matmul_repeat_trial(ws_matmul_job *job, uint64_t runs, ws_error *error) {
    float *room = make_room(job, error);
    ws_label failure = {""};
    const bool ok = room && try_whole_numbers(job, runs - job->trial_runs, room, &failure, error);
    free(room);
    if (failure.text[0])
        job->rare_failure = ws_format("the kernel fails now and then %s", failure.text);
    return restore(job, error) && ok;
}
