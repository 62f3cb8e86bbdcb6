// Judges a reduction or a scan on the host. No GL here.
//
// Whole numbers, minima and maxima must be exact. A float sum is set against double precision. Each
// addition may round by a unit roundoff of its result, and all the results at one depth of the tree
// together are no larger than the sum of the magnitudes.
#ifndef WS_WORK_NUMBERS_REFERENCE_H
#define WS_WORK_NUMBERS_REFERENCE_H

#include "library/plan_numbers.h"
#include "work/verdict.h"

// A number travels as its bits.
double ws_number_value(ws_key_type type, uint32_t bits);
uint32_t ws_float_bits(float value);
ws_label ws_number_label(ws_key_type type, uint32_t bits);
uint32_t ws_number_combine(const ws_numbers_params *params, uint32_t a,
                           uint32_t b); // as a GPU does

// Whether FP32 holds every sum of any of these floats exactly.
bool ws_floats_sum_exactly(const float *values, size_t count);

// `result` has one number, or if `is_running` one for each. `depth` is the most additions that a
// float went through, or 0 if the sums must be exact. `largest_error` gets the absolute error.
ws_verdict ws_numbers_judge(const ws_numbers_params *params, bool is_running, const uint32_t *input,
                            const uint32_t *result, uint32_t depth, double *largest_error);

#endif
