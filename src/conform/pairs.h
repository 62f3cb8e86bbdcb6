// Chooses settings of a workload, a method and a value for each option, until every pair of choices
// has run together, with no third choice that hides their faults. Which pairs can run is learnt
// from the device, as it refuses some.
#ifndef WS_CONFORM_PAIRS_H
#define WS_CONFORM_PAIRS_H

#include "bench/request.h"

// A task without its size.
typedef struct ws_setup {
    ws_task task;
    const ws_method *method;
    bool hides_faults; // one of its choices does, and another could have been made
} ws_setup;

typedef struct ws_pairs ws_pairs;

// Methods and options that the request names are held to its values. The caller frees the result.
ws_pairs *ws_pairs_create(const ws_request *request, const ws_workload *workload, uint64_t seed,
                          ws_error *error);

// False once nothing is left to try. Each setup must be followed by a report.
bool ws_pairs_next(ws_pairs *pairs, ws_setup *setup);
void ws_pairs_report(ws_pairs *pairs, bool could_run);

double ws_pairs_share_done(const ws_pairs *pairs);

#endif
