// A GL context's functions and what it can do. All GL calls go through this table, so the
// sort library never meets its caller's loader.
#ifndef WS_GPU_GL_GL_H
#define WS_GPU_GL_GL_H

#include "base/text.h"

#include <glad/gl.h>
#include <stdint.h>

typedef GladGLContext ws_gl;

// Fails unless the current context is OpenGL 4.3 or later.
bool ws_gl_load(ws_gl *gl, GLADloadfunc get_proc_address, ws_error *error);

// glGetIntegerv, for one value that is not negative.
uint32_t ws_gl_get(const ws_gl *gl, GLenum name);

typedef struct ws_gl_info {
    ws_label vendor, renderer, version;
    bool software;            // runs on the CPU, as llvmpipe does
    uint32_t max_groups[3];   // work groups per axis
    uint32_t max_group_size;  // invocations per work group
    uint32_t shared_bytes;    // per work group
    uint64_t max_block_bytes; // per storage block
    uint32_t offset_alignment;
    uint32_t subgroup_size; // 0 without GL_KHR_shader_subgroup's ballots and shuffles
    bool has_ballots;       // GL_ARB_shader_ballot's, with the 64-bit integers that they need
} ws_gl_info;

ws_gl_info ws_gl_describe(const ws_gl *gl);

bool ws_gl_is_nvidias_own(const ws_gl_info *info); // driver

// Turns a pending GL error into a ws_error. Not for the library: the error may be its caller's.
bool ws_gl_check(const ws_gl *gl, const char *activity, ws_error *error);

#endif
