// With device_count, the work follows the live count and not its bound. These tests count the work
// groups that a sorter launches, and read those of an indirect dispatch from its buffer.
#include "support/sort_trial.h"

#include "gpu/gl/objects.h"
#include "support/es.h"

static const ws_context *real;
static GLuint grid_copy;
static struct { uint64_t groups, direct, indirect, folded; } launched;

static void WS_GL_CALL count_direct(GLuint x, GLuint y, GLuint z) {
    launched.groups += (uint64_t)x * y * z;
    launched.direct++;
    real->gl.DispatchCompute(x, y, z);
}

static void WS_GL_CALL count_indirect(GLintptr offset) {
    const ws_gl *gl = &real->gl;
    GLuint grid[3];
    (gl->MemoryBarrier)(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, grid_copy);
    gl->CopyBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, GL_COPY_WRITE_BUFFER, offset, 0,
                          sizeof grid);
    read_buffer(gl, grid_copy, sizeof grid, grid);
    launched.groups += (uint64_t)grid[0] * grid[1] * grid[2];
    launched.indirect++;
    launched.folded += grid[1] > 1;
    gl->DispatchComputeIndirect(offset);
}

// Every pass that can be indirect is so, however small its grid.
static ws_sorter *counting_sorter(void **state, ws_sort_path path) {
    ws_sorter *sorter = make_nearest_sorter(*state, path);
    real = ws_machine_gl(*state, NULL);
    grid_copy = ws_readable_buffer(&real->gl, WS_GRID_BYTES, NULL);
    sorter->gl.DispatchCompute = count_direct;
    sorter->gl.DispatchComputeIndirect = count_indirect;
    sorter->device.many_idle_groups = 1;
    return sorter;
}

static void finish(ws_sorter *sorter) {
    ws_gl_buffer_destroy(&real->gl, &grid_copy);
    ws_sorter_destroy(sorter);
}

// Checks the result, and gives the work groups that it took. If all of the bound is live, the count
// is the host's.
static uint64_t run_live(ws_sorter *sorter, ws_call_trial trial, size_t live, size_t bound) {
    memset(&launched, 0, sizeof launched);
    trial.count = trial.seed = live;
    trial.spare = bound - live;
    run_trial(sorter, trial);
    return launched.groups;
}

static const ws_call_trial calls[] = {{WS_SORT_RADIX, .pairs = true},
                                      {.kind = WS_CALL_ARGSORT},
                                      {.kind = WS_CALL_SELECT},
                                      {.kind = WS_CALL_SCAN},
                                      {.kind = WS_CALL_REDUCE}};

static void a_larger_bound_launches_hardly_more_groups(void **state) {
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_SOFTWARE; path++) {
        ws_sorter *sorter = counting_sorter(state, path);
        sorter->device.buckets_min_count = 0; // so that both bounds get the same method
        for (size_t i = 0; i < WS_COUNT(calls); i++) {
            const uint64_t groups = run_live(sorter, calls[i], 1000, 150000);
            if (calls[i].kind ==
                WS_CALL_SCAN) // Only the first with a bound clears all its entries.
                run_live(sorter, calls[i], 1000, 900000);
            assert_in_range(run_live(sorter, calls[i], 1000, 900000), 1, 2 * groups);
            assert_true(launched.indirect > 0);
        }
        finish(sorter);
    }
}

// The live counts fall and rise, so that what an earlier call left in the tables would show.
static void try_edges(ws_sorter *sorter, ws_call_trial trial, size_t bound) {
    run_live(sorter, trial, bound - 1, bound);
    assert_true(launched.indirect > 0);
    size_t edge = bound;
    for (size_t i = 0; i < sorter->plan.pass_count; i++)
        if (sorter->plan.passes[i].is_indirect)
            edge = sorter->plan.passes[i].live.elements;
    const size_t lives[] = {0, edge + 1, 1, edge, bound / 2, edge - 1};
    for (size_t i = 0; i < WS_COUNT(lives); i++)
        run_live(sorter, trial, lives[i], bound);
}

static void every_call_is_right_at_the_edges(void **state) {
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_SOFTWARE; path++) {
        ws_sorter *sorter = counting_sorter(state, path);
        for (size_t i = 0; i < WS_COUNT(calls); i++)
            try_edges(sorter, calls[i], path == WS_PATH_SOFTWARE ? 40000 : 20000);
        finish(sorter);
    }
}

static void every_method_is_right_at_the_edges(void **state) {
    ws_sorter *sorter = counting_sorter(state, WS_PATH_SUBGROUP);
    const size_t slab = ws_most_slab_keys(&sorter->device);
    for (ws_sort_method method = WS_SORT_AUTO; method <= WS_SORT_BUCKETS; method++)
        try_edges(sorter, (ws_call_trial){.method = method},
                  method == WS_SORT_BUCKETS ? 2 * slab + 9 : 11000);
    try_edges(sorter, (ws_call_trial){.segments = 9}, 11000);
    try_edges(sorter, (ws_call_trial){WS_SORT_RADIX, .segments = 300}, 11000);
    sorter->device.software = false; // A GPU scans the radix sort's table with another shader.
    sorter->device.sweep_max_count = 0;
    try_edges(sorter, (ws_call_trial){.method = WS_SORT_RADIX}, 11000);
    finish(sorter);
}

