// Building GL programs from source files. Each function returns 0 on failure.
#include "gpu/gl/objects.h"

typedef struct shader_file {
    GLenum kind;
    const char *name;
} shader_file;

static bool attach(const ws_gl *gl, GLuint program, const ws_sources *sources, shader_file wanted,
                   const char *defines, ws_error *error) {
    ws_source source;
    if (!ws_source_expand(sources, wanted.name, defines, &source, error))
        return false;
    if (sources->on_compile)
        sources->on_compile(sources->listener, &source);
    const GLuint shader = gl->CreateShader(wanted.kind);
    const GLchar *text = source.text.chars;
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
        ws_source_note_built(sources, &source);
    } else {
        char log[sizeof error->message] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        ws_source_blame(&source, log, error);
    }
    gl->DeleteShader(shader);
    ws_text_free(&source.text);
    return compiled;
}

static bool link_stages(const ws_gl *gl, GLuint program, const char *name, ws_error *error) {
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[sizeof error->message] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return WS_FAIL(error, WS_ERROR_DEVICE, "%s does not link:\n%s", name, log);
}

static GLuint build(const ws_gl *gl, const ws_sources *sources, const shader_file *stages,
                    size_t count, const char *defines, ws_error *error) {
    const GLuint program = gl->CreateProgram();
    const char *name = stages[count - 1].name;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = attach(gl, program, sources, stages[i], defines, error);
    if (!ok || !link_stages(gl, program, name, error)) {
        gl->DeleteProgram(program);
        return 0;
    }
    ws_gl_label(gl, GL_PROGRAM, program, name);
    return program;
}

GLuint ws_gl_compute_program(const ws_gl *gl, const ws_sources *sources, const char *name,
                             const char *defines, ws_error *error) {
    return build(gl, sources, &(shader_file){GL_COMPUTE_SHADER, name}, 1, defines, error);
}

GLuint ws_gl_start_compute_program(const ws_gl *gl, const ws_sources *sources, const char *name,
                                   const char *defines) {
    ws_source source;
    if (!ws_source_expand(sources, name, defines, &source, NULL))
        return 0;
    const GLuint program = gl->CreateProgram(), shader = gl->CreateShader(GL_COMPUTE_SHADER);
    const GLchar *text = source.text.chars;
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->LinkProgram(program);
    gl->DeleteShader(shader);
    ws_text_free(&source.text);
    return program;
}

GLuint ws_gl_finish_program(const ws_gl *gl, GLuint program, const char *name) {
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        ws_gl_label(gl, GL_PROGRAM, program, name);
    else
        gl->DeleteProgram(program);
    return linked ? program : 0;
}

GLuint ws_gl_draw_program(const ws_gl *gl, const ws_sources *sources, const char *vertex_name,
                          const char *fragment_name, ws_error *error) {
    const shader_file stages[] = {{GL_VERTEX_SHADER, vertex_name},
                                  {GL_FRAGMENT_SHADER, fragment_name}};
    return build(gl, sources, stages, WS_COUNT(stages), "", error);
}
