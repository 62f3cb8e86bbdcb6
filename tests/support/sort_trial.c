#include "support/sort_trial.h"

#include "base/number.h"
#include "base/random.h"
#include "gpu/gl/transfer.h"

#include <string.h>

ws_sorter *make_sorter(ws_machine *machine, ws_sort_path path) {
    ws_error error;
    const ws_context *context = ws_machine_gl(machine, &error);
    MUST(context);
    ws_sorter *sorter =
        ws_sorter_create(&(ws_sorter_params){context->get_proc_address, path}, &error);
    MUST(sorter);
    return sorter;
}

ws_sorter *make_nearest_sorter(ws_machine *machine, ws_sort_path path) {
    const ws_gl_info *info = &ws_machine_gl(machine, NULL)->info;
    const bool is_lacking = path == WS_PATH_SUBGROUP && info->is_es && !info->subgroup_size;
    return make_sorter(machine, is_lacking ? WS_PATH_CORE : path);
}

void read_buffer(const ws_gl *gl, GLuint buffer, size_t size, void *data) {
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    const void *mapped =
        gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    REQUIRE(mapped, "the buffer cannot be mapped");
    memcpy(data, mapped, size);
    gl->UnmapBuffer(GL_COPY_READ_BUFFER);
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

static ws_sort_params lay_out(const sort_trial *trial, GLuint buffer, size_t *total) {
    const size_t bound = trial->count + trial->spare, size = ws_key_size(trial->type);
    const size_t keys = 8 * (1 + trial->seed % 37), values = keys + bound * size + 12;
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

static void fill(char *bytes, size_t total, const sort_trial *trial, const ws_sort_params *params) {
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
static void sort_by_bits(const sort_trial *trial, ws_sort_order order, ws_host_keys *keys) {
    ws_error error;
    ws_host_keys digits, before;
    MUST(ws_host_keys_create(&digits, WS_KEY_U64, keys->count, true, &error) &&
         ws_host_keys_create(&before, trial->type, keys->count, trial->pairs, &error));
    ws_host_keys_copy(&before, keys, trial->type);
    for (size_t i = 0; i < keys->count; i++) {
        const uint64_t rank =
            ws_key_rank(trial->type, trial->descending, ws_key_bits(trial->type, keys->keys, i));
        ((uint64_t *)digits.keys)[i] =
            rank << (64 - trial->end_bit) >> (64 - trial->end_bit + trial->begin_bit);
        digits.values[i] = (uint32_t)i;
    }
    order.type = WS_KEY_U64;
    order.descending = false;
    MUST(ws_reference_sort(&order, &digits, &error));
    const size_t size = ws_key_size(trial->type);
    for (size_t i = 0; i < keys->count; i++) {
        memcpy((char *)keys->keys + i * size, (char *)before.keys + digits.values[i] * size, size);
        if (keys->values)
            keys->values[i] = before.values[digits.values[i]];
    }
    ws_host_keys_destroy(&digits);
    ws_host_keys_destroy(&before);
}

static ws_verdict judge(const sort_trial *trial, const ws_sort_params *params, char *expected,
                        char *actual) {
    const uint32_t whole[] = {0, (uint32_t)trial->count};
    const uint32_t *offsets =
        trial->segments ? (uint32_t *)(expected + params->segment_offsets.offset) : whole;
    const ws_sort_order order = {trial->type, trial->descending, offsets,
                                 WS_MAX(trial->segments, 1)};
    ws_host_keys wanted = keys_in(expected, params, 0, offsets[order.segment_count]);
    ws_host_keys found = keys_in(actual, params, 0, offsets[order.segment_count]);
    ws_error error;
    ws_verdict verdict;
    if (trial->end_bit)
        sort_by_bits(trial, order, &wanted);
    else
        MUST(ws_reference_sort(&order, &wanted, &error));
    const bool stable = trial->method != WS_SORT_BITONIC && trial->method != WS_SORT_BITONIC_FUSED;
    MUST(ws_reference_compare(&order, &wanted, &found, stable, &verdict, &error));
    wanted = keys_in(expected, params, offsets[0], offsets[order.segment_count]);
    found = keys_in(actual, params, offsets[0], offsets[order.segment_count]);
    ws_host_keys_copy(&found, &wanted, trial->type); // what is left to compare is all around them
    return verdict;
}

GLuint readable_buffer(const ws_gl *gl, size_t size, const void *data) {
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer);
    gl->BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)size, data, GL_STREAM_READ);
    return buffer;
}

