// The sort of records, which only NVIDIA's GPUs take by themselves, and only for millions of keys.
#include "support/sort_trial.h"

#include "gpu/gl/objects.h"

enum { THREE_DIGITS = 1 << 27, COUNT = 5003 };

static ws_sorter *sorter_of_records(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_SUBGROUP);
    ws_sort_device *device = &sorter->device;
    if (device->records_max_count == 0) {
        device->record_tile = (ws_tile_shape){8 * device->team_size, 4, .rounds = 2};
        device->radix_pairs_tile = (ws_tile_shape){8 * device->team_size, 6, .rounds = 2};
    }
    device->records_min_count = device->buckets_min_count = 0;
    device->records_max_count = 1 << 20;
    return sorter;
}

// Only the histogram's own words can tell which sweeps ran. See records.glsl.
static void expect_digits(ws_sorter *sorter, uint32_t bits, uint32_t sweeps) {
    enum { NOT_LEAST = 4 * 512, GREATEST, USES_BYTES, WORDS };
    const ws_gl *gl = &sorter->gl;
    uint32_t words[WORDS];
    GLuint copy = ws_readable_buffer(gl, sizeof words, NULL);
    assert_true(ws_has_records(&sorter->plan));
    (gl->MemoryBarrier)(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, sorter->scratch[WS_BUFFER_WORK].buffer);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof words);
    read_buffer(gl, copy, sizeof words, words);
    ws_gl_buffer_destroy(gl, &copy);
    assert_int_equal(9 - words[USES_BYTES], bits);
    assert_int_equal((words[GREATEST] >> 18) - (~words[NOT_LEAST] >> 18) < 512 ? 3 : 4, sweeps);
}

static void try_every_range(ws_sorter *sorter, ws_call_trial trial) {
    // The keys start 0x12345 past a multiple of 2^18, so the second spread is the widest that fits.
    static const struct {
        uint32_t spread, bits, sweeps;
        bool has_stray;
    } ranges[] = {{1, 9, 3, false},
                  {THREE_DIGITS - 0x12345, 9, 3, false},
                  {THREE_DIGITS - 0x12344, 9, 4, false},
                  {1000, 9, 4, true},
                  {0, 8, 4, false}};
    for (size_t i = 0; i < WS_COUNT(ranges); i++) {
        trial.count = COUNT;
        trial.spread = ranges[i].spread;
        trial.has_stray = ranges[i].has_stray;
        run_trial(sorter, trial);
        expect_digits(sorter, ranges[i].bits, ranges[i].sweeps);
    }
    for (trial.count = trial.spare ? 0 : 2; trial.count < 600; trial.count = 4 * trial.count + 1)
        run_trial(sorter, trial);
}

static void pairs(void **state) {
    ws_sorter *sorter = sorter_of_records(state);
    try_every_range(sorter, (ws_call_trial){.type = WS_KEY_F32, .pairs = true, .spare = 3000});
    ws_sorter_destroy(sorter);
}

// llvmpipe too serves a subgroup's lanes in order, so it can run the counters that teams share.
static void an_argsort_with_ordered_atomics(void **state) {
    ws_sorter *sorter = sorter_of_records(state);
    sorter->device.orders_atomics |= sorter->info.software;
    try_every_range(sorter, (ws_call_trial){.type = WS_KEY_I32,
                                            .kind = WS_CALL_ARGSORT,
                                            .descending = true,
                                            .key_spacing = 3});
    ws_sorter_destroy(sorter);
}

static void smaller_sorts_add_nothing_to_the_prepared_memory(void **state) {
    enum { BOUND = 200000 };
    ws_sorter *sorter = sorter_of_records(state);
    const ws_argsort_params params = {{1, 0}, WS_KEY_F32, BOUND, .order = {1, 0}};
    sorter->device.records_min_count = 2 * (BOUND - 1);
    sorter->device.multiway_max_count = 0;
    sorter->device.sweep_max_count = BOUND;
    assert_true(ws_sorter_prepare(sorter, &(ws_prepare_params){.argsort = &params}, NULL));
    const size_t size = ws_sorter_scratch_size(sorter);
    assert_in_range(size - sorter->scratch[WS_BUFFER_WORK].size, 16 * BOUND, 17 * BOUND);
    run_trial(sorter, (ws_call_trial){.type = WS_KEY_F32, COUNT, WS_CALL_ARGSORT});
    assert_int_equal(ws_sorter_scratch_size(sorter), size);
    ws_sorter_destroy(sorter);
}

static const ws_context *real;

static void WS_GL_CALL refuse_records(GLenum target, GLsizeiptr size, const void *data,
                                      GLbitfield flags) {
    if (size < 16 * (GLsizeiptr)COUNT || size > 17 * (GLsizeiptr)COUNT)
        real->gl.BufferStorage(target, size, data, flags);
}

static void with_no_room_the_plain_radix_sort_runs(void **state) {
    ws_sorter *sorter = sorter_of_records(state);
    const ws_call_trial trial = {.type = WS_KEY_F32, COUNT, .pairs = true};
    const ws_sort_params params = {{1, 0}, WS_KEY_F32, COUNT, .values = {1, 0}};
    real = ws_machine_gl(*state, NULL);
    sorter->device.multiway_max_count = 0;
    sorter->device.records_min_count = COUNT - 1;
    sorter->gl.BufferStorage = refuse_records;
    run_trial(sorter, trial);
    assert_false(ws_has_records(&sorter->plan));

    assert_true(ws_sorter_trim(sorter, NULL));
    assert_true(ws_sorter_prepare(sorter, &(ws_prepare_params){.sort = &params}, NULL));
    run_trial(sorter, trial);
    assert_false(ws_has_records(&sorter->plan));

    sorter->gl.BufferStorage = real->gl.BufferStorage;
    assert_true(ws_sorter_trim(sorter, NULL));
    run_trial(sorter, trial);
    assert_true(ws_has_records(&sorter->plan));
    ws_sorter_destroy(sorter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs), cmocka_unit_test(an_argsort_with_ordered_atomics),
        cmocka_unit_test(smaller_sorts_add_nothing_to_the_prepared_memory),
        cmocka_unit_test(with_no_room_the_plain_radix_sort_runs)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
