// No job, which is all that is queued between two flushes, may take a slow GPU two seconds.
//
// These tests stand between the sorter and the driver, and play a GPU with 4 GiB storage blocks.
// It allocates and runs nothing, and adds up what the work would take.
#include "support/sort_trial.h"

#include "gpu/gl/transfer.h"

#include <string.h>

// Two seconds on a GPU that is a hundred times slower than the H100.
static const double longest_allowed = 0.02;

static const ws_context *real;

static struct {
    GLint64 sizes[64]; // by buffer name
    double seconds_per_group, queued, longest;
    uint64_t groups, dispatches, flushes, copied_bytes;
} gpu;

static GLint64 *bound_size(void) {
    const GLuint buffer = ws_gl_get(&real->gl, GL_COPY_WRITE_BUFFER_BINDING);
    return &gpu.sizes[buffer % WS_COUNT(gpu.sizes)];
}

static void WS_GL_CALL buffer_storage(GLenum target, GLsizeiptr size, const void *data,
                                      GLbitfield flags) {
    *bound_size() = size;
    real->gl.BufferStorage(target, WS_MIN(size, 1 << 16), data, flags);
}

static void WS_GL_CALL buffer_parameter(GLenum target, GLenum name, GLint64 *value) {
    real->gl.GetBufferParameteri64v(target, name, value);
    if (name == GL_BUFFER_SIZE)
        *value = *bound_size();
}

