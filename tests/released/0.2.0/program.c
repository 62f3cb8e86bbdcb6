// Uses every function, field and constant that this release added to the header, and prints what
// comes of each.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <warpscope/sort.h>

#if WARPSCOPE_VERSION_MAJOR * 10000 + WARPSCOPE_VERSION_MINOR * 100 + WARPSCOPE_VERSION_PATCH < 200
#error This needs 0.2.0 or later.
#endif

// One buffer holds everything, at these byte offsets.
enum { COUNT = 100, INPUT = 8, OUTPUT = 1024, BOUNDS = 2048, RESULT = 2064, SIZE = 2072 };

static ws_error error;
static uint32_t buffer;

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
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
}

// The floats are whole and small, so that their sums are exact in any order. The integers' wrap.
static void load(ws_key_type type) {
    union {
        uint32_t word;
        float real;
    } cells[SIZE / 4] = {[BOUNDS / 4] = {10}, {40}, {90}};
    for (uint32_t i = 0; i < 2 * COUNT; i++)
        if (type == WS_KEY_F32)
            cells[INPUT / 4 + i].real = (float)(i * 37 % 101) - 50;
        else
            cells[INPUT / 4 + i].word = i % 3 ? i * 0x9e3779b1 : 0;
    glBufferData(GL_ARRAY_BUFFER, SIZE, cells, GL_DYNAMIC_COPY);
}

static void print_digest(bool ok, const char *what, int which) {
    require(ok, what);
    unsigned char bytes[SIZE];
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, SIZE, bytes);
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < SIZE; i++)
        hash = (hash ^ bytes[i]) * 0x01000193;
    printf("%s %d: %08" PRIx32 "\n", what, which, hash);
}

static ws_buffer_ref at(size_t offset) {
    return (ws_buffer_ref){buffer, offset};
}

static void use_argsort(ws_sorter *sorter) {
    const ws_argsort_params params = {.keys = at(INPUT),
                                      .type = WS_KEY_U32,
                                      .count = COUNT,
                                      .order = at(OUTPUT),
                                      .descending = true,
                                      .key_stride = 8,
                                      .segment_offsets = at(BOUNDS),
                                      .segment_count = 2,
                                      .begin_bit = 4,
                                      .end_bit = 9};
    load(params.type);
    print_digest(ws_argsort(sorter, &params, &error), "argsort", 0);
    const ws_argsort_params counted = {
        .keys = at(INPUT), .count = COUNT, .order = at(OUTPUT), .device_count = at(BOUNDS + 4)};
    load(counted.type);
    print_digest(ws_argsort(sorter, &counted, &error), "argsort", 1);
}

static void use_select(ws_sorter *sorter) {
    const ws_select_params params = {.input = at(INPUT),
                                     .element_size = 8,
                                     .count = COUNT,
                                     .flags = at(INPUT + 4),
                                     .flag_stride = 8,
                                     .flag_mask = 2,
                                     .output = at(OUTPUT),
                                     .selected_count = at(RESULT),
                                     .device_count = at(BOUNDS + 8)};
    load(WS_KEY_U32);
    print_digest(ws_select(sorter, &params, &error), "select", 0);
    const ws_select_params positions = {
        .count = COUNT, .flags = at(INPUT), .output = at(OUTPUT), .selected_count = at(RESULT)};
    load(WS_KEY_U32);
    print_digest(ws_select(sorter, &positions, &error), "select", 1);
}

static void use_sums(ws_sorter *sorter, ws_key_type type) {
    ws_reduce_params reduce = {.input = at(INPUT),
                               .type = type,
                               .count = COUNT,
                               .result = at(RESULT),
                               .device_count = at(BOUNDS + 8)};
    static const ws_operation operations[] = {WS_OP_SUM, WS_OP_MIN, WS_OP_MAX};
    for (size_t i = 0; i < 3; i++) {
        reduce.operation = operations[i];
        load(type);
        print_digest(ws_reduce(sorter, &reduce, &error), "reduce", (int)reduce.operation);
    }
    ws_scan_params scan = {.input = at(INPUT), .type = type, .count = COUNT, .output = at(OUTPUT)};
    print_digest(ws_scan(sorter, &scan, &error), "scan", (int)type);
    scan.output = scan.input;
    scan.exclusive = true;
    scan.device_count = at(BOUNDS + 4);
    print_digest(ws_scan(sorter, &scan, &error), "scan in place", (int)type);
}

static void use_prepare(ws_sorter *sorter) {
    const ws_sort_params sort = {.keys = at(INPUT), .count = COUNT, .method = WS_SORT_MERGE};
    const ws_prepare_params calls = {
        .sort = &sort,
        .argsort = &(ws_argsort_params){.keys = at(INPUT), .count = COUNT, .order = at(OUTPUT)},
        .select = &(ws_select_params){.count = COUNT,
                                      .flags = at(INPUT),
                                      .output = at(OUTPUT),
                                      .selected_count = at(RESULT)},
        .reduce = &(ws_reduce_params){.input = at(INPUT), .count = COUNT, .result = at(RESULT)},
        .scan = &(ws_scan_params){.input = at(INPUT), .count = COUNT, .output = at(OUTPUT)},
        .keys = &sort};
    require(ws_sorter_trim(sorter, &error), "trim");
    printf("scratch after trimming: %zu\n", ws_sorter_scratch_size(sorter));
    require(ws_sorter_prepare(sorter, &calls, &error), "prepare");
    const size_t prepared = ws_sorter_scratch_size(sorter);
    load(sort.type);
    print_digest(ws_sort(sorter, &sort, &error), "prepared sort", 0);
    require(prepared > 0 && ws_sorter_scratch_size(sorter) == prepared, "allocating beforehand");
}

int main(void) {
    open_context();
    const ws_sorter_params how = {.get_proc_address = eglGetProcAddress, .path = WS_PATH_SOFTWARE};
    ws_sorter *sorter = ws_sorter_create(&how, &error);
    require(sorter != NULL, "create");
    printf("path: %d\n", (int)ws_sorter_path(sorter));
    use_argsort(sorter);
    use_select(sorter);
    for (ws_key_type type = WS_KEY_I32; type <= WS_KEY_F32; type++)
        use_sums(sorter, type);
    use_prepare(sorter);
    require(!ws_reduce(sorter, &(ws_reduce_params){.input = at(INPUT), .count = COUNT}, &error),
            "refusing to reduce to nowhere");
    printf("no result: status %d\n", (int)error.status);
    ws_sorter_destroy(sorter);
    return 0;
}
