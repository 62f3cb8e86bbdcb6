// The OpenGL objects that compute work needs: buffers, buffer textures and programs.
#ifndef WS_GPU_GL_OBJECTS_H
#define WS_GPU_GL_OBJECTS_H

#include "gpu/gl/state.h"
#include "gpu/source.h"

// Contents are undefined. Returns 0 on failure.
GLuint ws_gl_buffer_create(const ws_gl *gl, size_t size, const char *label, ws_error *error);

// Creates a buffer that only the GPU uses. NVIDIA's ordinary buffers lose a third of their
// bandwidth once a shader touches more than about 600 MB of them. Sparse ones do not, so there a
// large buffer is sparse and committed whole, and may be up to 2 MiB larger than `size`.
GLuint ws_gl_scratch_create(const ws_gl *gl, const ws_gl_info *info, size_t size, const char *label,
                            ws_error *error);

// Deletes *buffer, if any, and zeroes it.
void ws_gl_buffer_destroy(const ws_gl *gl, GLuint *buffer);

size_t ws_gl_buffer_size(const ws_gl *gl, GLuint buffer);

// Whether it is mapped in a way that bars shaders from using it. A persistent mapping does not.
bool ws_gl_buffer_is_locked(const ws_gl *gl, GLuint buffer);

// What was bound to an image unit, so that it can be put back.
typedef struct ws_gl_image_binding {
    GLint texture, level, is_layered, layer, access, format;
} ws_gl_image_binding;

// The textures of one dispatch and the caller's images that they replace, by unit. It starts
// zeroed.
typedef struct ws_gl_textures {
    GLuint names[WS_GL_STORAGE_SLOTS];
    ws_gl_image_binding replaced[WS_GL_STORAGE_SLOTS];
} ws_gl_textures;

void ws_gl_textures_bind(const ws_gl *gl, ws_gl_textures *textures, GLuint unit, ws_gl_range range);

// Deletes the textures, and puts back the images that they replaced.
void ws_gl_textures_release(const ws_gl *gl, const ws_gl_textures *textures);

GLuint ws_gl_compute_program(const ws_gl *gl, const ws_sources *sources, const char *name,
                             const char *defines, ws_error *error);

// The same in two halves, between which a driver can work on several programs at once. They say
// nothing of why a program fails, and tell the sources' listener nothing.
GLuint ws_gl_start_compute_program(const ws_gl *gl, const ws_sources *sources, const char *name,
                                   const char *defines);
GLuint ws_gl_finish_program(const ws_gl *gl, GLuint program, const char *name);

GLuint ws_gl_draw_program(const ws_gl *gl, const ws_sources *sources, const char *vertex_name,
                          const char *fragment_name, ws_error *error);

#endif
