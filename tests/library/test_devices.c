// The sorter suits itself to the driver. These tests stand between the two, and play other drivers.
#include "support/sort_trial.h"

#include "library/device.h"
#include "library/sorter.h"

#include <string.h>

static const ws_context *real;

// What the driver seems to be. Zero leaves the real one's answer.
static struct {
    const char *old_text, *new_text; // an edit to every shader
    const char *only_in;             // optional: the edit is only to shaders that have this text
    bool runs_nothing;
    GLint max_group_size, shared_bytes;
} disguise;

static unsigned read_backs;

static void WS_GL_CALL shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                     const GLint *lengths) {
    assert_int_equal(count, 1);
    const char *text = texts[0];
    const bool is_edited =
        disguise.old_text && (!disguise.only_in || strstr(text, disguise.only_in));
    const char *at = is_edited ? strstr(text, disguise.old_text) : NULL;
    ws_text edited = {0};
    if (at)
        ws_text_print(&edited, "%.*s%s%s", (int)(at - text), text, disguise.new_text,
                      at + strlen(disguise.old_text));
    real->gl.ShaderSource(shader, 1, at ? (const GLchar *const *)&edited.chars : texts, lengths);
    ws_text_free(&edited);
}

static void WS_GL_CALL dispatch(GLuint x, GLuint y, GLuint z) {
    if (!disguise.runs_nothing)
        real->gl.DispatchCompute(x, y, z);
}

static void WS_GL_CALL get_integer(GLenum name, GLint *value) {
    real->gl.GetIntegerv(name, value);
    if (name == GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS && disguise.max_group_size)
        *value = disguise.max_group_size;
    if (name == GL_MAX_COMPUTE_SHARED_MEMORY_SIZE && disguise.shared_bytes)
        *value = disguise.shared_bytes;
}

// llvmpipe serves atomics in the order of their lanes too, so it can stand in for NVIDIA's driver.
static void rank_by_atomics(ws_sort_device *device) {
    device->orders_atomics = true;
    device->short_radix_tile = (ws_tile_shape){64, 3, .rounds = 1};
    device->short_radix_max_count = device->records_min_count = 1 << 20;
    device->record_tile = (ws_tile_shape){64, 4, .rounds = 2};
    device->records_max_count = 1 << 21;
}

static void *WS_GL_CALL read_back(GLenum target, GLintptr offset, GLsizeiptr size,
                                  GLbitfield access) {
    read_backs++;
    return real->gl.MapBufferRange(target, offset, size, access);
}

static ws_gl_function get_proc_address(const char *name) {
    if (strcmp(name, "glShaderSource") == 0)
        return (ws_gl_function)shader_source;
    if (strcmp(name, "glDispatchCompute") == 0)
        return (ws_gl_function)dispatch;
    if (strcmp(name, "glGetIntegerv") == 0)
        return (ws_gl_function)get_integer;
    if (strcmp(name, "glMapBufferRange") == 0)
        return (ws_gl_function)read_back;
    return real->get_proc_address(name);
}

static int drop_disguise(void **state) {
    memset(&disguise, 0, sizeof disguise);
    read_backs = 0;
    real = ws_machine_gl(*state, NULL);
    return real ? 0 : 1;
}

static ws_sorter *disguised_sorter(ws_sort_path path) {
    ws_error error;
    ws_sorter *sorter = ws_sorter_create(&(ws_sorter_params){get_proc_address, path}, &error);
    MUST(sorter);
    return sorter;
}

static void only_the_subgroup_path_costs_read_backs(void **state) {
    (void)state;
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_SOFTWARE; path++) {
        read_backs = 0;
        ws_sorter *sorter = disguised_sorter(path);
        assert_int_equal(ws_sorter_path(sorter), path);
        assert_int_equal(read_backs > 0, path == WS_PATH_SUBGROUP);
        assert_int_equal(ws_sorter_scratch_size(sorter), 0);
        ws_sorter_destroy(sorter);
    }
}

static void assert_falls_back(void) {
    ws_sorter *sorter = disguised_sorter(WS_PATH_SUBGROUP);
    assert_int_equal(ws_sorter_path(sorter), WS_PATH_CORE);
    memset(&disguise, 0, sizeof disguise);
    run_trial(sorter, (ws_call_trial){WS_SORT_RADIX, .count = 5000});
    ws_sorter_destroy(sorter);
}

static void unsound_subgroups_give_way_to_the_core_path(void **state) {
    (void)state;
    static const char *const ballots[] = {
        "(votes[0] & (WHOLE_TEAM >> TEAM_SIZE / 2u))",    // narrower than reported
        "bitfieldReverse(votes[0]) >> (32u - TEAM_SIZE)", // lanes in another order
        "this does not compile"};
    for (size_t i = 0; i < WS_COUNT(ballots); i++) {
        disguise.old_text = "(votes[start / 32u] >> (start % 32u)) & WHOLE_TEAM";
        disguise.new_text = ballots[i];
        assert_falls_back();
    }
    disguise.runs_nothing = true;
    assert_falls_back();
}

