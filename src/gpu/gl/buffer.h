// Buffers that live in device memory. These functions change the two copy binding points only.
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

// These three wait for what shaders have written.
void ws_gl_buffer_copy(const ws_gl *gl, GLuint from, size_t from_offset, GLuint to,
                       size_t to_offset, size_t size);
void ws_gl_buffer_write(const ws_gl *gl, GLuint buffer, size_t offset, size_t size,
                        const void *data);
void ws_gl_buffer_read(const ws_gl *gl, GLuint buffer, size_t offset, size_t size, void *data);

#endif
