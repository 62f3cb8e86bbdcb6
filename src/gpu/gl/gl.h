// A GL context's functions and what it can do. All GL calls go through this table, so the
// sort library never meets its caller's loader.
#ifndef WS_GPU_GL_GL_H
#define WS_GPU_GL_GL_H

#include "base/text.h"

#include <warpscope/sort.h>

#ifndef WS_LIBRARY_ALONE
#include "gpu/gl/more_names.h"
#else
#define WS_GL_MORE_FUNCTIONS(DO)
#endif
#include "gpu/gl/names.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define WS_GL_FIELD(result, name, parameters) result(WS_GL_CALL *name) parameters;
#define WS_GL_MORE_FIELD(name) __typeof__(gl##name) *name;
// NOLINTEND(bugprone-macro-parentheses)

// The storage bindings that OpenGL 4.3 promises. OpenGL ES promises half as many.
enum { WS_GL_STORAGE_SLOTS = 8 };

typedef struct ws_gl {
    bool is_es;
    bool has_buffer_storage;
    GLuint storage_slots; // those of WS_GL_STORAGE_SLOTS that the context has
    WS_GL_COMMON_FUNCTIONS(WS_GL_FIELD)
    WS_GL_DESKTOP_FUNCTIONS(WS_GL_FIELD)
    WS_GL_MORE_FUNCTIONS(WS_GL_MORE_FIELD)
} ws_gl;

typedef ws_gl_function (*ws_gl_loader)(const char *name);

// Fails unless the current context is at least OpenGL 4.3 or OpenGL ES 3.1.
bool ws_gl_load(ws_gl *gl, ws_gl_loader get_proc_address, ws_error *error);

bool ws_gl_has(const ws_gl *gl, const char *extension);

// Names an object for debuggers, where the context can.
void ws_gl_label(const ws_gl *gl, GLenum kind, GLuint object, const char *label);

// glGetIntegerv, for one value that is not negative.
uint32_t ws_gl_get(const ws_gl *gl, GLenum name);

typedef struct ws_gl_info {
    ws_label vendor, renderer, version;
    bool software; // runs on the CPU, as llvmpipe does
    bool is_es;
    uint32_t max_groups[3];   // work groups per axis
    uint32_t max_group_size;  // invocations per work group
    uint32_t shared_bytes;    // per work group
    uint64_t max_block_bytes; // per storage block
    uint32_t max_blocks;      // that a compute shader can have, up to WS_GL_STORAGE_SLOTS
    uint32_t offset_alignment;
    uint32_t subgroup_size;      // 0 without GL_KHR_shader_subgroup's ballots and shuffles
    bool has_int64;              // GL_ARB_gpu_shader_int64
    bool has_ballots;            // GL_ARB_shader_ballot's, with the 64-bit integers that they need
    bool prefers_sparse_buffers; // see ws_gl_scratch_create
    bool prefers_textures;       // to storage blocks, for reading; see texture.h
} ws_gl_info;

ws_gl_info ws_gl_describe(const ws_gl *gl);

bool ws_gl_is_nvidias_own(const ws_gl_info *info); // driver

// Turns a pending GL error into a ws_error. Not for the library: the error may be its caller's.
bool ws_gl_check(const ws_gl *gl, const char *activity, ws_error *error);

#endif
