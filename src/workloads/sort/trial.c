#include "workloads/sort/trial.h"

#include "base/number.h"
#include "base/random.h"
#include "gpu/gl/buffer.h"
#include "library/plans.h"

#include <stdlib.h>
#include <string.h>

GLuint ws_readable_buffer(const ws_gl *gl, size_t size, const void *data) {
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    gl->BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)size, data, GL_STREAM_READ);
    return buffer;
}

bool ws_read_by_mapping(const ws_gl *gl, GLuint buffer, size_t size, void *data, ws_error *error) {
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    const void *mapped =
        gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (!mapped)
        return WS_FAIL(error, WS_ERROR_DEVICE, "the buffer cannot be mapped");
    memcpy(data, mapped, size);
    gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    return ws_gl_check(gl, "calling the library", error);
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

static int compare_offsets(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static ws_sort_params lay_out(const ws_sort_trial *trial, GLuint buffer, size_t *total) {
    const size_t bound = trial->count + trial->spare, size = ws_key_size(trial->type);
    const size_t keys = trial->offset, values = keys + bound * size + 12;
    const size_t offsets = values + 4 * bound + 4, count = offsets + 4 * (trial->segments + 1);
    *total = count + 12;
    return (ws_sort_params){
        .keys = {buffer, keys},
        .type = trial->type,
        .count = bound,
        .values = {trial->pairs ? buffer : 0, values},
        .descending = trial->descending,
        .segment_offsets = {trial->segments ? buffer : 0, offsets},
        .segment_count = trial->segments,
        .begin_bit = trial->begin_bit,
        .end_bit = trial->end_bit,
        .device_count = {trial->spare ? buffer : 0, count},
        .method = trial->method,
        .stride = trial->stride,
    };
}

static ws_host_keys keys_in(char *bytes, const ws_sort_params *params, size_t begin, size_t end) {
    uint32_t *values = (uint32_t *)(bytes + params->values.offset) + begin;
    return (ws_host_keys){bytes + params->keys.offset + begin * ws_key_size(params->type),
                          params->values.buffer ? values : NULL, end - begin};
}

static void fill(char *bytes, size_t total, const ws_sort_trial *trial,
                 const ws_sort_params *params) {
    const size_t size = ws_key_size(trial->type);
    uint64_t random = trial->seed;
    for (size_t i = 0; i < total; i += 4)
        *(uint32_t *)(bytes + i) = (uint32_t)ws_random_next(&random);
    for (size_t i = 0; i < params->count; i++)
        memcpy(bytes + params->keys.offset + i * size, &(uint64_t){awkward_key(size, &random)},
               size);
    uint32_t *offsets = (uint32_t *)(bytes + params->segment_offsets.offset);
    for (size_t i = 0; i <= trial->segments; i++)
        offsets[i] =
            i % 5 == 4 ? offsets[i - 1] : ws_random_below(&random, (uint32_t)trial->count + 1);
    qsort(offsets, trial->segments + 1, sizeof *offsets, compare_offsets);
    *(uint32_t *)(bytes + params->device_count.offset) = (uint32_t)trial->count;
}

// Sorts by the chosen bits of each key's rank, by way of an unsigned sort of those bits.
static bool sort_by_bits(const ws_sort_trial *trial, ws_sort_order order, ws_host_keys *keys,
                         ws_error *error) {
    ws_host_keys digits = {0}, before = {0};
    bool ok = ws_host_keys_create(&digits, WS_KEY_U64, keys->count, true, error) &&
              ws_host_keys_create(&before, trial->type, keys->count, trial->pairs, error);
    if (ok)
        ws_host_keys_copy(&before, keys, trial->type);
    for (size_t i = 0; ok && i < keys->count; i++) {
        const uint64_t rank =
            ws_key_rank(trial->type, trial->descending, ws_number_at(trial->type, keys->keys, i));
        ((uint64_t *)digits.keys)[i] =
            rank << (64 - trial->end_bit) >> (64 - trial->end_bit + trial->begin_bit);
        digits.values[i] = (uint32_t)i;
    }
    order.type = WS_KEY_U64;
    order.descending = false;
    ok = ok && ws_reference_sort(&order, &digits, error);
    const size_t size = ws_key_size(trial->type);
    for (size_t i = 0; ok && i < keys->count; i++) {
        memcpy((char *)keys->keys + i * size, (char *)before.keys + digits.values[i] * size, size);
        if (keys->values)
            keys->values[i] = before.values[digits.values[i]];
    }
    ws_host_keys_destroy(&digits);
    ws_host_keys_destroy(&before);
    return ok;
}

// The buffer's bytes on the host, before the call and after it.
typedef struct images {
    char *before, *after;
    size_t size;
} images;

static bool judge(const ws_sort_trial *trial, const ws_sort_params *params, images bytes,
                  ws_verdict *verdict, ws_error *error) {
    const uint32_t whole[] = {0, (uint32_t)trial->count};
    const uint32_t *offsets =
        trial->segments ? (uint32_t *)(bytes.before + params->segment_offsets.offset) : whole;
    const ws_sort_order order = {trial->type, trial->descending, offsets,
                                 WS_MAX(trial->segments, 1)};
    ws_host_keys wanted = keys_in(bytes.before, params, 0, offsets[order.segment_count]);
    ws_host_keys found = keys_in(bytes.after, params, 0, offsets[order.segment_count]);
    if (!(trial->end_bit ? sort_by_bits(trial, order, &wanted, error)
                         : ws_reference_sort(&order, &wanted, error)))
        return false;
    const bool stable = trial->method != WS_SORT_BITONIC && trial->method != WS_SORT_BITONIC_FUSED;
    if (!ws_reference_compare(&order, &wanted, &found, stable, verdict, error))
        return false;
    wanted = keys_in(bytes.before, params, offsets[0], offsets[order.segment_count]);
    found = keys_in(bytes.after, params, offsets[0], offsets[order.segment_count]);
    ws_host_keys_copy(&found, &wanted, trial->type); // what is left to compare is all around them
    if (verdict->correct && memcmp(bytes.before, bytes.after, bytes.size) != 0)
        ws_verdict_overrule(verdict, "something outside the range changed");
    return true;
}

// Spreads the keys out in a buffer of their own, and has their order written over the values. That
// must be what a sort makes of values that are positions, so `before` is given those.
static bool run_argsort(ws_sorter *sorter, const ws_sort_trial *trial, const ws_sort_params *params,
                        images bytes, ws_label *fault, ws_error *error) {
    enum { START = 24 };
    const size_t size = ws_key_size(trial->type), stride = size * trial->key_spacing;
    const size_t length = START + ws_array_bytes(params->count, size, stride);
    char *spread = ws_allocate(2, length, error);
    if (!spread)
        return false;
    const char *keys = bytes.before + params->keys.offset;
    for (size_t i = 0; i < params->count; i++)
        memcpy(spread + START + i * stride, keys + i * size, size);
    GLuint source = ws_readable_buffer(&sorter->gl, length, spread);
    const ws_argsort_params wanted = {
        {source, START},    params->type,    params->count,           params->values,
        params->descending, stride,          params->segment_offsets, params->segment_count,
        params->begin_bit,  params->end_bit, params->device_count};
    const bool ok =
        ws_argsort(sorter, &wanted, error) &&
        ws_read_by_mapping(&sorter->gl, source, length, spread + length, error) &&
        ws_read_by_mapping(&sorter->gl, params->keys.buffer, bytes.size, bytes.after, error);
    if (ok && memcmp(spread, spread + length, length) != 0)
        *fault = ws_format("the keys, which are only to be read, changed");
    for (uint32_t i = 0; ok && i < trial->count; i++) {
        ((uint32_t *)(bytes.before + params->values.offset))[i] = i;
        const uint32_t position = ((uint32_t *)(bytes.after + params->values.offset))[i];
        if (position < trial->count)
            memcpy(bytes.after + params->keys.offset + i * size, keys + position * size, size);
        else
            *fault = ws_format("order[%u] is %u, which is no key's position", i, position);
    }
    free(spread);
    ws_gl_buffer_destroy(&sorter->gl, &source);
    return ok;
}

bool ws_sort_trial_run(ws_sorter *sorter, const ws_sort_trial *trial, ws_verdict *verdict,
                       ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    images bytes = {0};
    ws_sort_params params = lay_out(trial, 1, &bytes.size);
    const size_t room = ws_divide_up(bytes.size, 8) * 8;
    bytes.before = ws_allocate(2, room, error);
    if (!bytes.before)
        return false;
    bytes.after = bytes.before + room;
    fill(bytes.before, bytes.size, trial, &params);
    GLuint buffer = ws_readable_buffer(gl, bytes.size, bytes.before);
    params = lay_out(trial, buffer, &bytes.size);
    ws_label fault = {""};
    bool ok = trial->key_spacing
                  ? run_argsort(sorter, trial, &params, bytes, &fault, error)
                  : ws_sort(sorter, &params, error) &&
                        ws_read_by_mapping(gl, buffer, bytes.size, bytes.after, error);
    ok = ok && judge(trial, &params, bytes, verdict, error);
    if (ok)
        ws_verdict_overrule(verdict, fault.text);
    free(bytes.before);
    ws_gl_buffer_destroy(gl, &buffer);
    return ok;
}
