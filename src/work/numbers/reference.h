// Judges a reduction or a scan on the host. No GL here.
//
// Whole numbers, minima and maxima must be exact. A float sum is set against one with twice a
// double's digits. Each addition may round by a unit roundoff of its result, and all the results at
// one depth of the tree together are no larger than the sum of the magnitudes.
#ifndef WS_WORK_NUMBERS_REFERENCE_H
#define WS_WORK_NUMBERS_REFERENCE_H

#include "library/plan_numbers.h"
#include "work/types.h"
#include "work/verdict.h"

// Adds two numbers, or takes the least or the greatest, as a GPU does.
uint64_t ws_number_combine(const ws_numbers_params *params, uint64_t a, uint64_t b);

// Whether they are equal, given that a device may flush tiny floats to zero.
bool ws_numbers_agree(ws_key_type type, uint64_t a, uint64_t b);

typedef struct ws_numbers_errors {
    double largest; // absolute
    // The first result that a device may rightly give, but in which a value is lost to
    // rounding or flushed to zero. Empty if there is none.
    ws_label loss;
} ws_numbers_errors;

// `result` has one number, or if `is_running` one for each. `depth` is the most additions that a
// float went through, or 0 if the sums must be exact.
ws_verdict ws_numbers_judge(const ws_numbers_params *params, bool is_running, const void *input,
                            const void *result, uint32_t depth, ws_numbers_errors *errors);

#endif
