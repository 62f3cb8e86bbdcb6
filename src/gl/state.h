// The part of a context's state that compute work changes, so that it can be put back.
#ifndef WS_GL_STATE_H
#define WS_GL_STATE_H

#include "gl/gl.h"

enum { WS_GL_STORAGE_SLOTS = 8 }; // the fewest that OpenGL 4.3 promises

typedef struct ws_gl_range {
    GLuint buffer;
    GLint64 offset, size; // a size of 0 is the whole buffer
} ws_gl_range;

typedef struct ws_gl_state {
    GLint program, storage_buffer, copy_write_buffer;
    ws_gl_range slots[WS_GL_STORAGE_SLOTS];
} ws_gl_state;

void ws_gl_bind_storage(const ws_gl *gl, GLuint slot, ws_gl_range range);

ws_gl_state ws_gl_state_save(const ws_gl *gl);
void ws_gl_state_restore(const ws_gl *gl, const ws_gl_state *state);

#endif
