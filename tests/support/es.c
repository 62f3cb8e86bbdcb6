#include "support/es.h"

#include "support/support.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <string.h>

enum { GROUP_SIZE = 128, SHARED_BYTES = 16 << 10, BLOCKS = 4, ALIGNMENT = 256 };

static void WS_GL_CALL get_integer(GLenum name, GLint *value) {
    GL(GetIntegerv)(name, value);
    switch (name) {
    case GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS: *value = GROUP_SIZE; break;
    case GL_MAX_COMPUTE_SHARED_MEMORY_SIZE: *value = SHARED_BYTES; break;
    case GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS:
    case GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS: *value = BLOCKS; break;
    case GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT: *value = ALIGNMENT; break;
    default: break;
    }
}

static void WS_GL_CALL get_indexed(GLenum name, GLuint index, GLint *value) {
    assert_in_range(index, 0, BLOCKS - 1);
    GL(GetIntegeri_v)(name, index, value);
}

static void WS_GL_CALL bind_base(GLenum target, GLuint slot, GLuint buffer) {
    assert_in_range(slot, 0, BLOCKS - 1);
    GL(BindBufferBase)(target, slot, buffer);
}

static void WS_GL_CALL bind_range(GLenum target, GLuint slot, GLuint buffer, GLintptr offset,
                                  GLsizeiptr size) {
    assert_in_range(slot, 0, BLOCKS - 1);
    assert_int_equal(offset % ALIGNMENT, 0);
    GL(BindBufferRange)(target, slot, buffer, offset, size);
}

static void WS_GL_CALL link_program(GLuint program) {
    GLint is_linked = 0, blocks = 0, size[3] = {0};
    GL(LinkProgram)(program);
    GL(GetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked)
        return;
    GL(GetProgramiv)(program, GL_COMPUTE_WORK_GROUP_SIZE, size);
    assert_in_range(size[0], 1, GROUP_SIZE);
    GL(GetProgramInterfaceiv)(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    assert_in_range(blocks, 0, BLOCKS);
    for (GLuint i = 0; i < (GLuint)blocks; i++) {
        GLint binding = 0;
        GL(GetProgramResourceiv)
        (program, GL_SHADER_STORAGE_BLOCK, i, 1, &(GLenum){GL_BUFFER_BINDING}, 1, NULL, &binding);
        assert_in_range(binding, 0, BLOCKS - 1);
    }
}

static ws_gl_function get_least_function(const char *name) {
    const struct {
        const char *name;
        ws_gl_function function;
    } changed[] = {{"glGetIntegerv", (ws_gl_function)get_integer},
                   {"glGetIntegeri_v", (ws_gl_function)get_indexed},
                   {"glBindBufferBase", (ws_gl_function)bind_base},
                   {"glBindBufferRange", (ws_gl_function)bind_range},
                   {"glLinkProgram", (ws_gl_function)link_program},
                   {"glBufferStorage", NULL},
                   {"glGetBufferSubData", NULL},
                   {"glGetProgramStageiv", NULL},
                   {"glObjectLabel", NULL}};
    for (size_t i = 0; i < WS_COUNT(changed); i++)
        if (strcmp(name, changed[i].name) == 0)
            return changed[i].function;
    return eglGetProcAddress(name);
}

// The machine finds the device, and then its context is exchanged.
static int open_with(void **state, ws_gl_loader loader) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1,
                                     EGL_NONE};
    if (open_machine(state) != 0 || !ws_machine_gl(*state, NULL))
        return 1;
    ws_context *context = ((ws_machine *)*state)->context;
    EGLDisplay display = context->native_display;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context->native_context);
    eglBindAPI(EGL_OPENGL_ES_API);
    context->native_context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, version);
    context->get_proc_address = loader;
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->native_context) ||
        !ws_gl_load(&context->gl, loader, NULL))
        return 1;
    context->info = ws_gl_describe(&context->gl);
    return context->info.is_es ? 0 : 1;
}

int open_es_machine(void **state) {
    return open_with(state, eglGetProcAddress);
}

int open_least_es_machine(void **state) {
    return open_with(state, get_least_function);
}
