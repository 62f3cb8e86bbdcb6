#include "gpu/gl/gl.h"

static ws_label get_string(const ws_gl *gl, GLenum name) {
    const GLubyte *text = gl->GetString ? gl->GetString(name) : NULL;
    return ws_format("%s", text ? (const char *)text : "unknown");
}

uint32_t ws_gl_get(const ws_gl *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (uint32_t)value;
}

bool ws_gl_load(ws_gl *gl, GLADloadfunc get_proc_address, ws_error *error) {
    *gl = (ws_gl){0};
    if (!gladLoadGLContext(gl, get_proc_address))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "no OpenGL context is current on this thread");
    if (!gl->VERSION_4_3)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "compute shaders need OpenGL 4.3, but %s offers %s; update the driver",
                       get_string(gl, GL_RENDERER).text, get_string(gl, GL_VERSION).text);
    return true;
}

static const char *const software_renderers[] = {"llvmpipe", "softpipe", "swiftshader", "swrast",
                                                 NULL};

static uint32_t subgroup_size(const ws_gl *gl) {
    const uint32_t needed =
        GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR | GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR;
    const bool usable = gl->KHR_shader_subgroup &&
                        (ws_gl_get(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_COMPUTE_SHADER_BIT) &&
                        (ws_gl_get(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
    return usable ? ws_gl_get(gl, GL_SUBGROUP_SIZE_KHR) : 0;
}

ws_gl_info ws_gl_describe(const ws_gl *gl) {
    ws_gl_info info = {
        .vendor = get_string(gl, GL_VENDOR),
        .renderer = get_string(gl, GL_RENDERER),
        .version = get_string(gl, GL_VERSION),
        .max_group_size = ws_gl_get(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
        .shared_bytes = ws_gl_get(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
        .offset_alignment = ws_gl_get(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
        .subgroup_size = subgroup_size(gl),
        .has_ballots = gl->ARB_shader_ballot && gl->ARB_gpu_shader_int64,
    };
    info.software = ws_contains_any(info.renderer.text, software_renderers);
    for (GLuint axis = 0; axis < 3; axis++) {
        GLint groups = 0;
        gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &groups);
        info.max_groups[axis] = (uint32_t)groups;
    }
    GLint64 block_bytes = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    // Some drivers sign-extend a limit between 2 and 4 GiB.
    info.max_block_bytes = block_bytes < 0 ? (uint32_t)block_bytes : (uint64_t)block_bytes;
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
