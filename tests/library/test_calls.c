// The promises of <warpscope/sort.h>.
#include "support/sort_trial.h"

#include "gpu/gl/transfer.h"
#include "library/device.h"
#include "support/es.h"

#include <string.h>

enum { COUNT = 5000 };

typedef struct fixture {
    ws_sorter *sorter;
    const ws_gl *gl;
    ws_sort_params params;
    ws_buffer_ref result;
} fixture;

static fixture begin(void **state) {
    fixture made = {.sorter = make_sorter(*state, WS_PATH_AUTO)};
    made.gl = &((ws_machine *)*state)->context->gl;
    const GLuint buffer = ws_readable_buffer(made.gl, 8 * COUNT + 8, NULL);
    made.params = (ws_sort_params){.keys = {buffer, 0}, .count = COUNT};
    made.result = (ws_buffer_ref){buffer, (size_t)8 * COUNT};
    return made;
}

static void end(fixture *made) {
    assert_int_equal(made->gl->GetError(), GL_NO_ERROR);
    ws_gl_buffer_destroy(made->gl, &made->params.keys.buffer);
    ws_sorter_destroy(made->sorter);
}

static ws_check_result check(const fixture *made, const void *key) {
    ws_error error;
    static ws_check_result contents[COUNT + 1];
    MUST(key ? ws_keys_check_equal(made->sorter, &made->params, key, made->result, &error)
             : ws_keys_check_sorted(made->sorter, &made->params, made->result, &error));
    read_buffer(made->gl, made->result.buffer, sizeof contents, contents);
    return contents[COUNT];
}

static void checks_find_the_first_bad_key(void **state) {
    fixture made = begin(state);
    const uint64_t key = UINT64_C(7) << 32 | 9, smaller = key - 1;
    made.params.type = WS_KEY_U64;
    assert_true(ws_keys_fill(made.sorter, &made.params, &key, NULL));
    assert_int_equal(check(&made, &key).failures, 0);
    assert_int_equal(check(&made, NULL).first_failure, UINT32_MAX);
    ws_gl_buffer_write(made.gl, made.params.keys.buffer, sizeof key * 4999, sizeof key, &smaller);
    ws_gl_buffer_write(made.gl, made.params.keys.buffer, sizeof key * 256, sizeof key, &smaller);
    assert_int_equal(check(&made, &key).failures, 2);
    assert_int_equal(check(&made, &key).first_failure, 256);
    assert_int_equal(check(&made, NULL).first_failure, 256);
    made.params.descending = true;
    assert_int_equal(check(&made, NULL).first_failure, 257);
    end(&made);
}

static void patterns_have_their_shape(void **state) {
    // How many keys are smaller than the one before, at least and at most.
    static const uint32_t descents[][2] = {{2400, 2600}, {0, 0},      {4999, 4999}, {100, 220},
                                           {2050, 2330}, {0, 0},      {7, 7},       {2499, 2499},
                                           {2400, 2600}, {2400, 2600}};
    fixture made = begin(state);
    for (ws_key_type type = WS_KEY_I32; type <= WS_KEY_F64; type++) {
        made.params.type = type;
        for (ws_pattern pattern = WS_PATTERN_RANDOM; pattern <= WS_PATTERN_DEPTHS; pattern++) {
            assert_true(ws_keys_generate(made.sorter, &made.params, pattern, 1, NULL));
            assert_in_range(check(&made, NULL).failures, descents[pattern][0],
                            descents[pattern][1]);
        }
    }
    end(&made);
}

// The same on the host and on every device, and in every release.
static void generated_keys_are_pinned(void **state) {
    fixture made = begin(state);
    static uint64_t keys[COUNT], on_host[COUNT];
    const uint64_t seed = UINT64_C(0x123456789);
    uint64_t hash = 0, hash_of_depths = 0;
    for (ws_key_type type = WS_KEY_I32; type <= WS_KEY_F64; type++) {
        made.params.type = type;
        for (ws_pattern pattern = WS_PATTERN_RANDOM; pattern <= WS_PATTERN_DEPTHS; pattern++) {
            assert_true(ws_keys_generate(made.sorter, &made.params, pattern, seed, NULL));
            read_buffer(made.gl, made.params.keys.buffer, COUNT * ws_key_size(type), keys);
            ws_host_keys_generate(
                &(ws_array){ws_number_element(type), false, COUNT, 1, .data = on_host}, pattern,
                seed);
            assert_memory_equal(on_host, keys, COUNT * ws_key_size(type));
            uint64_t *own = pattern == WS_PATTERN_DEPTHS ? &hash_of_depths : &hash;
            for (size_t i = 0; i < COUNT; i++)
                *own = (*own ^ ws_number_at(type, keys, i)) * UINT64_C(0x100000001b3);
        }
    }
    assert_int_equal(hash, UINT64_C(0x77e74c56f9990636));
    assert_int_equal(hash_of_depths, UINT64_C(0xe8134034645ad126));
    end(&made);
}

