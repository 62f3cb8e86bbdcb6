// Checksums cover every element at a fraction of the product's cost. Each row is cut into groups
// of columns, and a group's elements are summed with random weights. Rounding errors mostly
// cancel in that sum, while one element beyond its bound does not. A group that looks off is
// recomputed and judged element by element, so a checksum alone never fails a result.
#include "matmul/reference.h"

#include "base/number.h"
#include "base/random.h"
#include "base/simd.h"

#include <math.h>
#include <stdlib.h>

enum { CHECKSUM_GROUP = 64, SAMPLED_ROWS = 16, NAMED_MISMATCHES = 3 };

static bool all_small_integers(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= 2048) || values[i] != (float)(int)values[i])
            return false;
    return true;
}

// Powers of two, so that integer sums stay exact, scaled so that small columns weigh as much.
static void choose_weights(ws_matmul_reference *reference) {
    const ws_operands *operands = &reference->operands;
    uint64_t state = 0;
    for (size_t i = 0; i < operands->k; i++)
        for (size_t j = 0; j < operands->n; j++)
            reference->weights[j] += fabsf(operands->b[i * operands->n + j]);
    for (size_t j = 0; j < operands->n; j++) {
        const double norm = reference->weights[j];
        const double weight = 1 + ws_random_below(&state, 256) / 256.0;
        const double sign = ws_random_below(&state, 2) ? 1 : -1;
        reference->weights[j] =
            reference->group == 1 ? 1 : ldexp(sign * weight, norm > 0 ? -ilogb(norm) : 0);
    }
}

// Adds one row of A times a k x width matrix, and times its magnitudes, to the two outputs.
WS_ALSO_WIDE static void multiply_rows(const ws_operands *operands, size_t width,
                                       const double *restrict values,
                                       const double *restrict magnitudes, double *restrict sums,
                                       double *restrict sum_magnitudes) {
    enum { DEPTH = 32 }; // rows of the right operand that stay in the cache
    for (size_t start = 0; start < operands->k; start += DEPTH) {
        for (size_t row = 0; row < operands->m; row++) {
            for (size_t i = start; i < WS_MIN(start + DEPTH, operands->k); i++) {
                const double a = operands->a[row * operands->k + i];
                for (size_t j = 0; j < width; j++) {
                    sums[row * width + j] += a * values[i * width + j];
                    sum_magnitudes[row * width + j] += fabs(a) * magnitudes[i * width + j];
                }
            }
        }
    }
}

bool ws_matmul_reference_create(ws_matmul_reference *reference, ws_operands operands,
                                bool by_checksums, ws_error *error) {
    const size_t group = by_checksums ? CHECKSUM_GROUP : 1;
    const size_t width = (size_t)ws_divide_up(operands.n, group);
    *reference = (ws_matmul_reference){
        .operands = operands,
        .integers = all_small_integers(operands.a, operands.m * operands.k) &&
                    all_small_integers(operands.b, operands.k * operands.n),
        .group = group,
        .group_count = width,
        .weights = ws_allocate(operands.n, sizeof(double), error),
        .sums = ws_allocate(operands.m * width, sizeof(double), error),
        .magnitudes = ws_allocate(operands.m * width, sizeof(double), error),
    };
    double *folded = ws_allocate(2 * operands.k * width, sizeof(double), error);
    const bool ok = folded && reference->weights && reference->sums && reference->magnitudes;
    if (ok) {
        double *folded_magnitudes = folded + operands.k * width;
        choose_weights(reference);
        for (size_t i = 0; i < operands.k; i++) {
            for (size_t j = 0; j < operands.n; j++) {
                const double term = reference->weights[j] * operands.b[i * operands.n + j];
                folded[i * width + j / group] += term;
                folded_magnitudes[i * width + j / group] += fabs(term);
            }
        }
        multiply_rows(&operands, width, folded, folded_magnitudes, reference->sums,
                      reference->magnitudes);
    }
    free(folded);
    return ok;
}

void ws_matmul_reference_destroy(ws_matmul_reference *reference) {
    free(reference->weights);
    free(reference->sums);
    free(reference->magnitudes);
    *reference = (ws_matmul_reference){0};
}

typedef struct findings {
    size_t wrong, inexact;
    ws_label mismatches;
    ws_verdict marks;
    double largest, error_squares, value_squares;
} findings;

static double rounding_bound(const ws_matmul_reference *reference, double magnitude) {
    const double terms = (double)reference->operands.k + 16;
    return terms * (0x1p-24 * magnitude + 0x1p-126); // devices may flush tiny products to zero
}

