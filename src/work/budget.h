// What a task allows a right answer to cost.
#ifndef WS_WORK_BUDGET_H
#define WS_WORK_BUDGET_H

#include "scope/trace.h"
#include "work/size.h"

// A trace's totals, as its report and a budget name them. The list ends with NULL.
extern const char *const ws_total_names[];
enum {
    WS_TOTAL_BARRIERS = 6,
    WS_TOTAL_SECTORS,
    WS_TOTAL_CONFLICT,
    WS_TOTAL_SPAN,
    WS_TOTAL_IDLE,
    WS_TOTAL_IMBALANCE,
    WS_TOTAL_SERIAL,
    WS_TOTAL_WORK,
    WS_TOTAL_WRITES_EACH,
    WS_TOTAL_LONE_READS,
    WS_TOTAL_COUNT
};

// With `in_elements`, accesses are counted as a budget counts them.
uint64_t ws_total(const ws_trace_totals *totals, size_t index, bool in_elements);

typedef struct ws_allowance {
    bool is_set;
    double most;
    char array[WS_NAME_SIZE]; // the only one whose accesses count, or empty
    char advice[160];
} ws_allowance;

// It starts zeroed, with no limits.
typedef struct ws_budget {
    ws_allowance limits[WS_TOTAL_COUNT];
    bool is_loosened; // so its figures are not those of the task's lines
} ws_budget;

// The measures that serial code cannot keep small. A task with budgets has limits for them even
// where its lines do not, which follow from its solution's.
typedef struct ws_seriality {
    uint64_t span, idle_lanes, imbalance, serial_steps, work, writes_each, lone_reads;
    uint64_t atomics;   // of a trace; no limit follows from these
    double span_growth; // the solution's longest span at any size, over that at its first
    // The solution's worst at the other sizes that fill groups, which a limit there must allow.
    uint64_t idle_elsewhere, imbalance_elsewhere, serial_elsewhere, lone_elsewhere;
} ws_seriality;

// Whether most lanes have work at `size`, so that idle lanes and imbalance are limited there too.
bool ws_fills_groups(ws_size size, ws_size written_for);

// A budget is written for one size, where it is exact. This loosens it for another `size`, so that
// it still stops a kernel that turns plain or serial there. `here` has its formulas at that size.
void ws_budget_loosen(ws_budget *budget, ws_size written_for, const ws_budget *here, ws_size size,
                      const ws_seriality *implied, const ws_trace *trace);

// Describes the first limit that the plan's trace passes, and gives the line to blame. Otherwise it
// gives empty text.
ws_label ws_budget_excess(const ws_budget *budget, const ws_plan *plan, const ws_trace *trace,
                          uint32_t *line);

#endif
