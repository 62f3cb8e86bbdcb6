// How far an FP32 sum of K products may be from the true one, in whatever order it is added.
//
// The textbook bound grows with K, so fast that at large K it admits a sum of zero. It is reached
// only if every addition rounds the same way. Where they round at random, the error grows with the
// root of K. Which of the two holds depends on the terms: equal ones, and those far smaller than
// the sum, do keep rounding the same way. So a sum gets the random bound, plus the drift that its
// own terms can cause, and never more than the textbook's.
#ifndef WS_WORKLOADS_MATMUL_ROUNDING_H
#define WS_WORKLOADS_MATMUL_ROUNDING_H

#include <stddef.h>

typedef struct ws_true_sum {
    double value;
    double magnitude; // the sum of the terms' absolute values
    size_t terms;
} ws_true_sum;

// The largest that a partial sum can be: all the terms of one sign.
double ws_largest_partial_sum(ws_true_sum sum);

double ws_worst_rounding(ws_true_sum sum);
double ws_random_rounding(ws_true_sum sum);

// What to add to the random bound for these very terms, which it sorts.
double ws_rounding_drift(ws_true_sum sum, double *terms);

#endif
