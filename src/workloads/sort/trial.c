#include "workloads/sort/trial.h"

#include "base/random.h"
#include "gpu/gl/objects.h"
#include "library/device.h"

// Where the arrays lie in the buffer, in bytes. A sort's values are at `output`.
typedef struct trial_layout {
    size_t width, key_stride; // the size of an input element, and the distance to the next
    size_t input, output, result, count, offsets, size;
} trial_layout;

static trial_layout lay_out(const ws_call_trial *trial) {
    const size_t width = ws_key_size(trial->type), bound = trial->count + trial->spare;
    trial_layout at = {width, width * WS_MAX(trial->key_spacing, 1), .input = trial->offset};
    at.output = at.input + bound * at.key_stride + 3 * width;
    at.result = at.output + (bound + 2) * width;
    at.count = at.result + 12;
    at.offsets = at.count + 4;
    at.size = (size_t)ws_round_up(at.offsets + 4 * (trial->segments + 3), 8);
    return at;
}

// Many keys are zeros of either sign, infinities, NaNs, extremes, or repeats.
static uint64_t awkward_key(size_t size, uint64_t *random) {
    const uint64_t sign = UINT64_C(1) << (8 * size - 1), bits = ws_random_next(random);
    const uint64_t infinity = size == 8 ? UINT64_C(0x7ff) << 52 : 0x7f800000;
    const uint64_t special[] = {0,        infinity, infinity + 1 + bits % 3,
                                sign - 1, bits % 4, bits % 4 << (4 * size)};
    const uint32_t kind = ws_random_below(random, 16);
    return kind < WS_COUNT(special) ? special[kind] | (bits & sign) : bits;
}

// Keys with a spread straddle a power of two, so that even their top digits differ. The third and
// the fourth are its two ends.
static uint64_t key_at(const ws_call_trial *trial, size_t index, uint64_t *random) {
    const uint32_t least = 0x3ff12345;
    if (trial->spread == 0)
        return awkward_key(ws_key_size(trial->type), random);
    if (index == 1 && trial->has_stray)
        return 7;
    if (index == 2 || index == 3)
        return least + (index - 2) * (trial->spread - 1);
    return least + ws_random_below(random, trial->spread);
}

