// ws_sorter_prepare: plans a call at many counts, and keeps all that any of those plans needs.
#include "library/sorter.h"

// Each count is a sixteenth below the one before. No shader serves a narrower range than that,
// which a test checks for every count.
enum { STEP = 16 };

// A table's size does not always grow with the count, so it may be largest between two of those. It
// grows no faster than the count does, but for rounding up to whole tiles.
static size_t until_next_count(const ws_sorter *sorter, uint64_t size) {
    const uint64_t grown = size + size / (STEP - 1) / 4 * 4 + (16 << 10);
    return size == 0 ? 0 : (size_t)WS_MIN(grown, sorter->info.max_block_bytes);
}

static bool prepare_counts(ws_sorter *sorter, ws_call call, size_t most[WS_MAX_BUFFERS],
                           ws_error *error) {
    for (const size_t bound = call.count;; call.count -= WS_MAX(call.count / STEP, 1)) {
        size_t sizes[WS_MAX_BUFFERS];
        if (!ws_sorter_plan(sorter, &call, sizes, error))
            return false;
        for (size_t i = 0; i < WS_MAX_BUFFERS; i++)
            most[i] =
                WS_MAX(most[i], call.count < bound ? until_next_count(sorter, sizes[i]) : sizes[i]);
        if (call.count == 0)
            return true;
    }
}

static bool prepare_call(ws_sorter *sorter, ws_call call, size_t most[WS_MAX_BUFFERS],
                         ws_error *error) {
    if (!ws_call_check_sizes(sorter, &call, error))
        return false;
    // The radix sort takes a pass for each byte of the number of segments.
    for (;; call.segment_count >>= 8) {
        for (int misaligned = 0; misaligned < 2; misaligned++) {
            call.is_misaligned = misaligned;
            if (!prepare_counts(sorter, call, most, error))
                return false;
        }
        if (call.segment_count == 0)
            return true;
    }
}

enum { MOST_CALLS = 9 };

static bool describe_all(const ws_sorter *sorter, const ws_prepare_params *params, ws_call *calls,
                         ws_error *error) {
    if (params->sort && !ws_describe_sort(sorter, params->sort, calls++, error))
        return false;
    if (params->argsort && !ws_describe_argsort(sorter, params->argsort, calls++, error))
        return false;
    if (params->select && !ws_describe_select(params->select, calls++, error))
        return false;
    if (params->reduce && !ws_describe_reduce(sorter, params->reduce, calls++, error))
        return false;
    if (params->scan && !ws_describe_scan(sorter, params->scan, calls++, error))
        return false;
    for (ws_keys_job job = WS_JOB_FILL; params->keys && job <= WS_JOB_CHECK_SORTED;
         job++, calls++) {
        if (!ws_describe_sort(sorter, params->keys, calls, error))
            return false;
        calls->job = job;
    }
    return true;
}

static bool prepare_all(ws_sorter *sorter, const ws_call *calls, ws_error *error) {
    size_t most[WS_MAX_BUFFERS] = {0};
    for (size_t i = 0; i < MOST_CALLS && calls[i].plan; i++)
        if (!prepare_call(sorter, calls[i], most, error))
            return false;
    if (!ws_sorter_reserve(sorter, most, 0, error))
        return false;
    ws_gl_dispatcher_warm_up(&sorter->dispatcher);
    return true;
}

bool ws_sorter_prepare(ws_sorter *sorter, const ws_prepare_params *params, ws_error *error) {
    ws_call calls[MOST_CALLS] = {0};
    if (!ws_sorter_accepts(sorter, params, error) || !describe_all(sorter, params, calls, error))
        return false;
    ws_gl_state state;
    if (!ws_gl_state_save(&sorter->gl, &state, error))
        return false;
    const bool ok = prepare_all(sorter, calls, error);
    ws_gl_state_restore(&sorter->gl, &state);
    return ok;
}
