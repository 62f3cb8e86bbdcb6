// The library's selection, reduction and scan. The numbers are small and whole, so that even a sum
// of floats is exact.
#include "workloads/sort/trial.h"

#include "base/random.h"
#include "gpu/gl/buffer.h"

#include <stdlib.h>
#include <string.h>

// Positions in the buffer, in words.
typedef struct layout {
    size_t input, output, count, result, size;
} layout;

static layout lay_out(const ws_number_trial *trial) {
    const size_t bound = trial->count + trial->spare, input = trial->offset / 4;
    const size_t output = input + bound + 3, count = output + bound + 2;
    return (layout){input, output, count, count + 2, count + 4};
}

static int32_t number_at(const ws_number_trial *trial, size_t index) {
    uint64_t random = trial->seed << 32 ^ index;
    return (int32_t)ws_random_below(&random, 9) - (trial->type == WS_KEY_U32 ? 0 : 4);
}

static uint32_t word_of(const ws_number_trial *trial, int32_t number) {
    uint32_t word = (uint32_t)number;
    if (trial->type == WS_KEY_F32)
        memcpy(&word, &(float){(float)number}, sizeof word);
    return word;
}

static void fill(const ws_number_trial *trial, layout at, uint32_t *words) {
    uint64_t random = trial->seed;
    for (size_t i = 0; i < at.size; i++)
        words[i] = (uint32_t)ws_random_next(&random);
    for (size_t i = 0; i < trial->count; i++)
        words[at.input + i] = word_of(trial, number_at(trial, i));
    words[at.count] = (uint32_t)trial->count;
}

// A selection keeps the numbers that are not 0.
static void call_on_host(const ws_number_trial *trial, layout at, uint32_t *words) {
    int32_t sum = 0, least = INT32_MAX, most = INT32_MIN;
    uint32_t kept = 0;
    for (size_t i = 0; i < trial->count; i++) {
        const int32_t number = number_at(trial, i);
        if (trial->call == WS_CALL_SCAN)
            words[at.output + i] = word_of(trial, trial->exclusive ? sum : sum + number);
        if (trial->call == WS_CALL_SELECT && number != 0)
            words[at.output + kept++] = word_of(trial, number);
        sum += number;
        least = number < least ? number : least;
        most = number > most ? number : most;
    }
    const int32_t results[] = {[WS_OP_SUM] = sum, [WS_OP_MIN] = least, [WS_OP_MAX] = most};
    if (trial->call != WS_CALL_SCAN)
        words[at.result] =
            trial->call == WS_CALL_SELECT ? kept : word_of(trial, results[trial->operation]);
}

static bool call_library(ws_sorter *sorter, const ws_number_trial *trial, layout at, GLuint buffer,
                         ws_error *error) {
    const size_t bound = trial->count + trial->spare;
    const ws_buffer_ref input = {buffer, 4 * at.input}, output = {buffer, 4 * at.output},
                        result = {buffer, 4 * at.result},
                        count = {trial->spare ? buffer : 0, 4 * at.count};
    switch (trial->call) {
    case WS_CALL_SELECT:
        return ws_select(sorter,
                         &(ws_select_params){input, .count = bound, .flags = input,
                                             .output = output, .selected_count = result,
                                             .device_count = count},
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
    for (size_t i = 0; i < at.size; i++) {
        if (expected[i] == found[i])
            continue;
        const ws_label place = i == at.result ? ws_format("the result")
                               : i >= at.output && i < at.count
                                   ? ws_format("output[%zu]", i - at.output)
                                   : ws_format("word %zu, outside the output,", i);
        return (ws_verdict){.message = ws_format("%s is 0x%08x, expected 0x%08x", place.text,
                                                 found[i], expected[i])};
    }
    return (ws_verdict){true, .message = {"the whole buffer matches the host's"}};
}

bool ws_number_trial_run(ws_sorter *sorter, const ws_number_trial *trial, ws_verdict *verdict,
                         ws_error *error) {
    const layout at = lay_out(trial);
    uint32_t *expected = ws_allocate(2 * at.size, sizeof *expected, error);
    if (!expected)
        return false;
    fill(trial, at, expected);
    GLuint buffer = ws_readable_buffer(&sorter->gl, 4 * at.size, expected);
    const bool ok = call_library(sorter, trial, at, buffer, error) &&
                    ws_read_by_mapping(&sorter->gl, buffer, 4 * at.size, expected + at.size, error);
    call_on_host(trial, at, expected);
    if (ok)
        *verdict = judge(at, expected, expected + at.size);
    free(expected);
    ws_gl_buffer_destroy(&sorter->gl, &buffer);
    return ok;
}
