// The product for --output, unless rounding to FP32 has spoilt it.
//
// A verified product can still be useless: the row (1e8, 1, -1e8) times ones is rightly 0 in FP32.
// And the check starts from operands that are already rounded. So a product of files is also set
// against the files' own values.
#include "workloads/matmul/workload.h"

#include "base/cancel.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>

// An element is spoilt if its error is over a tenth of its value. Any large product has a few that
// are near zero by chance, and the product of a matrix and its inverse is nearly all such elements.
// So an error must also be over a thousandth of the elements around it to matter.
static const double spoiling_share = 0.1, negligible_share = 1e-3;

// A line is a row of A and of C, or a column of B and of C.
typedef struct line {
    double norm;     // of the operand's
    double rounding; // the norm of what FP32 changed in the operand's
    double squares;  // the sum of those of C's
} line;

static double value_in(const ws_job *job, size_t operand, size_t index) {
    return ws_array_get(&job->problem->task.files.inputs[operand].array, index).nearest;
}

static void measure_lines(const ws_job *job, size_t operand, line *lines) {
    const ws_array *matrix = &ws_matmul_problem_of(job)->host[operand];
    const float *rounded = matrix->data;
    for (size_t i = 0; i < ws_array_count(matrix); i++) {
        line *own = &lines[operand == 0 ? i / matrix->columns : i % matrix->columns];
        const double value = value_in(job, operand, i);
        own->norm = hypot(own->norm, value);
        if (value != rounded[i])
            own->rounding = hypot(own->rounding, value - rounded[i]);
    }
}

static double true_element(const ws_job *job, size_t row, size_t column) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    double sum = 0;
    for (size_t i = 0; i < size->k; i++)
        sum += value_in(job, 0, row * size->k + i) * value_in(job, 1, i * size->n + column);
    return sum;
}

// Gives the root mean square of all of C.
static double measure_product(const ws_array *c, line *rows, line *columns) {
    const float *values = c->data;
    double sum = 0;
    for (size_t i = 0; i < ws_array_count(c); i++) {
        const double square = (double)values[i] * values[i];
        rows[i / c->columns].squares += square;
        columns[i % c->columns].squares += square;
        sum += square;
    }
    return sqrt(sum / (double)ws_array_count(c));
}

// One error that matters beside the whole product is enough. Those that matter only beside their
// own row or column, or that change a whole number, can be chance, so it takes one element in a
// thousand.
static bool check_elements(const ws_job *job, line *rows, line *columns, ws_error *error) {
    const ws_product *product = ws_product_of(job);
    const float *c = product->result.data;
    const size_t width = product->result.columns, count = ws_array_count(&product->result);
    const double negligible = negligible_share * measure_product(&product->result, rows, columns);
    for (size_t i = 0, spoilt = 0; i < count && !ws_cancelled(); i++) {
        const line a = rows[i / width], b = columns[i % width];
        const double negligible_nearby =
            negligible_share *
            sqrt(fmin(a.squares / (double)width, b.squares / (double)product->result.rows));
        // Only elements whose error could matter are worked out. The check may have measured only
        // some rows, so this bound allows for a row's own scale too.
        const double most = product->latest.errors.largest + 0x1p-20 * a.norm * b.norm +
                            a.rounding * (b.norm + b.rounding) + a.norm * b.rounding;
        if (most <= fmin(fmin(negligible, negligible_nearby), 0.5) ||
            most <= spoiling_share * (fabsf(c[i]) - most) || a.norm == 0 || b.norm == 0)
            continue;
        const double wanted = true_element(job, i / width, i % width), off = fabs(c[i] - wanted);
        if (off <= spoiling_share * fabs(wanted))
            continue;
        const bool is_zero_in_doubles = fabs(wanted) < 0x1p-44 * a.norm * b.norm;
        spoilt += (off > negligible_nearby && !is_zero_in_doubles) ||
                  (off >= 0.5 && wanted == rint(wanted));
        if (off > negligible || 1000 * spoilt > count)
            return WS_FAIL(error, WS_ERROR_ARGUMENT,
                           "the product is not written: C[%zu][%zu] is %.9g in FP32, and %.9g in "
                           "double precision, so it is largely rounding error",
                           i / width, i % width, c[i], wanted);
    }
    return true;
}

static bool check_against_files(const ws_job *job, ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    line *lines = ws_allocate(size->m + size->n, sizeof *lines, error);
    if (!lines)
        return false;
    measure_lines(job, 0, lines);
    measure_lines(job, 1, lines + size->m);
    const bool ok = check_elements(job, lines, lines + size->m, error);
    free(lines);
    return ok;
}

bool ws_matmul_output(const ws_job *job, ws_array *result, ws_error *error) {
    const ws_files *files = &job->problem->task.files;
    ws_array c = ws_product_of(job)->result;
    if (files->count > 0 && !check_against_files(job, error))
        return false;
    if (files->count > 0 && !(files->inputs[0].array.is_matrix && files->inputs[1].array.is_matrix))
        c = (ws_array){c.element, .rows = ws_array_count(&c), .columns = 1, .data = c.data};
    size_t inexact = 0;
    return ws_array_convert(&c, c.element, result, &inexact, error);
}
