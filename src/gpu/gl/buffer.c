#include "gpu/gl/buffer.h"

#include "base/number.h"

// Host traffic goes through a staging buffer, because NVIDIA's driver moves a buffer that the
// host touches into slower memory.
enum { STAGING_BYTES = 16 << 20 };

// A flush after this many bytes keeps a slow GPU clear of the desktop's watchdog.
enum { JOB_BYTES = 256 << 20 };

GLuint ws_gl_buffer_create(const ws_gl *gl, size_t size, const char *label, ws_error *error) {
    size = WS_MAX(size, 16); // GL has no empty storage
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    if (gl->ARB_buffer_storage)
        gl->BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, 0);
    else
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_COPY);
    if (ws_gl_buffer_size(gl, buffer) != size) {
        ws_gl_buffer_destroy(gl, &buffer);
        ws_error_set(error, WS_ERROR_MEMORY, "the GPU has no room for %s (%s); try a smaller size",
                     label, ws_format_bytes((double)size).text);
        return 0;
    }
    gl->ObjectLabel(GL_BUFFER, buffer, -1, label);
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

static void bind_for_copy(const ws_gl *gl, GLuint from, GLuint to) {
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to);
}

static void copy_bound(const ws_gl *gl, size_t from, size_t to, size_t size) {
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from, (GLintptr)to,
                          (GLsizeiptr)size);
}

void ws_gl_buffer_copy(const ws_gl *gl, GLuint from, size_t from_offset, GLuint to,
                       size_t to_offset, size_t size) {
    bind_for_copy(gl, from, to);
    for (size_t done = 0; done < size; done += JOB_BYTES) {
        if (done > 0)
            gl->Flush();
        copy_bound(gl, from_offset + done, to_offset + done, WS_MIN(size - done, JOB_BYTES));
    }
}

void ws_gl_buffer_write(const ws_gl *gl, GLuint buffer, size_t offset, size_t size,
                        const void *data) {
    GLuint staging = 0;
    gl->GenBuffers(1, &staging);
    bind_for_copy(gl, staging, buffer);
    for (size_t done = 0; done < size; done += STAGING_BYTES) {
        const size_t part = WS_MIN(size - done, STAGING_BYTES);
        if (done > 0 && done % JOB_BYTES == 0)
            gl->Flush();
        gl->BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)part, (const char *)data + done,
                       GL_STREAM_DRAW);
        copy_bound(gl, 0, offset + done, part);
    }
    ws_gl_buffer_destroy(gl, &staging);
}

void ws_gl_buffer_read(const ws_gl *gl, GLuint buffer, size_t offset, size_t size, void *data) {
    GLuint staging = 0;
    gl->GenBuffers(1, &staging);
    bind_for_copy(gl, buffer, staging);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)WS_MIN(size, STAGING_BYTES), NULL,
                   GL_STREAM_READ);
    for (size_t done = 0; done < size; done += STAGING_BYTES) {
        const size_t part = WS_MIN(size - done, STAGING_BYTES);
        copy_bound(gl, offset + done, 0, part);
        gl->GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)part, (char *)data + done);
    }
    ws_gl_buffer_destroy(gl, &staging);
}