static void a_count_at_or_past_the_bound_means_the_bound(void **state) {
    enum { BOUND = 40000, COUNT = BOUND, SUM };
    static uint32_t words[SUM + 1];
    ws_sorter *sorter = counting_sorter(state, WS_PATH_AUTO);
    for (int is_past = 0; is_past < 2; is_past++) {
        for (uint32_t i = 0; i < BOUND; i++)
            words[i] = BOUND - 1 - i;
        words[COUNT] = is_past ? UINT32_MAX : BOUND;
        GLuint buffer = ws_readable_buffer(&real->gl, sizeof words, words);
        const ws_buffer_ref keys = {buffer, 0}, count = {buffer, 4 * (size_t)COUNT};
        const ws_sort_params sort = {keys, WS_KEY_U32, BOUND, .device_count = count};
        const ws_reduce_params reduce = {
            keys, WS_KEY_U32, BOUND, {buffer, 4 * (size_t)SUM}, .device_count = count};
        real->gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer);
        assert_true(ws_sort(sorter, &sort, NULL) && ws_reduce(sorter, &reduce, NULL));
        assert_int_equal(ws_gl_get(&real->gl, GL_DISPATCH_INDIRECT_BUFFER_BINDING), buffer);
        read_buffer(&real->gl, buffer, sizeof words, words);
        for (uint32_t i = 0; i < BOUND; i++)
            assert_int_equal(words[i], i);
        assert_int_equal(words[SUM], BOUND / 2 * (BOUND - 1));
        ws_gl_buffer_destroy(&real->gl, &buffer);
    }
    finish(sorter);
}

// With short rows and tiny jobs, there are more slices than one run of the grid writer serves.
static void long_grids_are_folded_and_sliced(void **state) {
    const ws_call_trial merge = {.method = WS_SORT_MERGE};
    ws_sorter *sorter = counting_sorter(state, WS_PATH_CORE);
    sorter->info.max_groups[0] = 5;
    run_live(sorter, merge, 3001, 20000);
    assert_true(launched.folded > 0);
    sorter->dispatcher.job_cost = 70;
    run_live(sorter, merge, 4500, 20000);
    assert_true(launched.folded > 0 && launched.indirect > WS_MAX_GRIDS);
    sorter->dispatcher.job_cost = 1;
    for (size_t i = 0; i < WS_COUNT(calls); i++)
        run_live(sorter, calls[i], 9001, 40000);
    finish(sorter);
}

static void a_count_on_the_host_needs_no_grids(void **state) {
    ws_sorter *sorter = counting_sorter(state, WS_PATH_AUTO);
    for (size_t i = 0; i < WS_COUNT(calls); i++) {
        run_live(sorter, calls[i], 40000, 40000);
        assert_int_equal(launched.indirect, 0);
        assert_int_equal(launched.direct, sorter->plan.pass_count);
    }
    finish(sorter);
}

static size_t indirect_passes(const ws_sort_device *device, size_t bound) {
    ws_plan plan = {0};
    const ws_sorter_call call = {.sort = {{1, 0}, .count = bound, .device_count = {1, 0}}};
    ws_plan_call(&plan, device, &call);
    size_t count = 0;
    for (size_t i = 0; i < plan.pass_count; i++)
        count += plan.passes[i].is_indirect;
    ws_plan_free(&plan);
    return count;
}

static void a_gpu_takes_the_extra_pass_only_for_large_grids(void **state) {
    (void)state;
    ws_gl_info info = large_gpu().gl;
    info.version = ws_format("4.6 NVIDIA");
    ws_sort_device device;
    assert_true(ws_sort_device_choose(&info, WS_PATH_AUTO, &device, NULL));
    assert_int_equal(indirect_passes(&device, 6000000), 0);
    assert_true(indirect_passes(&device, 1 << 26) > 0);
    device.many_idle_groups = 1;
    assert_int_equal(indirect_passes(&device, ws_most_slab_keys(&device)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_larger_bound_launches_hardly_more_groups),
        cmocka_unit_test(every_call_is_right_at_the_edges),
        cmocka_unit_test(every_method_is_right_at_the_edges),
        cmocka_unit_test(a_count_at_or_past_the_bound_means_the_bound),
        cmocka_unit_test(long_grids_are_folded_and_sliced),
        cmocka_unit_test(a_count_on_the_host_needs_no_grids),
        cmocka_unit_test(a_gpu_takes_the_extra_pass_only_for_large_grids)};
    const struct CMUnitTest on_es[] = {cmocka_unit_test(a_larger_bound_launches_hardly_more_groups),
                                       cmocka_unit_test(long_grids_are_folded_and_sliced)};
    const int failures = cmocka_run_group_tests(tests, open_machine, close_machine);
    return failures + RUN_ON_ES(on_es, open_least_es_machine);
}