static void a_device_with_four_blocks_passes_the_probe(void **state) {
    (void)state;
    ws_sorter *sorter = disguised_sorter(WS_PATH_SUBGROUP);
    sorter->device.has_few_blocks = true;
    assert_false(
        ws_fall_back_if_unsound(&sorter->gl, &sorter->info, &sorter->device, WS_PROBE_SORTS));
    ws_sorter_destroy(sorter);
}

// Whether a sort that only a stable ranking gets right comes out right.
static bool sorts_stably(ws_sorter *sorter) {
    const ws_call_trial trials[] = {{WS_SORT_RADIX, WS_KEY_F32, 5000, .pairs = true},
                                    {WS_SORT_AUTO, WS_KEY_U32, 9000, .pairs = true, .segments = 2}};
    ws_verdict verdict = {.correct = true};
    ws_error error;
    for (size_t i = 0; verdict.correct && i < WS_COUNT(trials); i++)
        MUST(ws_call_trial_run(sorter, &trials[i], &verdict, &error));
    return verdict.correct;
}

// Each fault is in one shader or one shape alone, as a compiler's would be.
static void atomics_out_of_order_give_way_to_the_core_path(void **state) {
    (void)state;
    static const char *const places[] = {
        "#define ITEMS 3\n",         "radix_sweep.comp for long segments",   "#define PAIRS 0",
        "#define KEY_BITS 64",       "A whole radix sort by one work group", "#define SEGMENTED 1",
        "A whole digit in one pass", "radix_sweep.comp for records"};
    ws_sorter *sorter = disguised_sorter(WS_PATH_SUBGROUP);
    rank_by_atomics(&sorter->device);
    const ws_sort_device trusting = sorter->device;
    assert_false(
        ws_fall_back_if_unsound(&sorter->gl, &sorter->info, &sorter->device, WS_PROBE_SORTS));
    assert_true(sorter->device.orders_atomics);

    // Lanes that meet on a counter get the turns that they would if the highest were served first.
    disguise.old_text = "atomicAdd(pool[counter], one) >> counter_shift()";
    disguise.new_text = "((atomicAdd(pool[counter], one) >> counter_shift()) + "
                        "uint(bitCount(lanes_with(counter % DIGITS) >> team_lane()) - 1 - "
                        "bitCount(lanes_with(counter % DIGITS) & ((1u << team_lane()) - 1u))))";
    for (size_t i = 0; i < WS_COUNT(places); i++) {
        disguise.only_in = places[i];
        sorter->device = trusting;
        if (i == 0)
            assert_false(sorts_stably(sorter));
        REQUIRE(
            ws_fall_back_if_unsound(&sorter->gl, &sorter->info, &sorter->device, WS_PROBE_SORTS),
            places[i]);
        assert_int_equal(ws_sorter_path(sorter), WS_PATH_CORE);
        assert_true(sorts_stably(sorter));
    }
    ws_sorter_destroy(sorter);
}

// Small tiles and little shared memory give a work group many turns at a count that is quick to
// sort.
static void merging_in_stretches_is_stable_for_any_number_of_turns(void **state) {
    (void)state;
    static const struct {
        uint32_t shared_bytes, turns;
        ws_call_trial trial;
    } cases[] = {
        {32 << 10, 1, {.type = WS_KEY_F32, .count = 65536, .pairs = true}},
        {500, 6, {.type = WS_KEY_I32, .count = 70001, .spare = 999}},
        {1200, 7, {.type = WS_KEY_F64, .count = 80000, .pairs = true, .segments = 7}},
        {800, 12, {.count = 200000, .pairs = true, .descending = true, .end_bit = 3}},
    };
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        ws_sorter *sorter = disguised_sorter(WS_PATH_CORE);
        sorter->device.stretch_tile = (ws_tile_shape){32, 3, .rounds = 1};
        sorter->device.shared_bytes = cases[i].shared_bytes;
        ws_call_trial trial = cases[i].trial;
        trial.method = WS_SORT_MERGE_PATH;
        trial.seed = i;
        run_trial(sorter, trial);
        assert_int_equal(sorter->plan.passes[1].role, WS_SHADER_STRETCH_MERGE);
        assert_int_equal(ws_pass_arg(&sorter->plan.passes[1], "turns").value, cases[i].turns);
        ws_sorter_destroy(sorter);
    }
}

static ws_sort_device device_of(const char *vendor, const char *renderer, const char *version) {
    ws_gl_info info = real->info;
    info.vendor = ws_format("%s", vendor);
    info.renderer = ws_format("%s", renderer);
    info.version = ws_format("%s", version);
    info.software = false;
    info.subgroup_size = 32;
    ws_sort_device device;
    assert_true(ws_sort_device_choose(&info, WS_PATH_AUTO, &device, NULL));
    return device;
}

