// The sorter's inside, for the program that runs a plan one pass at a time.
#ifndef WS_LIBRARY_SORTER_H
#define WS_LIBRARY_SORTER_H

#include "library/mark.h"
#include "library/programs.h"

typedef enum ws_scratch_kind {
    WS_SCRATCH_KEYS,
    WS_SCRATCH_VALUES,
    WS_SCRATCH_LABELS, // one for each ws_sort_side
    WS_SCRATCH_WORK = WS_SCRATCH_LABELS + 2,
    WS_SCRATCH_COUNT
} ws_scratch_kind;

const char *ws_scratch_name(ws_scratch_kind kind); // as people read it

typedef struct ws_scratch {
    GLuint buffer;
    size_t size;
    size_t margin; // bytes that the buffer has on each side of those `size`
} ws_scratch;

struct ws_sorter {
    ws_gl gl;
    ws_gl_info info;
    ws_context_mark mark;
    ws_sort_device device;
    bool probe_failed; // so the core path stands in for the subgroup path
    ws_sources sources;
    ws_sort_program *programs;
    ws_scratch scratch[WS_SCRATCH_COUNT];

    // Bytes on each side of the keys and of the values to bind with them. Some drivers drop a
    // write outside the bound range, which would hide it from the program's guard zones.
    size_t key_margin, value_margin;

    // In the unit of pacing.h: what one job may cost, and what was queued since the last flush.
    double job_cost, queued_cost;

    // The call being made.
    ws_sort_params params;
    uint64_t operand;     // a seed, or a key to fill or compare with
    ws_buffer_ref result; // of a check
    ws_sort_plan plan;
    const ws_sort_program *pass_programs[WS_SORT_MAX_PASSES];
};

// Fails with WS_ERROR_LIMIT if the driver cannot bind `count` keys.
bool ws_sorter_check_count(const ws_sorter *sorter, ws_key_type type, uint64_t count,
                           ws_error *error);

// Checks `params` and starts an empty plan. A check's `result` is NULL for all other calls.
bool ws_sorter_begin(ws_sorter *sorter, const ws_sort_params *params, const ws_buffer_ref *result,
                     ws_error *error);

// The bytes of one kind of scratch memory that the plan needs.
size_t ws_sorter_scratch_needed(const ws_sorter *sorter, ws_scratch_kind kind);

// Compiles and allocates what the plan needs.
bool ws_sorter_provide(ws_sorter *sorter, ws_error *error);

// Begins, plans and provides for a sort. Unlike ws_sort, it does not restore GL state.
bool ws_sorter_prepare(ws_sorter *sorter, const ws_sort_params *params, ws_error *error);

// Queues passes [begin, end) of the plan, and flushes often enough to keep each job short.
void ws_sorter_run(ws_sorter *sorter, size_t begin, size_t end);

#endif