// A call through any of these now crashes the test.
static void warm_calls_neither_allocate_nor_wait(void **state) {
    fixture made = begin(state);
    assert_true(ws_keys_generate(made.sorter, &made.params, WS_PATTERN_RANDOM, 0, NULL));
    assert_true(ws_sort(made.sorter, &made.params, NULL));
    assert_true(ws_keys_generate(made.sorter, &made.params, WS_PATTERN_RANDOM, 1, NULL));
    ws_gl *gl = &made.sorter->gl;
    gl->GenBuffers = NULL;
    gl->CreateProgram = NULL;
    gl->GetBufferSubData = NULL;
    gl->MapBufferRange = NULL;
    gl->Finish = NULL;
    assert_true(ws_sort(made.sorter, &made.params, NULL));
    *gl = *made.gl;
    assert_int_equal(check(&made, NULL).failures, 0);
    end(&made);
}

static void scratch_is_little_more_than_the_data(void **state) {
    enum { LARGE = 1 << 22, FIXED_BYTES = 8 << 10 };
    fixture made = begin(state);
    GLuint buffer = ws_gl_buffer_create(made.gl, 4 * (size_t)LARGE, "keys", NULL);
    assert_true(ws_sort(made.sorter, &(ws_sort_params){.keys = {buffer, 0}, .count = LARGE}, NULL));
    assert_in_range(ws_sorter_scratch_size(made.sorter), 4 * LARGE, 5 * LARGE + FIXED_BYTES);
    ws_gl_buffer_destroy(made.gl, &buffer);

    // What GPUs with other subgroups would plan, with segments and without.
    ws_gl_info info = made.sorter->info;
    info.software = false;
    info.vendor = info.renderer = ws_format("Any");
    for (uint32_t i = 0; i < 20; i++) {
        ws_sort_device device;
        info.subgroup_size = 4u << i % 5;
        assert_true(
            ws_sort_device_choose(&info, i / 5 % 2 ? WS_PATH_CORE : WS_PATH_AUTO, &device, NULL));
        ws_plan plan =
            plan_sort(&device, (ws_sort_params){.count = LARGE, .segment_offsets = {i / 10, 0}});
        assert_int_equal(plan.buffers[WS_BUFFER_LABELS].size, 0);
        assert_in_range(plan.buffers[WS_BUFFER_WORK].size, 4, LARGE);
        ws_plan_free(&plan);
    }
    end(&made);
}

static void bad_calls_say_what_is_wrong(void **state) {
    fixture made = begin(state);
    const GLuint keys = made.params.keys.buffer;
    const size_t too_many = ws_sorter_max_count(made.sorter, WS_KEY_I32) + 1;
    const struct {
        ws_sort_params params;
        const char *words;
    } cases[] = {
        {{.count = 1}, "keys.buffer is 0"},
        {{.keys = {9999, 0}}, "not a buffer"},
        {{.keys = {keys, 4}, .type = WS_KEY_F64}, "multiple of 8"},
        {{.keys = {keys, 12}, .count = (size_t)2 * COUNT}, "do not fit"},
        {{.keys = {keys, 0}, .count = 3, .values = {keys, 8}}, "keys and values overlap"},
        {{.keys = {keys, 0}, .end_bit = 33}, "32-bit key"},
        {{.keys = {keys, 0}, .segment_count = 2}, "needs segment_offsets"},
        {{.keys = {keys, 0}, .method = (ws_sort_method)99}, "ws_sort_method"},
        {{.keys = {keys, 0}, .count = too_many}, "largest size that fits"},
    };
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        ws_error error = {0};
        assert_false(ws_sort(made.sorter, &cases[i].params, NULL));
        assert_false(ws_sort(made.sorter, &cases[i].params, &error));
        assert_contains(error.message, cases[i].words);
        assert_int_equal(error.status,
                         cases[i].params.count == too_many ? WS_ERROR_LIMIT : WS_ERROR_ARGUMENT);
    }
    assert_null(ws_sorter_create(&(ws_sorter_params){0}, NULL));
    assert_true(ws_sort(made.sorter, &(ws_sort_params){0}, NULL));
    end(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(checks_find_the_first_bad_key),
                                       cmocka_unit_test(patterns_have_their_shape),
                                       cmocka_unit_test(generated_keys_are_pinned),
                                       cmocka_unit_test(warm_calls_neither_allocate_nor_wait),
                                       cmocka_unit_test(scratch_is_little_more_than_the_data),
                                       cmocka_unit_test(bad_calls_say_what_is_wrong)};
    const struct CMUnitTest on_es[] = {cmocka_unit_test(checks_find_the_first_bad_key),
                                       cmocka_unit_test(generated_keys_are_pinned)};
    const int failures = cmocka_run_group_tests(tests, open_machine, close_machine);
    return failures + RUN_ON_ES(on_es, open_least_es_machine);
}
