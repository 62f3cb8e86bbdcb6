// Uses every function, field and constant of the release's header, and prints what comes of each.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <warpscope/sort.h>

// One buffer holds everything, at these byte offsets.
enum { COUNT = 100, KEYS = 8, VALUES = 1024, BOUNDS = 1536, RESULT = 1552, SIZE = 1560 };

static ws_error error;

static void require(bool ok, const char *what) {
    if (ok)
        return;
    fprintf(stderr, "%s failed: %s\n", what, error.message);
    exit(1);
}

static void open_context(void) {
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
                                  EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "GL");
}

static uint32_t make_buffer(void) {
    static const uint32_t words[SIZE / 4] = {[BOUNDS / 4] = 10, 40, 90};
    uint32_t buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, SIZE, words, GL_DYNAMIC_COPY);
    return buffer;
}

static void read_back(GLintptr offset, GLsizeiptr size, void *data) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_ARRAY_BUFFER, offset, size, data);
}

static void print_digest(const char *what, int which) {
    unsigned char bytes[BOUNDS];
    read_back(0, sizeof bytes, bytes);
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < sizeof bytes; i++)
        hash = (hash ^ bytes[i]) * 0x01000193;
    printf("%s %d: %08" PRIx32 "\n", what, which, hash);
}

static void print_check(const char *what) {
    ws_check_result result;
    read_back(RESULT, sizeof result, &result);
    printf("%s: %" PRIu32 " failures from %" PRIu32 "\n", what, result.failures,
           result.first_failure);
}

static void sort(ws_sorter *sorter, ws_sort_params params, const char *what, int which) {
    require(ws_keys_generate(sorter, &params, WS_PATTERN_RANDOM, 1, &error), what);
    require(ws_sort(sorter, &params, &error), what);
    print_digest(what, which);
}

static void use_every_choice(ws_sorter *sorter, const ws_sort_params *plain) {
    for (ws_pattern pattern = WS_PATTERN_RANDOM; pattern <= WS_PATTERN_GAUSSIAN; pattern++) {
        require(ws_keys_generate(sorter, plain, pattern, UINT64_C(7) << 32, &error), "pattern");
        print_digest("pattern", (int)pattern);
    }
    ws_sort_params params = *plain;
    for (params.method = WS_SORT_AUTO; params.method <= WS_SORT_RADIX; params.method++)
        sort(sorter, params, "method", (int)params.method);
    params.method = WS_SORT_MERGE;
    for (params.type = WS_KEY_I32; params.type <= WS_KEY_F64; params.type++)
        sort(sorter, params, "type", (int)params.type);
}

static void use_every_field(ws_sorter *sorter, uint32_t buffer) {
    const ws_sort_params params = {.keys = {buffer, KEYS},
                                   .type = WS_KEY_U32,
                                   .count = COUNT,
                                   .values = {buffer, VALUES},
                                   .descending = true,
                                   .segment_offsets = {buffer, BOUNDS},
                                   .segment_count = 2,
                                   .begin_bit = 4,
                                   .end_bit = 9,
                                   .method = WS_SORT_BATCHED,
                                   .stride = 3};
    sort(sorter, params, "segments", 2);
    const ws_sort_params counted = {.keys = {buffer, KEYS},
                                    .count = COUNT,
                                    .device_count = {buffer, BOUNDS + 4},
                                    .method = WS_SORT_MERGE};
    sort(sorter, counted, "device count", 40);
}

static void use_checks(ws_sorter *sorter, const ws_sort_params *plain) {
    const ws_buffer_ref result = {plain->keys.buffer, RESULT};
    const int32_t key = -5;
    require(ws_keys_check_sorted(sorter, plain, result, &error), "check_sorted");
    print_check("sorted");
    ws_sort_params part = *plain;
    part.count = 30;
    require(ws_keys_fill(sorter, &part, &key, &error), "fill");
    require(ws_keys_check_equal(sorter, plain, &key, result, &error), "check_equal");
    print_check("equal");
}

static void print_refusal(ws_sorter *sorter, ws_sort_params params, const char *what) {
    error = (ws_error){0};
    require(!ws_sort(sorter, &params, NULL) && !ws_sort(sorter, &params, &error), what);
    printf("%s: status %d, %s\n", what, (int)error.status, *error.message ? "explained" : "mute");
}

int main(void) {
    ws_sorter_params how = {.get_proc_address = eglGetProcAddress};
    require(!ws_sorter_create(&how, &error), "refusing to start without a context");
    printf("no context: status %d\n", (int)error.status);
    open_context();
    const uint32_t buffer = make_buffer();
    const ws_sort_params plain = {.keys = {buffer, KEYS}, .count = COUNT};

    ws_sorter *sorter = ws_sorter_create(&how, &error);
    require(sorter != NULL, "create");
    use_every_choice(sorter, &plain);
    use_every_field(sorter, buffer);
    use_checks(sorter, &plain);
    require(ws_sorter_max_count(sorter, WS_KEY_F64) >= COUNT, "max_count");
    require(ws_sorter_scratch_size(sorter) > 0, "scratch_size");
    print_refusal(sorter, (ws_sort_params){.keys = {buffer, 1}, .count = COUNT}, "misaligned");
    print_refusal(sorter, (ws_sort_params){.keys = plain.keys, .count = SIZE}, "too long");
    ws_sorter_destroy(sorter);

    for (how.path = WS_PATH_SUBGROUP; how.path <= WS_PATH_SOFTWARE; how.path++) {
        sorter = ws_sorter_create(&how, &error);
        require(sorter != NULL, "path");
        sort(sorter, (ws_sort_params){.keys = plain.keys, .count = COUNT, .method = WS_SORT_RADIX},
             "path", (int)how.path);
        ws_sorter_destroy(sorter);
    }
    ws_sorter_destroy(NULL);
    return 0;
}
