// ws_sorter_prepare: plans a call at many counts, and keeps all that any of those plans needs.
#include "library/sorter.h"

// Each count that is planned is a sixteenth below the one before. No shader serves a narrower range
// of counts than that, which test_prepare.c checks.
enum { STEP = 16 };

// An upper bound for a buffer's size at any count up to the next larger one that is planned. A
// table may be largest between two such counts, but it grows no faster than the count, apart from
// rounding up to whole tiles.
static size_t until_next_count(const ws_sorter *sorter, uint64_t size) {
    const uint64_t grown = size + size / (STEP - 1) / 4 * 4 + (16 << 10);
    return size == 0 ? 0 : (size_t)WS_MIN(grown, sorter->info.max_block_bytes);
}

static bool prepare_counts(ws_sorter *sorter, ws_sorter_call call, size_t most[WS_MAX_BUFFERS],
                           ws_error *error) {
    const size_t bound = WS_MAX(call.sort.count, call.numbers.count); // a call sets only one
    for (size_t count = bound;; count -= WS_MAX(count / STEP, 1)) {
        size_t sizes[WS_MAX_BUFFERS];
        call.sort.count = call.numbers.count = (uint32_t)count;
        if (!ws_sorter_plan(sorter, &call, sizes, error))
            return false;
        for (size_t i = 0; i < WS_MAX_BUFFERS; i++)
            most[i] =
                WS_MAX(most[i], count < bound ? until_next_count(sorter, sizes[i]) : sizes[i]);
        if (count == 0)
            return true;
    }
}

static bool prepare_call(ws_sorter *sorter, ws_sorter_call call, size_t most[WS_MAX_BUFFERS],
                         ws_error *error) {
    if (!ws_call_check_sizes(sorter, &call, error))
        return false;
    // The radix sort takes a pass for each byte of the number of segments.
    for (;; call.sort.segment_count >>= 8) {
        for (int misaligned = 0; misaligned < 2; misaligned++) {
            call.numbers.is_misaligned = misaligned;
            if (!prepare_counts(sorter, call, most, error))
                return false;
        }
        if (call.sort.segment_count == 0)
            return true;
    }
}

static bool prepare_calls(ws_sorter *sorter, const ws_sorter_call *calls, const ws_sorter_call *end,
                          ws_error *error) {
    size_t most[WS_MAX_BUFFERS] = {0};
    for (const ws_sorter_call *call = calls; call < end; call++)
        if (!prepare_call(sorter, *call, most, error))
            return false;
    return ws_sorter_reserve(sorter, most, 0, error);
}

enum { MOST_CALLS = 9 };

static bool prepare_all(ws_sorter *sorter, const ws_prepare_params *params, ws_error *error) {
    ws_sorter_call calls[MOST_CALLS], *end = calls;
    if ((params->sort && !ws_describe_sort(sorter, params->sort, end++, error)) ||
        (params->argsort && !ws_describe_argsort(sorter, params->argsort, end++, error)) ||
        (params->select && !ws_describe_select(sorter, params->select, end++, error)) ||
        (params->reduce && !ws_describe_reduce(sorter, params->reduce, end++, error)) ||
        (params->scan && !ws_describe_scan(sorter, params->scan, end++, error)))
        return false;
    for (ws_call_kind kind = WS_CALL_FILL; params->keys && kind <= WS_CALL_CHECK_SORTED; kind++) {
        if (!ws_describe_sort(sorter, params->keys, end, error))
            return false;
        end++->kind = kind;
    }
    if (!prepare_calls(sorter, calls, end, NULL)) {
        const bool was_short = sorter->is_short_of_memory;
        sorter->is_short_of_memory = true;
        if (!prepare_calls(sorter, calls, end, error)) {
            sorter->is_short_of_memory = was_short;
            return false;
        }
    }
    ws_gl_dispatcher_warm_up(&sorter->dispatcher);
    return true;
}

bool ws_sorter_prepare(ws_sorter *sorter, const ws_prepare_params *params, ws_error *error) {
    ws_gl_state state;
    if (!ws_sorter_accepts(sorter, params, error) || !ws_gl_state_save(&sorter->gl, &state, error))
        return false;
    const bool ok = prepare_all(sorter, params, error);
    ws_gl_state_restore(&sorter->gl, &state);
    return ok;
}
