// Building GL programs from source files. Each function returns 0 on failure.
#ifndef WS_GPU_GL_PROGRAM_H
#define WS_GPU_GL_PROGRAM_H

#include "gpu/gl/gl.h"
#include "gpu/source.h"

GLuint ws_gl_compute_program(const ws_gl *gl, const ws_sources *sources, const char *name,
                             const char *defines, ws_error *error);
GLuint ws_gl_draw_program(const ws_gl *gl, const ws_sources *sources, const char *vertex_name,
                          const char *fragment_name, ws_error *error);

#endif
