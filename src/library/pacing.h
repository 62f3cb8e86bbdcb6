// Keeps the GPU's jobs short.
//
// A desktop resets a GPU that spends about two seconds on one job, and a job is everything queued
// since the last flush. The library cannot time the GPU without waiting for it, so it estimates.
#ifndef WS_LIBRARY_PACING_H
#define WS_LIBRARY_PACING_H

#include "library/plan.h"

// The work of one job, in nanoseconds on an H100. A GPU a hundred times slower takes 0.5 s.
enum { WS_SORT_JOB_COST = 5000000 };

// What even an empty dispatch costs.
enum { WS_SORT_DISPATCH_COST = 2000 };

// About what one of the pass's work groups adds to a large dispatch on an H100, in nanoseconds.
double ws_sort_group_cost(const ws_sort_plan *plan, const ws_sort_pass *pass);

#endif
