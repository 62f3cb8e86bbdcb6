// What a sorter compiles and allocates, and when. These tests count its calls of OpenGL.
#include "support/sort_trial.h"

#include "gpu/gl/objects.h"
#include "library/device.h"
#include "support/es.h"

#include <string.h>

static const ws_context *real;
static unsigned compilations, allocations, idle_dispatches;

static void WS_GL_CALL compile(GLuint shader) {
    compilations++;
    real->gl.CompileShader(shader);
}

static void WS_GL_CALL make_buffers(GLsizei count, GLuint *buffers) {
    allocations++;
    real->gl.GenBuffers(count, buffers);
}

static void WS_GL_CALL count_idle_dispatch(GLintptr offset) {
    (void)offset;
    idle_dispatches++;
}

static void WS_GL_CALL dispatch_idly(GLintptr offset) {
    count_idle_dispatch(offset);
    real->gl.DispatchComputeIndirect(offset);
}

static ws_sorter *counted_sorter(void **state) {
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    real = ws_machine_gl(*state, NULL);
    sorter->gl.CompileShader = compile;
    sorter->gl.GenBuffers = make_buffers;
    sorter->gl.DispatchComputeIndirect = dispatch_idly;
    compilations = allocations = idle_dispatches = 0;
    return sorter;
}

enum { BOUND = 40000 };

static void prepared_calls_neither_compile_nor_allocate(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    GLuint buffer = ws_readable_buffer(&real->gl, 32 * (size_t)BOUND, NULL);
    ws_buffer_ref a = {buffer, 0}, b = {buffer, 16 * (size_t)BOUND},
                  c = {buffer, 31 * (size_t)BOUND};
    ws_sort_params sort = {a, WS_KEY_F32, BOUND, .values = b};
    ws_argsort_params argsort = {a, WS_KEY_F32, BOUND, b, .key_stride = 8};
    ws_select_params select = {a, 8, BOUND, a, .output = b, .selected_count = c};
    ws_reduce_params reduce = {a, WS_KEY_F32, BOUND, .result = c};
    ws_scan_params scan = {a, WS_KEY_U32, BOUND, .output = b};
    ws_error error;
    real->gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer);
    MUST(ws_sorter_prepare(
        sorter, &(ws_prepare_params){&sort, &argsort, &select, &reduce, &scan, &sort}, &error));
    assert_int_equal(ws_gl_get(&real->gl, GL_DISPATCH_INDIRECT_BUFFER_BINDING), buffer);
    assert_int_equal(idle_dispatches, compilations);
    assert_true(compilations > 0 && allocations > 0);

    compilations = allocations = 0;
    for (size_t count = 0; count < 2 * (size_t)BOUND; count = 2 * count + 1) {
        sort.count = argsort.count = select.count = reduce.count = scan.count =
            WS_MIN(count, BOUND);
        reduce.input.offset = scan.input.offset = count % 3 * 4;
        MUST(ws_keys_generate(sorter, &sort, WS_PATTERN_RANDOM, count, &error));
        MUST(ws_sort(sorter, &sort, &error) && ws_keys_check_sorted(sorter, &sort, c, &error));
        MUST(ws_argsort(sorter, &argsort, &error) && ws_select(sorter, &select, &error));
        MUST(ws_reduce(sorter, &reduce, &error) && ws_scan(sorter, &scan, &error));
    }
    assert_int_equal(compilations, 0);
    assert_int_equal(allocations, 0);
    assert_int_equal(real->gl.GetError(), GL_NO_ERROR);
    ws_gl_buffer_destroy(&real->gl, &buffer);
    ws_sorter_destroy(sorter);
}

// One of the shaders has a texture and one has two, and each texture can be of two kinds.
static void each_kind_of_texture_is_warmed_up(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    sorter->gl.DispatchComputeIndirect = count_idle_dispatch;
    const ws_sort_params pairs = {{1, 0}, .count = 1 << 16, .values = {1, 0}};
    assert_true(ws_sorter_prepare(sorter, &(ws_prepare_params){.sort = &pairs}, NULL));
    assert_int_equal(idle_dispatches - compilations, sorter->info.prefers_textures ? 1 + 3 : 0);
    assert_int_equal(real->gl.GetError(), GL_NO_ERROR);
    ws_sorter_destroy(sorter);
}

static unsigned compiled_before_waiting;

static void WS_GL_CALL wait_for_program(GLuint program, GLenum name, GLint *value) {
    if (compiled_before_waiting == 0)
        compiled_before_waiting = compilations;
    real->gl.GetProgramiv(program, name, value);
}