static void WS_GL_CALL get_integer(GLenum name, GLint64 *value) {
    real->gl.GetInteger64v(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
        *value = INT64_C(1) << 32;
}

static void WS_GL_CALL bind_range(GLenum target, GLuint slot, GLuint buffer, GLintptr offset,
                                  GLsizeiptr size) {
    (void)offset;
    (void)size;
    real->gl.BindBufferBase(target, slot, buffer);
}

static void WS_GL_CALL dispatch(GLuint x, GLuint y, GLuint z) {
    const uint64_t groups = (uint64_t)x * y * z;
    gpu.groups += groups;
    gpu.dispatches++;
    gpu.queued += gpu.seconds_per_group * (double)groups;
    gpu.longest = WS_MAX(gpu.longest, gpu.queued);
}

static void WS_GL_CALL flush(void) {
    gpu.flushes++;
    gpu.queued = 0;
}

static ws_gl_function get_proc_address(const char *name) {
    static const struct {
        const char *name;
        ws_gl_function function;
    } own[] = {{"glBufferStorage", (ws_gl_function)buffer_storage},
               {"glGetBufferParameteri64v", (ws_gl_function)buffer_parameter},
               {"glGetInteger64v", (ws_gl_function)get_integer},
               {"glBindBufferRange", (ws_gl_function)bind_range},
               {"glDispatchCompute", (ws_gl_function)dispatch},
               {"glFlush", flush}};
    for (size_t i = 0; i < WS_COUNT(own); i++)
        if (strcmp(own[i].name, name) == 0)
            return own[i].function;
    return real->get_proc_address(name);
}

// Makes `calls` sorts, each of which takes an H100 `seconds`, spread evenly over its work groups.
static void play(void **state, ws_sort_method method, size_t count, double seconds, int calls) {
    ws_error error;
    real = ws_machine_gl(*state, &error);
    MUST(real);
    memset(&gpu, 0, sizeof gpu);
    ws_sorter *sorter =
        ws_sorter_create(&(ws_sorter_params){get_proc_address, WS_PATH_CORE}, &error);
    MUST(sorter);
    GLuint keys = ws_gl_buffer_create(&sorter->gl, 4 * count, "keys", &error);
    const ws_sort_params params = {.keys = {keys, 0}, .count = count, .method = method};
    MUST(keys);
    ws_plan plan = plan_sort(&sorter->device, params);
    uint64_t groups = 0;
    for (size_t i = 0; i < plan.pass_count; i++)
        groups += plan.passes[i].groups[0];
    ws_plan_free(&plan);
    gpu.seconds_per_group = seconds / (double)groups;
    for (int i = 0; i < calls; i++)
        MUST(ws_sort(sorter, &params, &error));
    assert_true(gpu.groups >= groups * (uint64_t)calls);
    if (count <= 1 << 24) // the usual sizes are never split, which would leave an H100 part idle
        assert_int_equal(gpu.dispatches, sorter->plan.pass_count * (uint64_t)calls);
    ws_gl_buffer_destroy(&sorter->gl, &keys);
    ws_sorter_destroy(sorter);
}

// For 2^24 keys, from docs/performance.md. Radix is on its core path.
static const double h100_seconds[] = {
    [WS_SORT_MERGE] = 4.55e-3,         [WS_SORT_BITONIC] = 13.4e-3,
    [WS_SORT_BATCHED] = 6.01e-3,       [WS_SORT_TWO_PHASE] = 14.7e-3,
    [WS_SORT_BITONIC_FUSED] = 2.55e-3, [WS_SORT_MERGE_PATH] = 1.17e-3,
    [WS_SORT_RADIX] = 0.71e-3,         [WS_SORT_BUCKETS] = 1.2e-3};

static void assert_jobs_are_short(ws_sort_method method) {
    // Half the limit leaves room for passes that are slower than their sort's average.
    REQUIRE(gpu.longest < longest_allowed / 2,
            ws_format("method %d has a job of %g s", (int)method, gpu.longest).text);
}

static void the_largest_sorts_are_cut_into_short_jobs(void **state) {
    for (ws_sort_method method = WS_SORT_MERGE; method <= WS_SORT_BUCKETS; method++) {
        play(state, method, WS_SORT_MAX_COUNT, 64 * h100_seconds[method], 1);
        assert_jobs_are_short(method);
    }
}

static void many_calls_in_a_row_are_too(void **state) {
    for (ws_sort_method method = WS_SORT_MERGE; method <= WS_SORT_BUCKETS; method++) {
        play(state, method, 1 << 24, h100_seconds[method], 50);
        assert_jobs_are_short(method);
        // A flush costs microseconds, so one for each quarter of a millisecond does not show.
        assert_in_range(gpu.flushes, 1, (uint64_t)(50 * h100_seconds[method] / 0.25e-3));
    }
}

static void a_short_sort_does_not_flush(void **state) {
    play(state, WS_SORT_RADIX, 1 << 24, h100_seconds[WS_SORT_RADIX], 1);
    assert_int_equal(gpu.flushes, 0);
}

static void WS_GL_CALL copy(GLenum from, GLenum to, GLintptr from_offset, GLintptr to_offset,
                            GLsizeiptr size) {
    (void)from;
    (void)to;
    assert_int_equal(from_offset, gpu.copied_bytes);
    assert_int_equal(to_offset, gpu.copied_bytes + 4096);
    gpu.copied_bytes += (uint64_t)size;
    gpu.queued += (double)size / 1.4e12; // an H100's bytes per second
    gpu.longest = WS_MAX(gpu.longest, gpu.queued);
}

static void a_long_copy_is_cut_into_short_jobs(void **state) {
    const size_t size = ((size_t)4 << 30) - 4;
    ws_error error;
    real = ws_machine_gl(*state, &error);
    MUST(real);
    memset(&gpu, 0, sizeof gpu);
    ws_gl gl = real->gl;
    gl.CopyBufferSubData = copy;
    gl.Flush = flush;
    ws_gl_buffer_copy(&gl, 0, 0, 0, 4096, size);
    assert_int_equal(gpu.copied_bytes, size);
    assert_true(gpu.longest < longest_allowed / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_largest_sorts_are_cut_into_short_jobs),
                                       cmocka_unit_test(many_calls_in_a_row_are_too),
                                       cmocka_unit_test(a_short_sort_does_not_flush),
                                       cmocka_unit_test(a_long_copy_is_cut_into_short_jobs)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
