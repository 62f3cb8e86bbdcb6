// The product for --output, with no element that rounding to FP32 has spoilt.
//
// A verified product can still be useless: the row (1e8, 1, -1e8) times ones is rightly 0 in FP32.
// And the check starts from operands that are already rounded. So a product of files is also set
// against the files' own values, in double precision.
#include "workloads/matmul/workload.h"

#include "base/cancel.h"

#include <math.h>

// An element is spoilt if its error is over a hundredth of its value, and then gets its true value.
// Any large product has a few such elements, which are near zero by chance. But the product is
// refused for an error that is over a tenth of its element and a thousandth of the product's root
// mean square, unless even double precision cannot tell that element from zero.
static const double spoiling_share = 0.01, ruining_share = 0.1, negligible_share = 1e-3;

// Nearly every element of a matrix times its inverse may be spoilt, and to work them all out would
// take minutes beyond this many terms. There, errors that are negligible in their own row and
// column are left alone.
static const double most_terms = 0x1p33;

// A whole number is expected to be exact, or as near as FP32 can be. Up to this many terms, the
// host takes under a second to see to that.
static const double most_exact_terms = 0x1p27;

// A line is a row of A and of C, or a column of B and of C.
typedef struct line {
    double norm;     // of the operand's line
    double rounding; // the norm of what FP32 changed in the operand's line
    double rms;      // the root mean square of C's line
} line;

// A sum with what its additions rounded away, so that 1e17 + 5 - 1e17 keeps its 5.
typedef struct exact_sum {
    double sum, lost;
} exact_sum;

static void add_exactly(exact_sum *to, double term) {
    const double sum = to->sum + term, added = sum - to->sum;
    to->lost += (to->sum - (sum - added)) + (term - added);
    to->sum = sum;
}

typedef struct audit {
    const ws_operands *size;
    const ws_input *files;
    ws_array a, b; // the files' values, as doubles
    float *c;
    line *rows, *columns;
    bool is_whole;          // both files hold integers
    double share;           // of an element's value, beyond which an error spoils it
    double rms;             // of all of C
    double measured_error;  // the largest that the check saw
    size_t *doubtful;       // the columns of the current row that may be spoilt
    exact_sum *true_values; // of those
    size_t replaced;
} audit;

static void measure_operand(const ws_array *exact, const float *rounded, size_t width, bool by_rows,
                            line *lines) {
    for (size_t i = 0; i < ws_array_count(exact); i++) {
        line *own = &lines[by_rows ? i / width : i % width];
        const double value = ((const double *)exact->data)[i];
        own->norm = hypot(own->norm, value);
        if (value != rounded[i])
            own->rounding = hypot(own->rounding, value - rounded[i]);
    }
}

static void measure_product(audit *self) {
    const size_t m = self->size->m, n = self->size->n;
    for (size_t i = 0; i < m * n; i++) {
        const double square = (double)self->c[i] * self->c[i];
        self->rows[i / n].rms += square / (double)n;
        self->columns[i % n].rms += square / (double)m;
        self->rms += square / (double)(m * n);
    }
    for (size_t i = 0; i < m + n; i++) // the columns follow the rows
        self->rows[i].rms = sqrt(self->rows[i].rms);
    self->rms = sqrt(self->rms);
}

static bool may_be_spoilt(const audit *self, size_t row, size_t column) {
    const ws_operands *size = self->size;
    const line a = self->rows[row], b = self->columns[column];
    // The check may have measured only some rows, so this bound allows for a row's own scale too.
    const double bound = self->measured_error + 0x1p-20 * a.norm * b.norm +
                         a.rounding * (b.norm + b.rounding) + a.norm * b.rounding;
    if ((double)size->m * (double)size->k * (double)size->n > most_terms &&
        bound <= fmin(0.5, negligible_share * fmin(self->rms, fmin(a.rms, b.rms))))
        return false;
    return a.norm > 0 && b.norm > 0 &&
           bound > self->share * (fabsf(self->c[row * size->n + column]) - bound);
}

// Double precision rounds integers past 2^53, as in the difference of two times in nanoseconds. So
// their product is also summed modulo 2^64, which is exact wherever it agrees with the `estimate`.
static double integer_element(const audit *self, size_t row, size_t column, double estimate,
                              double scale) {
    const size_t k = self->size->k, n = self->size->n;
    uint64_t sum = 0;
    for (size_t i = 0; i < k; i++) {
        const ws_exact_value a = ws_array_get(&self->files[0].array, row * k + i),
                             b = ws_array_get(&self->files[1].array, i * n + column);
        sum += (a.nearest < 0) == (b.nearest < 0) ? a.magnitude * b.magnitude
                                                  : -(a.magnitude * b.magnitude);
    }
    const double exact = (double)(int64_t)sum;
    return fabs(exact - estimate) <= 0x1p-52 * (double)k * scale ? exact : estimate;
}