static void only_nvidias_own_driver_ranks_by_atomics(void **state) {
    (void)state;
    const ws_sort_device devices[] = {
        device_of("NVIDIA Corporation", "NVIDIA H100", "4.6.0 NVIDIA 580.95"),
        device_of("Mesa", "zink (NVIDIA RTX 4070 (NVK AD104))", "4.6 Mesa 25.1"),
        device_of("NVIDIA", "zink (NVIDIA_PROPRIETARY)", "4.6 Mesa 25.1"),
        device_of("AMD", "AMD Radeon RX 6800", "4.6 Mesa 25.1")};
    for (size_t i = 0; i < WS_COUNT(devices); i++)
        assert_int_equal(devices[i].orders_atomics, i == 0);
}

static void intel_gets_tiles_that_stay_in_registers(void **state) {
    (void)state;
    const ws_sort_device devices[] = {
        device_of("Intel", "Mesa Intel(R) Xe Graphics (TGL GT2)", "4.6 Mesa 25.1"),
        device_of("Mesa", "zink (Intel(R) Arc A770)", "4.6 Mesa 25.1")};
    for (size_t i = 0; i < WS_COUNT(devices); i++) {
        assert_int_equal(devices[i].team_size, 8);
        assert_in_range(devices[i].radix_tile.items, 1, 8);
        assert_in_range(devices[i].radix_pairs_tile.items, 1, 8);
        assert_in_range(devices[i].single_tile.items, 1, 8);
    }
}

// The least that a pass keeps in shared memory: its tile, or a radix tile's share and counters.
static size_t shared_bytes_of(const ws_sort_device *device, const ws_plan *plan,
                              const ws_pass *pass) {
    const size_t rounds = strstr(plan->kernels[pass->kernel].defines.text, "ROUNDS=2") ? 2 : 1;
    const size_t tile = (size_t)pass->group_size[0] * pass->items;
    switch (pass->role) {
    case WS_SHADER_BITONIC_TILE:
    case WS_SHADER_TILE_SORT:
    case WS_SHADER_TILE_MERGE: return 12 * tile;
    case WS_SHADER_RADIX_SINGLE:
    case WS_SHADER_RADIX_SCATTER:
    case WS_SHADER_RADIX_SWEEP: {
        const size_t teams = pass->group_size[0] / device->team_size;
        return 1024 + WS_MAX(1024 * teams, 8 * tile / rounds);
    }
    default: return 0;
    }
}

static void assert_plans_fit(const ws_gl_info *info, ws_sort_path path) {
    ws_sort_device device;
    assert_true(ws_sort_device_choose(info, path, &device, NULL));
    ws_sort_params params = {.type = WS_KEY_F64, .values = {1, 0}};
    for (params.method = WS_SORT_AUTO; params.method <= WS_SORT_BUCKETS; params.method++) {
        for (params.count = 10; params.count <= 1000000; params.count *= 10) {
            ws_plan plan = plan_sort(&device, params);
            for (size_t i = 0; i < plan.pass_count; i++) {
                assert_in_range(plan.passes[i].group_size[0], 1, info->max_group_size);
                assert_in_range(shared_bytes_of(&device, &plan, &plan.passes[i]), 0,
                                info->shared_bytes);
            }
            ws_plan_free(&plan);
        }
    }
}

static void shapes_shrink_to_fit_a_small_device(void **state) {
    (void)state;
    ws_gl_info info = real->info;
    info.software = false;
    info.shared_bytes = 16 << 10;
    for (info.subgroup_size = 4; info.subgroup_size <= 64; info.subgroup_size *= 2) {
        for (info.max_group_size = 128; info.max_group_size <= 1024; info.max_group_size += 192) {
            assert_plans_fit(&info, WS_PATH_SUBGROUP);
            assert_plans_fit(&info, WS_PATH_CORE);
        }
    }

    disguise.max_group_size = 128;
    disguise.shared_bytes = 16 << 10;
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_CORE; path++) {
        ws_sorter *sorter = disguised_sorter(path);
        run_trial(sorter, (ws_call_trial){WS_SORT_RADIX, WS_KEY_F64, 9001, .pairs = true});
        ws_sorter_destroy(sorter);
    }
    ws_error error;
    disguise.max_group_size = 64;
    assert_null(ws_sorter_create(&(ws_sorter_params){get_proc_address, WS_PATH_AUTO}, &error));
    assert_contains(error.message, "needs work groups of 128");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_the_subgroup_path_costs_read_backs, drop_disguise),
        cmocka_unit_test_setup(unsound_subgroups_give_way_to_the_core_path, drop_disguise),
        cmocka_unit_test_setup(a_device_with_four_blocks_passes_the_probe, drop_disguise),
        cmocka_unit_test_setup(atomics_out_of_order_give_way_to_the_core_path, drop_disguise),
        cmocka_unit_test_setup(merging_in_stretches_is_stable_for_any_number_of_turns,
                               drop_disguise),
        cmocka_unit_test_setup(only_nvidias_own_driver_ranks_by_atomics, drop_disguise),
        cmocka_unit_test_setup(intel_gets_tiles_that_stay_in_registers, drop_disguise),
        cmocka_unit_test_setup(shapes_shrink_to_fit_a_small_device, drop_disguise)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
