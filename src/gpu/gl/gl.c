#include "gpu/gl/gl.h"

static ws_label get_string(const ws_gl *gl, GLenum name) {
    const GLubyte *text = gl->GetString(name);
    return ws_format("%s", text ? (const char *)text : "unknown");
}

uint32_t ws_gl_get(const ws_gl *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (uint32_t)value;
}

bool ws_gl_has(const ws_gl *gl, const char *extension) {
    const uint32_t count = ws_gl_get(gl, GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++) {
        const char *listed = (const char *)gl->GetStringi(GL_EXTENSIONS, i);
        if (listed && strcmp(listed, extension) == 0)
            return true;
    }
    return false;
}

void ws_gl_label(const ws_gl *gl, GLenum kind, GLuint object, const char *label) {
    if (!ws_gl_is_es(gl))
        gl->ObjectLabel(kind, object, -1, label);
}

// 43 for "4.3.0 NVIDIA", and 31 for "OpenGL ES 3.1 Mesa". Old contexts have no query for it.
static long version_number(const char *version) {
    char *rest = NULL;
    const long major = strtol(version + strcspn(version, "0123456789"), &rest, 10);
    return 10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
}

GLuint ws_gl_storage_slots(const ws_gl *gl) {
    const uint32_t bindings = ws_gl_get(gl, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    return WS_MIN(bindings, WS_GL_STORAGE_SLOTS);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of types
#ifdef WS_LIBRARY_ALONE
#define LOAD_FUNCTION(result, name, parameters)                                                    \
    gl->name = (result(WS_GL_CALL *) parameters)get_proc_address("gl" #name);

static void fill_table(ws_gl *gl, bool is_es, ws_gl_loader get_proc_address) {
    gl->ES_VERSION_3_1 = is_es;
    WS_GL_COMMON_FUNCTIONS(LOAD_FUNCTION)
    WS_GL_DESKTOP_FUNCTIONS(LOAD_FUNCTION)
    if (!gl->GetIntegerv || !gl->GetStringi || !ws_gl_has(gl, "GL_ARB_buffer_storage"))
        gl->BufferStorage = NULL;
    if (!gl->BufferStorage || !ws_gl_has(gl, "GL_ARB_sparse_buffer"))
        gl->BufferPageCommitmentARB = NULL;
}
#else
#define AGREES_WITH_GLAD(result, name, parameters)                                                 \
    _Static_assert(_Generic((ws_gl){0}.name, result(WS_GL_CALL *) parameters : 1, default : 0),    \
                   #name);
WS_GL_COMMON_FUNCTIONS(AGREES_WITH_GLAD)
WS_GL_DESKTOP_FUNCTIONS(AGREES_WITH_GLAD)

static void fill_table(ws_gl *gl, bool is_es, ws_gl_loader get_proc_address) {
    (is_es ? gladLoadGLES2Context : gladLoadGLContext)(gl, get_proc_address);
}
#endif
#define LIST_FUNCTION(result, name, parameters) {"gl" #name, gl->name != NULL},
// NOLINTEND(bugprone-macro-parentheses)

// The name of a function that the context has and the loader did not give, or NULL.
static const char *missing_function(const ws_gl *gl) {
    const struct {
        const char *name;
        bool is_there;
    } common[] = {WS_GL_COMMON_FUNCTIONS(LIST_FUNCTION)},
      desktop[] = {WS_GL_DESKTOP_FUNCTIONS(LIST_FUNCTION)};
    for (size_t i = 0; i < WS_COUNT(common); i++)
        if (!common[i].is_there)
            return common[i].name;
    // The first two of these come with extensions.
    for (size_t i = 2; !ws_gl_is_es(gl) && i < WS_COUNT(desktop); i++)
        if (!desktop[i].is_there)
            return desktop[i].name;
    return NULL;
}

bool ws_gl_load(ws_gl *gl, ws_gl_loader get_proc_address, ws_error *error) {
    *gl = (ws_gl){.GetString =
                      (const GLubyte *(WS_GL_CALL *)(GLenum))get_proc_address("glGetString")};
    // wglGetProcAddress gives no function of OpenGL 1.1.
    if (!gl->GetString && get_proc_address("glCreateShader"))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "get_proc_address does not give glGetString; on Windows, it must also look "
                       "in opengl32.dll, as GLFW's and SDL's do");
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "no OpenGL context is current on this thread");
    const bool is_es = strstr(version, "OpenGL ES") == version;
    if (version_number(version) < (is_es ? 31 : 43))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "compute shaders need %s, but %s offers %s; update the driver",
                       is_es ? "OpenGL ES 3.1" : "OpenGL 4.3", get_string(gl, GL_RENDERER).text,
                       version);
    fill_table(gl, is_es, get_proc_address);
    return !missing_function(gl) ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED, "get_proc_address does not give %s",
                   missing_function(gl));
}