// Spreads the keys out in a buffer of their own, and has their order written over the values. That
// must be what a sort makes of values that are positions, so `before` is given those.
static void run_argsort(ws_sorter *sorter, const sort_trial *trial, const ws_sort_params *params,
                        size_t total, char *before, char *after) {
    const size_t size = ws_key_size(trial->type), stride = size * trial->key_spacing;
    const size_t bytes = 24 + ws_array_bytes(params->count, size, stride);
    ws_error error;
    char *spread = ws_allocate(2, bytes, &error);
    MUST(spread);
    const char *keys = before + params->keys.offset;
    for (size_t i = 0; i < params->count; i++)
        memcpy(spread + 24 + i * stride, keys + i * size, size);
    GLuint source = readable_buffer(&sorter->gl, bytes, spread);
    const ws_argsort_params wanted = {
        {source, 24},       params->type,    params->count,           params->values,
        params->descending, stride,          params->segment_offsets, params->segment_count,
        params->begin_bit,  params->end_bit, params->device_count};
    MUST(ws_argsort(sorter, &wanted, &error));
    read_buffer(&sorter->gl, source, bytes, spread + bytes);
    assert_memory_equal(spread, spread + bytes, bytes);
    read_buffer(&sorter->gl, params->keys.buffer, total, after);
    for (uint32_t i = 0; i < trial->count; i++) {
        ((uint32_t *)(before + params->values.offset))[i] = i;
        const uint32_t position = ((uint32_t *)(after + params->values.offset))[i];
        assert_in_range(position, 0, trial->count - 1);
        memcpy(after + params->keys.offset + i * size, keys + position * size, size);
    }
    free(spread);
    ws_gl_buffer_destroy(&sorter->gl, &source);
}

void run_trial(ws_sorter *sorter, sort_trial trial) {
    const ws_gl *gl = &sorter->gl;
    ws_error error;
    size_t total = 0;
    lay_out(&trial, 0, &total);
    char *expected = ws_allocate(total, 1, &error), *actual = ws_allocate(total, 1, &error);
    MUST(expected && actual);
    GLuint buffer = readable_buffer(gl, total, NULL);
    const ws_sort_params params = lay_out(&trial, buffer, &total);
    fill(expected, total, &trial, &params);
    ws_gl_buffer_write(gl, buffer, 0, total, expected);
    if (trial.key_spacing) {
        run_argsort(sorter, &trial, &params, total, expected, actual);
    } else {
        MUST(ws_sort(sorter, &params, &error));
        read_buffer(gl, buffer, total, actual);
    }
    MUST(ws_gl_check(gl, "sorting", &error));

    ws_verdict verdict = judge(&trial, &params, expected, actual);
    if (verdict.correct && memcmp(expected, actual, total) != 0)
        verdict = (ws_verdict){.message = {"something outside the range changed"}};
    free(expected);
    free(actual);
    ws_gl_buffer_destroy(gl, &buffer);
    REQUIRE(verdict.correct,
            ws_format("method %d path %d %s count %zu+%zu pairs %d descending %d segments %zu bits "
                      "%u-%u seed %u: %s",
                      (int)trial.method, (int)sorter->device.path, ws_key_type_names[trial.type],
                      trial.count, trial.spare, trial.pairs, trial.descending, trial.segments,
                      trial.begin_bit, trial.end_bit, (unsigned)trial.seed, verdict.message.text)
                .text);
}

ws_plan plan_sort(const ws_sort_device *device, ws_sort_params params) {
    ws_plan plan = {0};
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, &plan, device, &params);
    ws_plan_sort(&planner);
    assert_false(plan.failed);
    return plan;
}
