// Buffers that live in device memory. These functions change GL_COPY_WRITE_BUFFER only.
#ifndef WS_GPU_GL_BUFFER_H
#define WS_GPU_GL_BUFFER_H

#include "gpu/gl/gl.h"

// Contents are undefined. Returns 0 on failure.
GLuint ws_gl_buffer_create(const ws_gl *gl, size_t size, const char *label, ws_error *error);

// Deletes *buffer, if any, and zeroes it.
void ws_gl_buffer_destroy(const ws_gl *gl, GLuint *buffer);

size_t ws_gl_buffer_size(const ws_gl *gl, GLuint buffer);

// Whether it is mapped in a way that bars shaders from using it. A persistent mapping does not.
bool ws_gl_buffer_is_locked(const ws_gl *gl, GLuint buffer);

#endif