static int compare_offsets(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// An input of a selection, a reduction or a scan, in two's complement. Integers span their whole
// range, and their sums wrap. Floats are whole, and so small that a sum is exact in any order.
static uint64_t number_at(const ws_call_trial *trial, size_t index) {
    uint64_t random = trial->seed << 32 ^ index;
    const uint64_t bits = ws_random_next(&random);
    if (!ws_key_is_float(trial->type))
        return bits;
    const bool is_summed = trial->kind != WS_CALL_REDUCE || trial->operation == WS_OP_SUM;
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

static void fill(const ws_call_trial *trial, trial_layout at, char *bytes) {
    uint64_t random = trial->seed;
    for (size_t i = 0; i < at.size / 4; i++)
        store(bytes, WS_KEY_U32, i, ws_random_next(&random));
    const bool sorts = trial->kind <= WS_CALL_ARGSORT;
    for (size_t i = 0; i < trial->count + (sorts ? trial->spare : 0); i++) {
        const uint64_t bits =
            sorts ? key_at(trial, i, &random) : bits_of(trial->type, number_at(trial, i));
        ws_number_put(trial->type, bytes + at.input + i * at.key_stride, 0, bits);
    }
    uint32_t *offsets = (uint32_t *)(bytes + at.offsets);
    for (size_t i = 0; i <= trial->segments; i++)
        offsets[i] =
            i % 5 == 4 ? offsets[i - 1] : ws_random_below(&random, (uint32_t)trial->count + 1);
    qsort(offsets, trial->segments + 1, sizeof *offsets, compare_offsets);
    store(bytes + at.count, WS_KEY_U32, 0, trial->count);
}

// A selection keeps the numbers that have this bit in their last word. It is a float's sign.
static const uint32_t flag = UINT32_C(1) << 31;

static bool call_library(ws_sorter *sorter, const ws_call_trial *trial, trial_layout at,
                         GLuint buffer, ws_error *error) {
    const ws_key_type type = trial->type;
    const size_t bound = trial->count + trial->spare;
    const ws_buffer_ref input = {buffer, at.input}, output = {buffer, at.output};
    const ws_buffer_ref result = {buffer, at.result}, count = {trial->spare ? buffer : 0, at.count};
    const ws_buffer_ref offsets = {trial->segments ? buffer : 0, at.offsets};
    const ws_buffer_ref values = {trial->pairs ? buffer : 0, at.output};
    const ws_buffer_ref flags = {buffer, at.input + at.width - 4};
    switch (trial->kind) {
    case WS_CALL_SORT:
        return ws_sort(sorter,
                       &(ws_sort_params){input, type, bound, values, trial->descending, offsets,
                                         trial->segments, trial->begin_bit, trial->end_bit, count,
                                         trial->method, trial->stride},
                       error);
    case WS_CALL_ARGSORT:
        return ws_argsort(sorter,
                          &(ws_argsort_params){input, type, bound, output, trial->descending,
                                               at.key_stride, offsets, trial->segments,
                                               trial->begin_bit, trial->end_bit, count},
                          error);
    case WS_CALL_SELECT:
        return ws_select(sorter,
                         &(ws_select_params){input, at.width, bound, flags, at.width, flag, output,
                                             result, count},
                         error);
    case WS_CALL_REDUCE:
        return ws_reduce(sorter,
                         &(ws_reduce_params){input, type, bound, result, trial->operation, count},
                         error);
    default:
        return ws_scan(
            sorter, &(ws_scan_params){input, type, bound, output, trial->exclusive, count}, error);
    }
}

// Does a selection, a reduction or a scan in the host's copy of the buffer.
static void combine_on_host(const ws_call_trial *trial, trial_layout at, char *bytes) {
    const ws_key_type type = trial->type;
    const bool is_max = trial->operation == WS_OP_MAX;
    uint64_t sum = 0, best = number_at(trial, 0), kept = 0;
    for (size_t i = 0; i < trial->count; i++) {
        const uint64_t number = number_at(trial, i), bits = bits_of(type, number);
        if (trial->kind == WS_CALL_SCAN)
            store(bytes + at.output, type, i, trial->exclusive ? sum : sum + number);
        if (trial->kind == WS_CALL_SELECT && bits >> (8 * at.width - 32) & flag)
            store(bytes + at.output, type, kept++, number);
        sum += number;
        if (ws_key_rank(type, is_max, bits) < ws_key_rank(type, is_max, bits_of(type, best)))
            best = number;
    }
    if (trial->kind == WS_CALL_SELECT)
        store(bytes + at.result, WS_KEY_U32, 0, kept);
    if (trial->kind == WS_CALL_REDUCE)
        store(bytes + at.result, type, 0, trial->operation == WS_OP_SUM ? sum : best);
}

// Writes the order of the keys into the host's copy of the buffer.
static bool argsort_on_host(const ws_sort_order *order, size_t count, trial_layout at, char *bytes,
                            ws_error *error) {
    ws_array keys = {ws_number_element(order->type),
                     false,
                     count,
                     1,
                     ws_allocate(count, at.width, error),
                     .positions = (uint32_t *)(bytes + at.output)};
    for (uint32_t i = 0; keys.data && i < count; i++) {
        memcpy((char *)keys.data + i * at.width, bytes + at.input + i * at.key_stride, at.width);
        keys.positions[i] = i;
    }
    const bool ok = keys.data && ws_reference_sort(order, &keys, error);
    free(keys.data);
    return ok;
}

static ws_array keys_in(char *bytes, trial_layout at, const ws_call_trial *trial, size_t count) {
    return (ws_array){ws_number_element(trial->type), .rows = count, .columns = 1,
                      .data = bytes + at.input,
                      .positions = trial->pairs ? (uint32_t *)(bytes + at.output) : NULL};
}

// An unstable sort has more than one right result. So this judges the segments by themselves, and
// then copies them from `found` to `expected`, which leaves only the other bytes to compare.
static bool judge_sort(const ws_call_trial *trial, const ws_sort_order *order, trial_layout at,
                       char *expected, char *found, ws_verdict *verdict, ws_error *error) {
    const size_t begin = order->offsets[0], end = order->offsets[order->segment_count];
    const bool stable = trial->method != WS_SORT_BITONIC && trial->method != WS_SORT_BITONIC_FUSED;
    ws_array wanted = keys_in(expected, at, trial, end);
    ws_array sorted = keys_in(found, at, trial, end);
    if (!ws_reference_sort(order, &wanted, error) ||
        !ws_reference_compare(order, &wanted, &sorted, stable, verdict, error))
        return false;
    memcpy(expected + at.input + begin * at.width, found + at.input + begin * at.width,
           (end - begin) * at.width);
    if (trial->pairs)
        memcpy(wanted.positions + begin, sorted.positions + begin,
               (end - begin) * sizeof *sorted.positions);
    return true;
}

// Describes the first word that differs. The label is empty if there is none.
static ws_label first_difference(trial_layout at, size_t output_width, const uint32_t *expected,
                                 const uint32_t *found) {
    for (size_t byte = 0; byte < at.size; byte += 4) {
        if (expected[byte / 4] == found[byte / 4])
            continue;
        const ws_label place = byte - at.result < at.width ? ws_format("the result")
                               : byte >= at.output && byte < at.result
                                   ? ws_format("output[%zu]", (byte - at.output) / output_width)
                                   : ws_format("word %zu, outside the output,", byte / 4);
        return ws_format("%s has 0x%08x, expected 0x%08x", place.text, found[byte / 4],
                         expected[byte / 4]);
    }
    return (ws_label){""};
}

// `expected` comes in as the buffer before the call, and the host does the same call on it.
static bool judge(const ws_call_trial *trial, trial_layout at, char *expected, char *found,
                  ws_verdict *verdict, ws_error *error) {
    const uint32_t whole[] = {0, (uint32_t)trial->count};
    const uint64_t below_end = trial->end_bit ? UINT64_MAX >> (64 - trial->end_bit) : UINT64_MAX;
    const ws_sort_order order = {trial->type, trial->descending,
                                 trial->segments ? (uint32_t *)(expected + at.offsets) : whole,
                                 WS_MAX(trial->segments, 1),
                                 .ignored_bits = ~(below_end & UINT64_MAX << trial->begin_bit)};
    *verdict = (ws_verdict){true, .message = {"the whole buffer matches the host's"}};
    bool ok = true;
    if (trial->kind == WS_CALL_SORT)
        ok = judge_sort(trial, &order, at, expected, found, verdict, error);
    else if (trial->kind == WS_CALL_ARGSORT)
        ok = argsort_on_host(&order, trial->count, at, expected, error);
    else
        combine_on_host(trial, at, expected);
    const size_t output_width = trial->kind <= WS_CALL_ARGSORT ? 4 : at.width;
    const ws_label difference =
        first_difference(at, output_width, (uint32_t *)expected, (uint32_t *)found);
    if (verdict->correct && difference.text[0])
        *verdict = (ws_verdict){.message = difference};
    return ok;
}

bool ws_call_trial_run(ws_sorter *sorter, const ws_call_trial *trial, ws_verdict *verdict,
                       ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    const trial_layout at = lay_out(trial);
    char *before = ws_allocate(2, at.size, error);
    if (!before)
        return false;
    char *after = before + at.size;
    fill(trial, at, before);
    GLuint buffer = ws_readable_buffer(gl, at.size, before);
    const bool ok = call_library(sorter, trial, at, buffer, error) &&
                    (ws_read_by_mapping(gl, buffer, at.size, after) ||
                     WS_FAIL(error, WS_ERROR_DEVICE, "the buffer cannot be mapped")) &&
                    ws_gl_check(gl, "calling the library", error) &&
                    judge(trial, at, before, after, verdict, error);
    free(before);
    ws_gl_buffer_destroy(gl, &buffer);
    return ok;
}