static void a_first_call_compiles_its_shaders_at_once(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    sorter->info.compiles_in_parallel = true;
    sorter->gl.GetProgramiv = wait_for_program;
    real->gl.MaxShaderCompilerThreadsARB(1);
    run_trial(sorter, (ws_call_trial){WS_SORT_MERGE_PATH, .count = 5000});
    assert_true(sorter->plan.kernel_count > 1);
    assert_int_equal(compiled_before_waiting, sorter->plan.kernel_count);
    assert_int_equal(compilations, sorter->plan.kernel_count);
    assert_int_equal(ws_gl_get(&real->gl, GL_MAX_SHADER_COMPILER_THREADS_ARB), 1);
    ws_sorter_destroy(sorter);
}

static void scratch_grows_in_few_steps_and_can_be_given_back(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    GLuint buffer = ws_readable_buffer(&real->gl, 4 * (size_t)BOUND, NULL);
    ws_sort_params sort = {{buffer, 0}, .method = WS_SORT_MERGE_PATH};
    for (sort.count = 1000; sort.count < BOUND; sort.count += 400)
        assert_true(ws_sort(sorter, &sort, NULL));
    assert_in_range(allocations, 2, 30); // for about a hundred counts and two or three buffers
    assert_in_range(ws_sorter_scratch_size(sorter), 3 * BOUND, 7 * BOUND);

    const GLuint scratch = sorter->scratch[WS_BUFFER_SCRATCH_KEYS].buffer;
    assert_true(ws_sorter_trim(sorter, NULL));
    assert_int_equal(ws_sorter_scratch_size(sorter), 0);
    assert_false(real->gl.IsBuffer(scratch));
    compilations = 0;
    run_trial(sorter, (ws_call_trial){WS_SORT_MERGE_PATH, .count = 5000});
    assert_int_equal(compilations, 0);
    ws_gl_buffer_destroy(&real->gl, &buffer);
    ws_sorter_destroy(sorter);
}

// For a device that is made up: shaders compile at once, and buffers of any size are there.
static GLsizeiptr last_size;

static void WS_GL_CALL ignore_object(GLuint name) {
    (void)name;
    compilations++;
}

static void WS_GL_CALL say_yes(GLuint name, GLenum question, GLint *answer) {
    (void)name, (void)question;
    *answer = 1;
}

static void WS_GL_CALL note_size(GLenum target, GLsizeiptr size, const void *data,
                                 GLbitfield flags) {
    (void)target, (void)data, (void)flags;
    last_size = size;
}

static void WS_GL_CALL tell_size(GLenum target, GLenum question, GLint64 *answer) {
    (void)target, (void)question;
    *answer = last_size;
}

// Every small count, and then ever fewer.
static void assert_covered(ws_sorter *sorter, ws_sorter_call call) {
    const size_t bound = WS_MAX(call.sort.count, call.numbers.count),
                 segments = call.sort.segment_count;
    compilations = 0;
    for (uint32_t count = 0; count <= bound; count += 1 + count / 1500) {
        call.sort.count = call.numbers.count = count;
        call.sort.segment_count = segments >> count % 20;
        call.numbers.is_misaligned = count % 2;
        size_t sizes[WS_MAX_BUFFERS];
        assert_true(ws_sorter_plan(sorter, &call, sizes, NULL));
        REQUIRE(compilations == 0, ws_format("a count of %u needs another shader", count).text);
        for (size_t i = 0; i < WS_MAX_BUFFERS; i++)
            REQUIRE(sizes[i] <= sorter->scratch[i].size,
                    ws_format("a count of %u needs more of %s", count, sorter->plan.buffers[i].name)
                        .text);
        for (size_t i = 0; i < sorter->plan.kernel_count; i++)
            assert_in_range(strlen(sorter->plan.kernels[i].defines.text), 0,
                            sizeof(ws_defines) - 2);
    }
}

static void try_made_up_device(ws_sorter *sorter, size_t bound) {
    const ws_buffer_ref any = {1, 0};
    const ws_sort_params sorts[] = {
        {any, .count = bound},
        {any, WS_KEY_F64, bound, any, .segment_offsets = any, 70000},
        {any, WS_KEY_U32, bound, .segment_offsets = any, 70000, .method = WS_SORT_RADIX}};
    const ws_argsort_params argsort = {any, WS_KEY_F32, bound, any, .key_stride = 8};
    const ws_select_params select = {any, .count = bound};
    const ws_reduce_params reduce = {any, .count = bound, .device_count = any};
    const ws_scan_params scan = {any, WS_KEY_U32, bound, {2, 0}, .device_count = any};
    const ws_prepare_params each[] = {
        {.sort = &sorts[0]}, {.sort = &sorts[1]}, {.sort = &sorts[2]}, {.argsort = &argsort},
        {.select = &select}, {.reduce = &reduce}, {.scan = &scan}};
    ws_sorter_call calls[WS_COUNT(each)];
    ws_error error;
    for (size_t i = 0; i < WS_COUNT(sorts); i++)
        MUST(ws_describe_sort(sorter, &sorts[i], &calls[i], &error));
    MUST(ws_describe_argsort(sorter, &argsort, &calls[3], &error) &&
         ws_describe_select(sorter, &select, &calls[4], &error));
    MUST(ws_describe_reduce(sorter, &reduce, &calls[5], &error) &&
         ws_describe_scan(sorter, &scan, &calls[6], &error));
    for (size_t i = 0; i < WS_COUNT(each); i++) {
        ws_gl_dispatcher_free(&sorter->dispatcher, true);
        MUST(ws_sorter_trim(sorter, &error) && ws_sorter_prepare(sorter, &each[i], &error));
        assert_covered(sorter, calls[i]);
    }
}