double ws_matmul_reference_element(const ws_matmul_reference *reference, size_t row, size_t column,
                                   double *allowed) {
    const ws_operands *operands = &reference->operands;
    double sum = 0, magnitude = 0;
    for (size_t i = 0; i < operands->k; i++) {
        const double term =
            (double)operands->a[row * operands->k + i] * operands->b[i * operands->n + column];
        sum += term;
        magnitude += fabs(term);
    }
    *allowed = rounding_bound(reference, magnitude);
    return sum;
}

static void judge(const ws_matmul_reference *reference, size_t row, size_t column, float found,
                  double wanted, double magnitude, findings *seen) {
    const bool exact = reference->integers && magnitude < 0x1p24;
    const double difference = fabs(found - wanted);
    seen->inexact += difference != 0;
    seen->largest = isnan(difference) ? INFINITY : fmax(seen->largest, difference);
    seen->error_squares += difference * difference;
    seen->value_squares += wanted * wanted;
    if (difference <= (exact ? 0 : rounding_bound(reference, magnitude)))
        return;
    ws_verdict_mark(&seen->marks,
                    row / ws_divide_up(reference->operands.m, WS_VERDICT_EDGE) * WS_VERDICT_EDGE +
                        column / ws_divide_up(reference->operands.n, WS_VERDICT_EDGE));
    if (seen->wrong++ < NAMED_MISMATCHES)
        ws_label_append(&seen->mismatches, "; C[%zu][%zu] is %.9g, expected %.9g", row, column,
                        found, wanted);
}

static bool checksum_agrees(const ws_matmul_reference *reference, const float *c_row, size_t index,
                            size_t begin, size_t end) {
    double sum = 0, largest = 0, lightest = INFINITY;
    for (size_t j = begin; j < end; j++) {
        sum += reference->weights[j] * c_row[j];
        largest = fmax(largest, fabsf(c_row[j]));
        lightest = fmin(lightest, fabs(reference->weights[j]));
    }
    // Well under what one element may be off by.
    double allowed =
        rounding_bound(reference, reference->magnitudes[index]) / (double)(4 * (end - begin));
    if (reference->integers && largest < 0x1p24)
        allowed = lightest / 4;
    return fabs(sum - reference->sums[index]) <= allowed;
}

static void recompute(const ws_matmul_reference *reference, const float *c_row, size_t row,
                      size_t begin, size_t end, findings *seen) {
    const ws_operands *operands = &reference->operands;
    double sums[CHECKSUM_GROUP] = {0}, magnitudes[CHECKSUM_GROUP] = {0};
    for (size_t i = 0; i < operands->k; i++) {
        for (size_t j = begin; j < end; j++) {
            const double term =
                (double)operands->a[row * operands->k + i] * operands->b[i * operands->n + j];
            sums[j - begin] += term;
            magnitudes[j - begin] += fabs(term);
        }
    }
    for (size_t j = begin; j < end; j++)
        judge(reference, row, j, c_row[j], sums[j - begin], magnitudes[j - begin], seen);
}

static void compare_row(const ws_matmul_reference *reference, const float *c_row, size_t row,
                        findings *seen) {
    const ws_operands *operands = &reference->operands;
    const bool sampled = row % ws_divide_up(operands->m, SAMPLED_ROWS) == 0;
    for (size_t group = 0; group < reference->group_count; group++) {
        const size_t index = row * reference->group_count + group;
        const size_t begin = group * reference->group;
        const size_t end = WS_MIN(begin + reference->group, operands->n);
        if (reference->group == 1)
            judge(reference, row, begin, c_row[begin], reference->sums[index],
                  reference->magnitudes[index], seen);
        else if (sampled || !checksum_agrees(reference, c_row, index, begin, end))
            recompute(reference, c_row, row, begin, end, seen);
    }
}

ws_verdict ws_matmul_reference_compare(const ws_matmul_reference *reference, const float *c,
                                       ws_matmul_errors *errors) {
    const ws_operands *operands = &reference->operands;
    const size_t total = operands->m * operands->n;
    findings seen = {0};
    size_t rows = 0;
    // Recomputing every group of a ruined result would cost the whole product.
    while (rows < operands->m && (reference->group == 1 || seen.wrong < 4096)) {
        compare_row(reference, c + rows * operands->n, rows, &seen);
        rows++;
    }
    *errors = (ws_matmul_errors){
        .largest = seen.largest,
        .relative = seen.value_squares > 0 ? sqrt(seen.error_squares / seen.value_squares) : 0};
    ws_verdict verdict = seen.marks;
    verdict.correct = seen.wrong == 0;
    verdict.message = ws_format("%s%zu/%zu correct%s", rows < operands->m ? "at most " : "",
                                total - seen.wrong, total, seen.mismatches.text);
    if (verdict.correct && seen.inexact > 0)
        ws_label_append(&verdict.message, ", relative error %.1e", errors->relative);
    return verdict;
}
