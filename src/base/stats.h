// Summaries of timings that one outlier cannot move.
#ifndef WS_BASE_STATS_H
#define WS_BASE_STATS_H

#include <stddef.h>

typedef struct ws_summary {
    double median;
    double spread; // the interquartile range as a share of the median
} ws_summary;

// Sorts `samples`, of which there must be at least one.
ws_summary ws_summarise(double *samples, size_t count);

void ws_sort_doubles(double *values, size_t count);

#endif
