#include "gpu/gl/buffer.h"

#include "base/number.h"

GLuint ws_gl_buffer_create(const ws_gl *gl, size_t size, const char *label, ws_error *error) {
    size = WS_MAX(size, 16); // GL has no empty storage
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (gl->has_buffer_storage)
        gl->BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, 0);
    else
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_COPY);
    if (ws_gl_buffer_size(gl, buffer) != size) {
        ws_gl_buffer_destroy(gl, &buffer);
        ws_error_set(error, WS_ERROR_MEMORY, "the GPU has no room for %s (%s); try a smaller size",
                     label, ws_format_bytes((double)size).text);
        return 0;
    }
    ws_gl_label(gl, GL_BUFFER, buffer, label);
    return buffer;
}

void ws_gl_buffer_destroy(const ws_gl *gl, GLuint *buffer) {
    if (*buffer)
        gl->DeleteBuffers(1, buffer);
    *buffer = 0;
}

static GLint64 get_parameter(const ws_gl *gl, GLuint buffer, GLenum name) {
    GLint64 value = 0;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl->GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, name, &value);
    return value;
}

size_t ws_gl_buffer_size(const ws_gl *gl, GLuint buffer) {
    return (size_t)get_parameter(gl, buffer, GL_BUFFER_SIZE);
}

bool ws_gl_buffer_is_locked(const ws_gl *gl, GLuint buffer) {
    if (!get_parameter(gl, buffer, GL_BUFFER_MAPPED))
        return false;
    return !(get_parameter(gl, buffer, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT);
}