static bool audit_row(audit *self, size_t row, ws_error *error) {
    const size_t k = self->size->k, n = self->size->n;
    const double *a = (const double *)self->a.data + row * k, *b = self->b.data;
    size_t count = 0;
    for (size_t column = 0; column < n; column++) {
        self->doubtful[count] = column;
        self->true_values[count] = (exact_sum){0};
        count += may_be_spoilt(self, row, column);
    }
    for (size_t i = 0; i < k; i++)
        for (size_t j = 0; a[i] != 0 && j < count; j++)
            add_exactly(&self->true_values[j], a[i] * b[i * n + self->doubtful[j]]);
    for (size_t j = 0; j < count; j++) {
        float *found = &self->c[row * n + self->doubtful[j]];
        const double scale = self->rows[row].norm * self->columns[self->doubtful[j]].norm;
        double wanted = self->true_values[j].sum + self->true_values[j].lost;
        if (self->is_whole && scale > 0x1p53)
            wanted = integer_element(self, row, self->doubtful[j], wanted, scale);
        const double off = fabs(*found - wanted);
        if (off <= self->share * fabs(wanted))
            continue;
        const bool is_ruined = off > ruining_share * fabs(wanted) &&
                               off > negligible_share * self->rms &&
                               fabs(wanted) > (self->is_whole ? 0 : 0x1p-50 * scale);
        if (is_ruined || fabs((float)wanted - wanted) > spoiling_share * fabs(wanted))
            return WS_FAIL(error, WS_ERROR_ARGUMENT,
                           "the product is not written: C[%zu][%zu] is %.9g in FP32, and %.9g on "
                           "the host, so it is largely rounding error",
                           row, self->doubtful[j], *found, wanted);
        *found = (float)wanted;
        self->replaced++;
    }
    return true;
}

static bool audit_product(ws_job *job, ws_array *product, ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_input *files = job->problem->task.files.inputs;
    const ws_element f64 = {WS_FLOAT, 8};
    if (files[0].array.is_boolean && files[1].array.is_boolean)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "the product is not written: that of booleans could be a count or, as in "
                       "NumPy, a logical one; for a count, save one with astype(int)");
    const bool is_whole =
        files[0].array.element.kind != WS_FLOAT && files[1].array.element.kind != WS_FLOAT;
    const bool is_exact =
        is_whole && (double)size->m * (double)size->k * (double)size->n <= most_exact_terms;
    audit self = {size,
                  files,
                  .is_whole = is_whole,
                  .share = is_exact ? 0x1p-24 : spoiling_share,
                  .c = product->data,
                  .measured_error = ws_product_of(job)->latest.errors.largest,
                  .rows = ws_allocate(size->m + size->n, sizeof(line), error),
                  .doubtful = ws_allocate(size->n, sizeof(size_t), error),
                  .true_values = ws_allocate(size->n, sizeof(exact_sum), error)};
    bool ok = self.rows && self.doubtful && self.true_values &&
              ws_array_convert(&files[0].array, f64, &self.a, NULL, error) &&
              ws_array_convert(&files[1].array, f64, &self.b, NULL, error);
    if (ok) {
        self.columns = self.rows + size->m;
        measure_operand(&self.a, size->a, size->k, true, self.rows);
        measure_operand(&self.b, size->b, size->n, false, self.columns);
        measure_product(&self);
    }
    for (size_t row = 0; ok && row < size->m && !ws_cancelled(); row++)
        ok = audit_row(&self, row, error);
    if (ok && self.replaced > 0)
        ws_label_add_item(&job->note, "; ",
                          "--output has the host's values for %s of the elements, in which "
                          "FP32's rounding %s",
                          ws_format_count(self.replaced).text,
                          is_exact
                              ? "changes a whole number (above 2^24, they are the nearest floats)"
                              : "error is over 1%");
    ws_array_free(&self.a);
    ws_array_free(&self.b);
    free(self.rows);
    free(self.doubtful);
    free(self.true_values);
    return ok;
}

bool ws_matmul_output(ws_job *job, ws_array *result, ws_error *error) {
    const ws_files *files = &job->problem->task.files;
    ws_array c = job->result;
    if (files->count > 0 && !(files->inputs[0].array.is_matrix && files->inputs[1].array.is_matrix))
        c = (ws_array){c.element, .rows = ws_array_count(&c), .columns = 1, .data = c.data};
    if (!ws_array_convert(&c, c.element, result, NULL, error))
        return false;
    if (files->count == 0 || audit_product(job, result, error))
        return true;
    ws_array_free(result);
    return false;
}
