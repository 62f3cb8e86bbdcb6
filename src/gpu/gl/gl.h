// A GL context's functions, and what the context can do.
//
// Every GL call goes through a table that belongs to one context. In the program that table is
// GLAD's. The library, built alone, has a small one of its own with the same field names, so that
// it needs only a C compiler and never meets its caller's loader.
#ifndef WS_GPU_GL_GL_H
#define WS_GPU_GL_GL_H

#include "base/core.h"

#include <warpscope/sort.h>

#ifndef WS_LIBRARY_ALONE
#include <glad/gl.h>
#endif
#include "gpu/gl/names.h"

#ifdef WS_LIBRARY_ALONE
#define WS_GL_FIELD(result, name, parameters) result(WS_GL_CALL *name) parameters;
typedef struct ws_gl {
    int ES_VERSION_3_1;
    WS_GL_COMMON_FUNCTIONS(WS_GL_FIELD)
    WS_GL_DESKTOP_FUNCTIONS(WS_GL_FIELD)
} ws_gl;
#else
typedef GladGLContext ws_gl;
#endif

// The storage bindings that OpenGL 4.3 promises. OpenGL ES promises half as many.
enum { WS_GL_STORAGE_SLOTS = 8 };

typedef ws_gl_function (*ws_gl_loader)(const char *name);

// Fails unless the current context is at least OpenGL 4.3 or OpenGL ES 3.1. BufferStorage and
// BufferPageCommitmentARB are NULL where the context lacks their extensions.
bool ws_gl_load(ws_gl *gl, ws_gl_loader get_proc_address, ws_error *error);

static inline bool ws_gl_is_es(const ws_gl *gl) {
    return gl->ES_VERSION_3_1 != 0;
}

// How many of the first WS_GL_STORAGE_SLOTS storage bindings the context has.
GLuint ws_gl_storage_slots(const ws_gl *gl);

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
    bool compiles_in_parallel;   // on threads of its own, if it is asked to
    bool prefers_textures;       // to storage blocks, for reading; see texture.c
} ws_gl_info;

ws_gl_info ws_gl_describe(const ws_gl *gl);

// Whether the driver is NVIDIA's own, and not one of Mesa's for the same hardware.
bool ws_gl_is_nvidias_own(const ws_gl_info *info);

// Turns a pending GL error into a ws_error. Not for the library: the error may be its caller's.
bool ws_gl_check(const ws_gl *gl, const char *activity, ws_error *error);

#endif
