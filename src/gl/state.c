#include "gl/state.h"

void ws_gl_bind_storage(const ws_gl *gl, GLuint slot, ws_gl_range range) {
    if (range.buffer && range.size > 0)
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, range.buffer, (GLintptr)range.offset,
                            (GLsizeiptr)range.size);
    else
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, range.buffer);
}

ws_gl_state ws_gl_state_save(const ws_gl *gl) {
    ws_gl_state state = {0};
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state.program);
    gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &state.storage_buffer);
    gl->GetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &state.copy_write_buffer);
    for (GLuint slot = 0; slot < WS_GL_STORAGE_SLOTS; slot++) {
        GLint buffer = 0;
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, slot, &buffer);
        if (!buffer)
            continue;
        state.slots[slot].buffer = (GLuint)buffer;
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, slot, &state.slots[slot].offset);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, slot, &state.slots[slot].size);
    }
    return state;
}

void ws_gl_state_restore(const ws_gl *gl, const ws_gl_state *state) {
    for (GLuint slot = 0; slot < WS_GL_STORAGE_SLOTS; slot++)
        ws_gl_bind_storage(gl, slot, state->slots[slot]);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)state->storage_buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, (GLuint)state->copy_write_buffer);
    // A program that was deleted while in use ceased to exist when another took its place.
    gl->UseProgram(gl->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
}
