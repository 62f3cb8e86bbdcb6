// Which GPU a context runs on.
#include "gpu/context/context.h"

// From GL_EXT_memory_object and GL_NVX_gpu_memory_info.
enum { DEVICE_UUID = 0x9597, DEDICATED_KIBIBYTES = 0x9047 };

void ws_context_describe(ws_context *context) {
    typedef void (*bytes_query)(GLenum target, GLuint index, GLubyte * data);
    const ws_gl *gl = &context->gl;
    ws_gpu *gpu = &context->gpu;
    context->info = ws_gl_describe(gl);
    const char *name = context->info.renderer.text;
    *gpu = (ws_gpu){.maker = ws_gpu_maker_of(context->info.vendor.text, name)};
    if (context->info.software)
        return;
    gpu->kind = ws_gpu_name_is_integrated(name) ? WS_GPU_INTEGRATED : WS_GPU_DISCRETE;
    const bytes_query get_bytes = (bytes_query)context->get_proc_address("glGetUnsignedBytei_vEXT");
    if (get_bytes && ws_gl_has(gl, "GL_EXT_memory_object"))
        get_bytes(DEVICE_UUID, 0, gpu->uuid);
    GLint kibibytes = 0;
    if (ws_gl_has(gl, "GL_NVX_gpu_memory_info"))
        gl->GetIntegerv(DEDICATED_KIBIBYTES, &kibibytes);
    gpu->size = (uint32_t)kibibytes;
}
