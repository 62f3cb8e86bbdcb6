// What the host works out from a trace: what its requests cost, its races and its other findings.
#ifndef WS_SCOPE_JUDGE_H
#define WS_SCOPE_JUDGE_H

#include "scope/trace.h"

// No access is larger than 128 bytes, and one that is not aligned reaches into a further word.
enum { WS_MOST_UNITS = WS_WIDEST_WARP * (WS_MOST_VALUE_WORDS + 1) };

// Lists the sectors, or in local memory the words, that an instruction touches, each once and in
// rising order. Gives their number.
size_t ws_instruction_units(const ws_traced_pass *pass, const ws_instruction *instruction,
                            uint32_t units[WS_MOST_UNITS]);

// What an access would cost if its lanes' bytes lay side by side.
uint64_t ws_least_cost(const ws_traced_pass *pass, const ws_instruction *instruction);

// Gives the instructions of one group their costs, and adds them to the trace's lines and totals.
bool ws_add_costs(ws_trace *trace, ws_traced_pass *group, ws_error *error);

// "4 sectors" on average, or at worst a "32-way conflict". It is empty for a barrier.
ws_label ws_line_cost_label(const ws_line_cost *line);
ws_label ws_cost_label(ws_space space, double cost);

static inline double ws_line_waste(const ws_line_cost *line) {
    return line->array ? (double)line->cost / (double)line->least_cost : 0;
}

static inline double ws_line_idle_share(const ws_line_cost *line, uint32_t warp) {
    return 1 - (double)line->accesses / ((double)line->requests * warp);
}

// span.c: the longest chain of accesses in one pass. It starts zeroed.
typedef struct ws_chains {
    uint64_t longest;
    uint64_t longest_group, lanes; // the span of one group by itself, and the lanes of them all
    uint64_t fewest_serial_steps;  // of the groups that do any work
    uint64_t most_serial_steps, most_shared_steps; // of any group
    bool has_work;
    uint32_t stretch; // counts the stretches between barriers, through all the groups
    struct ws_atomic_word *words[WS_MEMORIES];
} ws_chains;

bool ws_add_chains(ws_chains *chains, ws_trace *trace, const ws_traced_pass *group,
                   ws_error *error);
bool ws_add_loads(ws_trace_totals *totals, const ws_traced_pass *group, ws_error *error);
bool ws_add_serial_steps(ws_chains *chains, const ws_traced_pass *group, ws_error *error);
uint64_t ws_serial_steps(const ws_chains *chains); // once all the groups are added
void ws_chains_free(ws_chains *chains);

// races.c: the accesses that nothing orders.

typedef enum ws_hazard_kind {
    WS_HAZARD_RACE,
    WS_HAZARD_ORDER,    // two atomics whose order may matter
    WS_HAZARD_UNWRITTEN // a read of what nobody wrote; it has no `other`
} ws_hazard_kind;

// Of an `other` in an earlier group, the place is that of `access`, and `barriers` is at most 1.
typedef struct ws_hazard {
    ws_hazard_kind kind;
    ws_access access, other;
} ws_hazard;

// Remembers who touched what in one pass. Its memory grows with the arrays, and not with the work.
typedef struct ws_detector ws_detector;

ws_detector *ws_detector_create(const ws_traced_pass *pass, ws_error *error);
void ws_detector_destroy(ws_detector *detector); // takes NULL, too

// Takes the next group, and gives its hazards at places that have had none before. They are valid
// until the next call, and end with one whose access has no size. NULL means failure.
const ws_hazard *ws_find_hazards(ws_detector *detector, const ws_traced_pass *group,
                                 ws_error *error);

// findings.c: the sentences.

// What the groups of one pass have shown so far. Set the first two fields; the rest starts zeroed.
typedef struct ws_judge {
    ws_trace *trace; // whose last pass this is
    // Gets what is a mistake only if it can change the result, which takes further runs to tell.
    ws_findings *suspects;
    ws_findings found;
    ws_detector *detector;
    ws_label doubt; // a way of ordering accesses that cannot be judged, with its place
} ws_judge;

// `has_ended` is false if the group's work-items were stopped wherever they were.
bool ws_judge_group(ws_judge *judge, const ws_traced_pass *group, bool has_ended, ws_error *error);
void ws_judge_endless(ws_judge *judge, const ws_access *where);

// Moves the findings to the trace. It fails with WS_ERROR_UNSUPPORTED if there are none, and the
// pass orders its accesses in a way that cannot be judged.
bool ws_judge_conclude(ws_judge *judge, ws_error *error);

void ws_findings_add(ws_findings *list, const ws_trace *trace, const ws_finding *finding);

// Adds the finding to the list, or to the trace's `silenced` if a comment on one of its lines says
// so.
void ws_report_finding(ws_trace *trace, ws_findings *list, const ws_finding *finding);

#endif
