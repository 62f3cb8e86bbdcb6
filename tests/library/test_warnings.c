// A caller that listens to KHR_debug hears no complaint about the library's shaders or calls.
#include "support/sort_trial.h"

#include "gpu/gl/objects.h"

static ws_label complaint;

static void WS_GL_CALL hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const GLchar *message, const void *user) {
    (void)source;
    (void)type;
    (void)id;
    (void)length;
    (void)user;
    // Notifications are statistics, and news of where a buffer lives.
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && !complaint.text[0])
        complaint = ws_format("%s", message);
}

static const ws_gl *listen_to(ws_machine *machine) {
    ws_error error;
    const ws_context *context = ws_machine_gl(machine, &error);
    MUST(context);
    const ws_gl *gl = &context->gl;
    gl->Enable(GL_DEBUG_OUTPUT);
    gl->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    GL(DebugMessageControl)(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    GL(DebugMessageCallback)(hear, NULL);

    gl->Enable(GL_INVALID_ENUM);
    assert_int_equal(gl->GetError(), GL_INVALID_ENUM);
    REQUIRE(complaint.text[0], "the driver tells the callback nothing");
    complaint = (ws_label){0};
    return gl;
}

static void assert_silence(const char *activity) {
    REQUIRE(!complaint.text[0], ws_format("%s: %s", activity, complaint.text).text);
}

static void compile_all(ws_sorter *sorter, const ws_sort_params *params) {
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, &sorter->plan, &sorter->device, params);
    ws_defines defines =
        ws_sort_pass_defines(&planner, (ws_tile_shape){64, .items = 16, .runs = 16});
    ws_define_more(&defines, " DIGIT_BITS=6u READS_ARRAYS=0 WRITES_ARRAYS=%d PACKS=1",
                   params->descending);
    for (ws_sort_shader shader = WS_SHADER_MERGE; shader < WS_SHADER_COUNT; shader++) {
        ws_error error;
        const char *file = ws_sort_shader_file(shader);
        if ((strstr(file, "/bucket_") || strstr(file, "/record_")) &&
            !ws_buckets_can_sort(&planner))
            continue;
        const GLuint program = ws_gl_compute_program(&sorter->gl, &sorter->dispatcher.sources, file,
                                                     defines.text, &error);
        MUST(program);
        sorter->gl.DeleteProgram(program);
        assert_silence(file);
    }
}

static void every_shader_compiles_in_silence(void **state) {
    // Between them, they take both sides of every #if.
    static const ws_sort_params variants[] = {
        {.type = WS_KEY_I32},
        {.type = WS_KEY_F64, .values = {1, 0}, .segment_offsets = {1, 0}, .end_bit = 9},
        {.type = WS_KEY_F32, .values = {1, 0}, .descending = true},
        {.type = WS_KEY_U64, .segment_offsets = {1, 0}},
    };
    listen_to(*state);
    for (size_t i = 0; i < WS_COUNT(variants); i++) {
        ws_sorter *sorter = make_sorter(*state, i < 2 ? WS_PATH_SUBGROUP : WS_PATH_CORE);
        compile_all(sorter, &variants[i]);
        ws_sorter_destroy(sorter);
    }
}

static void every_call_runs_in_silence(void **state) {
    enum { COUNT = 200000, KEY_BYTES = 4 * COUNT };
    const ws_gl *gl = listen_to(*state);
    ws_error error;
    GLuint buffer = ws_gl_buffer_create(gl, KEY_BYTES + sizeof(ws_check_result), "keys", &error);
    MUST(buffer);
    ws_sorter *sorter = make_sorter(*state, WS_PATH_AUTO);
    const ws_sort_params params = {.keys = {buffer, 0}, .count = COUNT};
    const ws_buffer_ref result = {buffer, KEY_BYTES};
    const uint32_t key = 1;
    MUST(ws_keys_fill(sorter, &params, &key, &error));
    MUST(ws_keys_check_equal(sorter, &params, &key, result, &error));
    MUST(ws_keys_generate(sorter, &params, WS_PATTERN_RANDOM, 0, &error));
    MUST(ws_sort(sorter, &params, &error));
    MUST(ws_keys_check_sorted(sorter, &params, result, &error));
    gl->Finish();
    ws_sorter_destroy(sorter);
    ws_gl_buffer_destroy(gl, &buffer);
    assert_silence("a call");
}

int main(void) {
    // A driver says nothing about a shader that it finds in its cache.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shader_compiles_in_silence),
                                       cmocka_unit_test(every_call_runs_in_silence)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
