// Checks a matrix product against one made on the host in double precision. No OpenCL here.
//
// An element may be off by what rounding.h allows. Products of small integers must be exact. A NaN
// is always wrong.
#ifndef WS_WORKLOADS_MATMUL_REFERENCE_H
#define WS_WORKLOADS_MATMUL_REFERENCE_H

#include "work/workload.h"

typedef struct ws_operands {
    size_t m, k, n;
    const float *a, *b; // row by row
} ws_operands;

typedef struct ws_matmul_reference {
    ws_operands operands;
    bool integers;      // small enough for products to be exact
    size_t group;       // columns per checksum; 1 means that every element is kept
    size_t group_count; // per row
    double *weights;    // per column
    double *sums;       // per row and group: the weighted sum of the true elements
    double *magnitudes; // the same of sum |a||b|
} ws_matmul_reference;

// Above this many multiply-adds, checksums stand in for the whole product.
#define WS_MATMUL_FULL_CHECK_LIMIT 0x1p30

// `by_checksums` makes it 64 times cheaper. Destroy the reference even if this fails.
bool ws_matmul_reference_create(ws_matmul_reference *reference, ws_operands operands,
                                bool by_checksums, ws_error *error);
void ws_matmul_reference_destroy(ws_matmul_reference *reference);

// One true element, and by how much rounding at random may miss it.
double ws_matmul_reference_element(const ws_matmul_reference *reference, size_t row, size_t column,
                                   double *allowed);

typedef struct ws_matmul_errors {
    double largest;  // absolute
    double relative; // the norm of the errors over that of the product
    bool is_blurred; // rounding could hide a wrong result on these operands
    bool overflows;  // and nothing else is wrong, so the result cannot be judged
} ws_matmul_errors;

// With checksums, `errors` is over a sample of rows.
ws_verdict ws_matmul_reference_compare(const ws_matmul_reference *reference, const float *c,
                                       ws_matmul_errors *errors);

#endif
