// The library's selection, reduction and scan. Integers span their whole range, and wrap. Floats
// are whole, and in a sum so small that it is exact in any order.
#include "workloads/sort/trial.h"

#include "base/random.h"
#include "gpu/gl/buffer.h"

#include <stdlib.h>
#include <string.h>

// Positions in the buffer, in bytes.
typedef struct layout {
    size_t width, input, output, count, result, size;
} layout;

static layout lay_out(const ws_number_trial *trial) {
    const size_t width = ws_key_size(trial->type), bound = trial->count + trial->spare;
    const size_t output = trial->offset + (bound + 3) * width, count = output + (bound + 2) * width;
    return (layout){width, trial->offset, output, count, count + 8, count + 24};
}

// In two's complement. A double gets more digits than a float has.
static uint64_t number_at(const ws_number_trial *trial, size_t index) {
    uint64_t random = trial->seed << 32 ^ index;
    const uint64_t bits = ws_random_next(&random);
    if (!ws_key_is_float(trial->type))
        return bits;
    const bool is_summed = trial->call != WS_CALL_REDUCE || trial->operation == WS_OP_SUM;
    const uint64_t most = trial->type == WS_KEY_F64 ? 1 << 26 : is_summed ? 4 : 1 << 24;
    return bits % (2 * most + 1) - most;
}

static uint64_t bits_of(ws_key_type type, uint64_t number) {
    if (ws_key_is_float(type))
        return ws_number_from(type, (double)(int64_t)number);
    return ws_key_size(type) == 8 ? number : (uint32_t)number;
}

static void store(char *bytes, ws_key_type type, size_t index, uint64_t number) {
    ws_number_put(type, bytes, index, bits_of(type, number));
}

static void fill(const ws_number_trial *trial, layout at, char *bytes) {
    uint64_t random = trial->seed;
    for (size_t i = 0; i < at.size / 4; i++)
        store(bytes, WS_KEY_U32, i, ws_random_next(&random));
    for (size_t i = 0; i < trial->count; i++)
        store(bytes + at.input, trial->type, i, number_at(trial, i));
    store(bytes + at.count, WS_KEY_U32, 0, trial->count);
}

// A selection keeps the numbers that have this bit in their last word. It is a float's sign.
static const uint32_t flag = UINT32_C(1) << 31;

static void call_on_host(const ws_number_trial *trial, layout at, char *bytes) {
    const ws_key_type type = trial->type;
    const bool is_max = trial->operation == WS_OP_MAX;
    uint64_t sum = 0, best = number_at(trial, 0), kept = 0;
    for (size_t i = 0; i < trial->count; i++) {
        const uint64_t number = number_at(trial, i), bits = bits_of(type, number);
        if (trial->call == WS_CALL_SCAN)
            store(bytes + at.output, type, i, trial->exclusive ? sum : sum + number);
        if (trial->call == WS_CALL_SELECT && bits >> (8 * at.width - 32) & flag)
            store(bytes + at.output, type, kept++, number);
        sum += number;
        if (ws_key_rank(type, is_max, bits) < ws_key_rank(type, is_max, bits_of(type, best)))
            best = number;
    }
    if (trial->call == WS_CALL_SELECT)
        store(bytes + at.result, WS_KEY_U32, 0, kept);
    if (trial->call == WS_CALL_REDUCE)
        store(bytes + at.result, type, 0, trial->operation == WS_OP_SUM ? sum : best);
}

static bool call_library(ws_sorter *sorter, const ws_number_trial *trial, layout at, GLuint buffer,
                         ws_error *error) {
    const size_t bound = trial->count + trial->spare;
    const ws_buffer_ref input = {buffer, at.input}, output = {buffer, at.output},
                        result = {buffer, at.result}, count = {trial->spare ? buffer : 0, at.count};
    switch (trial->call) {
    case WS_CALL_SELECT:
        return ws_select(
            sorter,
            &(ws_select_params){input, at.width, bound, .flags = {buffer, at.input + at.width - 4},
                                .flag_stride = at.width, .flag_mask = flag, .output = output,
                                .selected_count = result, .device_count = count},
            error);
    case WS_CALL_REDUCE:
        return ws_reduce(
            sorter, &(ws_reduce_params){input, trial->type, bound, result, trial->operation, count},
            error);
    default:
        return ws_scan(
            sorter, &(ws_scan_params){input, trial->type, bound, output, trial->exclusive, count},
            error);
    }
}

static ws_verdict judge(layout at, const uint32_t *expected, const uint32_t *found) {
    for (size_t byte = 0; byte < at.size; byte += 4) {
        if (expected[byte / 4] == found[byte / 4])
            continue;
        const ws_label place = byte - at.result < at.width ? ws_format("the result")
                               : byte >= at.output && byte < at.count
                                   ? ws_format("output[%zu]", (byte - at.output) / at.width)
                                   : ws_format("word %zu, outside the output,", byte / 4);
        return (ws_verdict){.message = ws_format("%s has 0x%08x, expected 0x%08x", place.text,
                                                 found[byte / 4], expected[byte / 4])};
    }
    return (ws_verdict){true, .message = {"the whole buffer matches the host's"}};
}

bool ws_number_trial_run(ws_sorter *sorter, const ws_number_trial *trial, ws_verdict *verdict,
                         ws_error *error) {
    const layout at = lay_out(trial);
    uint32_t *expected = ws_allocate(2, at.size, error);
    if (!expected)
        return false;
    uint32_t *found = expected + at.size / 4;
    fill(trial, at, (char *)expected);
    GLuint buffer = ws_readable_buffer(&sorter->gl, at.size, expected);
    const bool ok = call_library(sorter, trial, at, buffer, error) &&
                    ws_read_by_mapping(&sorter->gl, buffer, at.size, found, error);
    call_on_host(trial, at, (char *)expected);
    if (ok)
        *verdict = judge(at, expected, found);
    free(expected);
    ws_gl_buffer_destroy(&sorter->gl, &buffer);
    return ok;
}