static const char software_renderers[] = "llvmpipe, softpipe, swiftshader, swrast";

static uint32_t subgroup_size(const ws_gl *gl) {
    const uint32_t needed =
        GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR | GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR;
    const bool usable = ws_gl_has(gl, "GL_KHR_shader_subgroup") &&
                        (ws_gl_get(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) &&
                        (ws_gl_get(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
    return usable ? ws_gl_get(gl, GL_SUBGROUP_SIZE_KHR) : 0;
}

// Whether any range that can be a storage block can be a texture too.
static bool textures_cover_blocks(const ws_gl *gl, const ws_gl_info *info) {
    return !ws_gl_is_es(gl) &&
           4 * (uint64_t)ws_gl_get(gl, GL_MAX_TEXTURE_BUFFER_SIZE) >= info->max_block_bytes &&
           ws_gl_get(gl, GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT) <= info->offset_alignment;
}

ws_gl_info ws_gl_describe(const ws_gl *gl) {
    ws_gl_info info = {
        .vendor = get_string(gl, GL_VENDOR),
        .renderer = get_string(gl, GL_RENDERER),
        .version = get_string(gl, GL_VERSION),
        .is_es = ws_gl_is_es(gl),
        .max_group_size = ws_gl_get(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
        .max_blocks = ws_gl_get(gl, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
        .shared_bytes = ws_gl_get(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
        .offset_alignment = ws_gl_get(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
        .subgroup_size = subgroup_size(gl),
        .has_int64 = ws_gl_has(gl, "GL_ARB_gpu_shader_int64"),
    };
    info.has_ballots = info.has_int64 && ws_gl_has(gl, "GL_ARB_shader_ballot");
    info.prefers_sparse_buffers = ws_gl_is_nvidias_own(&info) && gl->BufferStorage &&
                                  gl->BufferPageCommitmentARB &&
                                  ws_gl_has(gl, "GL_NVX_gpu_memory_info");
    info.compiles_in_parallel = ws_gl_is_nvidias_own(&info) && gl->MaxShaderCompilerThreadsARB &&
                                ws_gl_has(gl, "GL_ARB_parallel_shader_compile");
    info.software = ws_contains_any(info.renderer.text, software_renderers);
    for (GLuint axis = 0; axis < 3; axis++) {
        GLint groups = 0;
        gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &groups);
        info.max_groups[axis] = (uint32_t)groups;
    }
    GLint widest_group = 0;
    gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &widest_group);
    info.max_group_size = WS_MIN(info.max_group_size, (uint32_t)widest_group);
    info.max_blocks = WS_MIN(info.max_blocks, ws_gl_storage_slots(gl));
    GLint64 block_bytes = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    // Some drivers sign-extend a limit between 2 and 4 GiB.
    info.max_block_bytes = block_bytes < 0 ? (uint32_t)block_bytes : (uint64_t)block_bytes;
    info.prefers_textures = info.software && textures_cover_blocks(gl, &info);
    return info;
}

// Mesa's drivers for NVIDIA's hardware have another compiler, whatever vendor they name.
bool ws_gl_is_nvidias_own(const ws_gl_info *info) {
    return ws_contains_ignoring_case(info->vendor.text, "NVIDIA") &&
           ws_contains_ignoring_case(info->version.text, "NVIDIA") &&
           !ws_contains_ignoring_case(info->version.text, "Mesa");
}

bool ws_gl_check(const ws_gl *gl, const char *activity, ws_error *error) {
    const GLenum code = gl->GetError();
    if (code == GL_OUT_OF_MEMORY)
        return WS_FAIL(error, WS_ERROR_MEMORY, "OpenGL ran out of memory while %s", activity);
    return code == GL_NO_ERROR ||
           WS_FAIL(error, WS_ERROR_DEVICE, "OpenGL error 0x%04x while %s", code, activity);
}
