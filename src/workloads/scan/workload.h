// Scan: the running sums of an array.
#ifndef WS_WORKLOADS_SCAN_WORKLOAD_H
#define WS_WORKLOADS_SCAN_WORKLOAD_H

#include "work/numbers/numbers.h"

enum { WS_SCAN_EXCLUSIVE = WS_NUMBERS_OWN, WS_SCAN_SPARSE }; // its options
enum { WS_SCAN_HILLIS_STEELE, WS_SCAN_BLELLOCH, WS_SCAN_THREE_PASS };

// What a step does. The first four are the phases of blelloch.comp.
typedef enum ws_scan_kind {
    WS_SCAN_COPY,
    WS_SCAN_UP,
    WS_SCAN_DOWN,
    WS_SCAN_INCLUDE,
    WS_SCAN_DOUBLING,
    WS_SCAN_CLEAR,
    WS_SCAN_TOTALS, // of the stretches
    WS_SCAN_RUNNING_TOTALS,
    WS_SCAN_FINISH
} ws_scan_kind;

// The numbers that a step leaves.
typedef struct ws_scan_row {
    ws_scan_kind kind;
    const char *buffer;
    size_t count;   // 0 if it leaves none
    size_t stretch; // the elements that each stands for
    size_t stride;
} ws_scan_row;

bool ws_scan_plan(ws_job *job, ws_error *error);

// After that many steps; with none, the input.
ws_scan_row ws_scan_row_after(const ws_job *job, size_t steps);
// It must be the latest row, since a later step may overwrite it.
bool ws_scan_read_row(ws_job *job, const ws_scan_row *row, size_t first, size_t count,
                      uint64_t *bits, ws_error *error);

extern const ws_routine ws_scan_loop, ws_scan_cub;

#endif
