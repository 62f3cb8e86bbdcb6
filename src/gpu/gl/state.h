// The part of a context's state that compute work changes, so that it can be put back.
#ifndef WS_GPU_GL_STATE_H
#define WS_GPU_GL_STATE_H

#include "gpu/gl/gl.h"

enum {
    WS_GL_STAGES = 6,
    WS_GL_MAX_SUBROUTINES = 1024 // locations per stage: the fewest that OpenGL 4.3 promises
};

typedef struct ws_gl_range {
    GLuint buffer;
    GLint64 offset, size; // a size of 0 is the whole buffer
} ws_gl_range;

// The function chosen for each subroutine uniform of one stage. glUseProgram forgets them.
typedef struct ws_gl_subroutines {
    GLint count;
    GLuint choices[WS_GL_MAX_SUBROUTINES];
} ws_gl_subroutines;

typedef struct ws_gl_state {
    GLuint program, storage_buffer, copy_read_buffer, copy_write_buffer, indirect_buffer;
    ws_gl_range slots[WS_GL_STORAGE_SLOTS];
    GLuint slot_count;
    ws_gl_subroutines subroutines[WS_GL_STAGES];
    GLuint keeper;        // a pipeline that keeps a deleted program alive, or 0
    bool paused_feedback; // transform feedback was running, and must be resumed
} ws_gl_state;

void ws_gl_bind_storage(const ws_gl *gl, GLuint slot, ws_gl_range range);

// The buffer, or 0 if a sharing context has deleted it. It then stays bound here, but cannot be
// bound again.
GLuint ws_gl_if_alive(const ws_gl *gl, GLuint buffer);

// Notes the state and readies the context for other programs. ws_gl_state_restore must follow.
// Fails, having changed nothing, where compute work cannot run or the state could not be put back.
bool ws_gl_state_save(const ws_gl *gl, ws_gl_state *state, ws_error *error);
void ws_gl_state_restore(const ws_gl *gl, const ws_gl_state *state);

#endif