static void no_count_falls_between_the_prepared_ones(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    ws_gl *gl = &sorter->gl;
    gl->CompileShader = gl->LinkProgram = gl->UseProgram = ignore_object;
    gl->GetShaderiv = gl->GetProgramiv = say_yes;
    gl->BufferStorage = note_size;
    gl->GetBufferParameteri64v = tell_size;
    gl->DispatchComputeIndirect = count_idle_dispatch;
    sorter->info.max_block_bytes = UINT32_MAX;
    ws_gl_info devices[] = {large_gpu().gl, large_gpu().gl, large_gpu().gl, small_cpu().gl};
    devices[0].version = ws_format("4.6 NVIDIA");
    devices[1].vendor = ws_format("Intel");
    devices[2] = (ws_gl_info){
        .is_es = true, .max_group_size = 128, .shared_bytes = 16 << 10, .max_blocks = 4};
    for (size_t i = 0; i < WS_COUNT(devices); i++) {
        assert_true(ws_sort_device_choose(&devices[i], WS_PATH_AUTO, &sorter->device, NULL));
        try_made_up_device(sorter, i % 2 ? 3000017 : 100000000);
    }
    // With these small tiles, the tables are larger than the keys.
    devices[3].has_ballots = true;
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_CORE; path++) {
        assert_true(ws_sort_device_choose(&devices[3], path, &sorter->device, NULL));
        try_made_up_device(sorter, path == WS_PATH_CORE ? 600404 : 342777);
    }
    ws_sorter_destroy(sorter);
}

static void WS_GL_CALL refuse_much(GLenum target, GLsizeiptr size, const void *data,
                                   GLbitfield flags) {
    if (size < 1 << 20)
        real->gl.BufferStorage(target, size, data, flags);
}

static void what_is_prepared_survives_a_lack_of_memory(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    sorter->gl.BufferStorage = refuse_much;
    ws_sort_params sort = {{1, 0}, .count = BOUND};
    ws_error error;
    MUST(ws_sorter_prepare(sorter, &(ws_prepare_params){.sort = &sort}, &error));
    const size_t prepared = ws_sorter_scratch_size(sorter);
    sort.count *= 100;
    assert_false(ws_sorter_prepare(sorter, &(ws_prepare_params){.sort = &sort}, &error));
    assert_int_equal(error.status, WS_ERROR_MEMORY);
    assert_int_equal(ws_sorter_scratch_size(sorter), prepared);
    ws_sorter_destroy(sorter);
}

static void a_call_too_large_for_four_blocks_names_the_limit(void **state) {
    ws_sorter *sorter = counted_sorter(state);
    const ws_sort_params pairs = {
        {1, 0}, .count = ws_sorter_max_count(sorter, WS_KEY_I32), .values = {1, 0}};
    ws_error error;
    assert_false(ws_sorter_prepare(sorter, &(ws_prepare_params){.sort = &pairs}, &error));
    assert_int_equal(error.status, WS_ERROR_LIMIT);
    assert_contains(error.message, "4 storage blocks of at most");
    ws_sorter_destroy(sorter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prepared_calls_neither_compile_nor_allocate),
        cmocka_unit_test(each_kind_of_texture_is_warmed_up),
        cmocka_unit_test(a_first_call_compiles_its_shaders_at_once),
        cmocka_unit_test(scratch_grows_in_few_steps_and_can_be_given_back),
        cmocka_unit_test(what_is_prepared_survives_a_lack_of_memory),
        cmocka_unit_test(no_count_falls_between_the_prepared_ones)};
    const struct CMUnitTest on_es[] = {
        cmocka_unit_test(prepared_calls_neither_compile_nor_allocate),
        cmocka_unit_test(a_call_too_large_for_four_blocks_names_the_limit)};
    const int failures = cmocka_run_group_tests(tests, open_machine, close_machine);
    return failures + RUN_ON_ES(on_es, open_least_es_machine);
}
