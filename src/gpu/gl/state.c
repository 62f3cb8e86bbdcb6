#include "gpu/gl/state.h"

// Only compatibility contexts have it, so the loader's header does not.
enum { LIST_INDEX = 0x0b33 };

static const GLenum stages[WS_GL_STAGES] = {GL_VERTEX_SHADER,          GL_TESS_CONTROL_SHADER,
                                            GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                            GL_FRAGMENT_SHADER,        GL_COMPUTE_SHADER};

void ws_gl_bind_storage(const ws_gl *gl, GLuint slot, ws_gl_range range) {
    if (range.buffer && range.size > 0)
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, range.buffer, (GLintptr)range.offset,
                            (GLsizeiptr)range.size);
    else
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, range.buffer);
}

static bool program_flag(const ws_gl *gl, GLuint program, GLenum name) {
    GLint value = GL_FALSE;
    gl->GetProgramiv(program, name, &value);
    return value != GL_FALSE;
}

static bool is_recording_a_list(const ws_gl *gl) {
    if (ws_gl_is_es(gl))
        return false;
    const uint32_t profile = ws_gl_get(gl, GL_CONTEXT_PROFILE_MASK);
    return (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) && ws_gl_get(gl, LIST_INDEX) != 0;
}

static bool save_stage(const ws_gl *gl, GLuint program, GLenum stage, ws_gl_subroutines *saved,
                       ws_error *error) {
    saved->count = 0;
    // Mesa raises an error if asked for the locations of a stage that the program lacks.
    GLint uniforms = 0;
    if (program)
        gl->GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &uniforms);
    if (uniforms == 0)
        return true;
    gl->GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &saved->count);
    if (saved->count > WS_GL_MAX_SUBROUTINES)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "program %u has more than %d subroutine uniforms in one stage, which is too "
                       "many to put back; use another program first",
                       program, WS_GL_MAX_SUBROUTINES);
    for (GLint location = 0; location < saved->count; location++)
        gl->GetUniformSubroutineuiv(stage, location, &saved->choices[location]);
    return true;
}

static bool save_subroutines(const ws_gl *gl, ws_gl_state *state, ws_error *error) {
    // A pipeline counts only while no program is current.
    const GLuint pipeline = state->program ? 0 : ws_gl_get(gl, GL_PROGRAM_PIPELINE_BINDING);
    for (size_t i = 0; i < WS_GL_STAGES; i++) {
        GLint program = (GLint)state->program;
        if (pipeline)
            gl->GetProgramPipelineiv(pipeline, stages[i], &program);
        if (program && !program_flag(gl, (GLuint)program, GL_LINK_STATUS))
            program = 0; // it goes on running in the pipeline, but answers no questions
        if (!save_stage(gl, (GLuint)program, stages[i], &state->subroutines[i], error))
            return false;
    }
    return true;
}

GLuint ws_gl_if_alive(const ws_gl *gl, GLuint buffer) {
    return buffer && gl->IsBuffer(buffer) ? buffer : 0;
}

static void save_buffers(const ws_gl *gl, ws_gl_state *state) {
    state->storage_buffer = ws_gl_if_alive(gl, ws_gl_get(gl, GL_SHADER_STORAGE_BUFFER_BINDING));
    state->copy_read_buffer = ws_gl_if_alive(gl, ws_gl_get(gl, GL_COPY_READ_BUFFER_BINDING));
    state->copy_write_buffer = ws_gl_if_alive(gl, ws_gl_get(gl, GL_COPY_WRITE_BUFFER_BINDING));
    state->indirect_buffer = ws_gl_if_alive(gl, ws_gl_get(gl, GL_DISPATCH_INDIRECT_BUFFER_BINDING));
    state->slot_count = ws_gl_storage_slots(gl);
    for (GLuint slot = 0; slot < state->slot_count; slot++) {
        GLint buffer = 0;
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, slot, &buffer);
        ws_gl_range *range = &state->slots[slot];
        *range = (ws_gl_range){.buffer = ws_gl_if_alive(gl, (GLuint)buffer)};
        if (!range->buffer)
            continue;
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, slot, &range->offset);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, slot, &range->size);
    }
}

// A program that was deleted while current ceases to exist when another takes its place, unless
// it is also some pipeline's active program.
static GLuint keep_alive(const ws_gl *gl, GLuint program) {
    GLuint keeper = 0;
    if (program && program_flag(gl, program, GL_DELETE_STATUS)) {
        gl->GenProgramPipelines(1, &keeper);
        gl->ActiveShaderProgram(keeper, program);
    }
    return keeper;
}

bool ws_gl_state_save(const ws_gl *gl, ws_gl_state *state, ws_error *error) {
    if (is_recording_a_list(gl))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "a display list is being recorded; call glEndList first");
    state->program = ws_gl_get(gl, GL_CURRENT_PROGRAM);
    if (state->program && !program_flag(gl, state->program, GL_LINK_STATUS))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "the current program, %u, failed its last link, so it could not be made "
                       "current again; link it, or call glUseProgram(0) first",
                       state->program);
    if (!ws_gl_is_es(gl) && !save_subroutines(gl, state, error))
        return false;
    save_buffers(gl, state);
    state->keeper = keep_alive(gl, state->program);

    // No other program can be made current while transform feedback is running.
    state->paused_feedback =
        ws_gl_get(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) && !ws_gl_get(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
    if (state->paused_feedback)
        gl->PauseTransformFeedback();
    return true;
}

void ws_gl_state_restore(const ws_gl *gl, const ws_gl_state *state) {
    for (GLuint slot = 0; slot < state->slot_count; slot++)
        ws_gl_bind_storage(gl, slot, state->slots[slot]);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, state->storage_buffer);
    gl->BindBuffer(GL_COPY_READ_BUFFER, state->copy_read_buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, state->copy_write_buffer);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, state->indirect_buffer);

    gl->UseProgram(state->program);
    for (size_t i = 0; !ws_gl_is_es(gl) && i < WS_GL_STAGES; i++) {
        const ws_gl_subroutines *saved = &state->subroutines[i];
        if (saved->count > 0)
            gl->UniformSubroutinesuiv(stages[i], saved->count, saved->choices);
    }
    if (state->keeper)
        gl->DeleteProgramPipelines(1, &state->keeper);
    if (state->paused_feedback)
        gl->ResumeTransformFeedback();
}
