// The part of the OpenGL runner that the sort library has too: it compiles a plan's shaders, and
// queues its passes on buffers that someone else owns. It never waits for the GPU.
//
// A desktop resets a GPU that spends about two seconds on one job, and a job is everything queued
// of the dispatches since the last flush. So the dispatcher adds up the passes' costs, and splits
// and flushes.
#ifndef WS_GPU_GL_DISPATCHER_H
#define WS_GPU_GL_DISPATCHER_H

#include "gpu/gl/gl.h"
#include "gpu/source.h"

// The work of one job, in nanoseconds on an H100. A GPU a hundred times slower takes 0.5 s.
enum { WS_GL_JOB_COST = 5000000 };

// Where one of the plan's buffers lies. With no GL buffer, its binding is left as it is.
typedef struct ws_gl_place {
    GLuint buffer;
    size_t offset;
    // Bytes of the guard zones to bind on each side of the data. Some drivers drop a write outside
    // the bound range, which would hide it from a guard zone.
    size_t margin;
} ws_gl_place;

// Set the first four fields; the rest starts zeroed.
typedef struct ws_gl_dispatcher {
    const ws_gl *gl;
    const ws_gl_info *info;
    ws_sources sources;
    double job_cost;

    ws_gl_place places[WS_MAX_BUFFERS]; // set by the owner, for each of the plan's buffers
    double queued_cost;                 // since the last flush
    struct ws_gl_program *compiled;     // a list of every program that it has compiled
    struct ws_gl_program *programs[WS_MAX_KERNELS]; // those of the plan's kernels
    size_t grids_written, grids_used; // by the latest run of the plan's grid writer, and since then
} ws_gl_dispatcher;

// Compiles those of the plan's shaders that it has not compiled before.
bool ws_gl_dispatcher_compile(ws_gl_dispatcher *dispatcher, const ws_plan *plan, ws_error *error);

// Where the driver can, compiles the new shaders of all these plans at once, so that the wait is
// only for the slowest. Any failure is left for ws_gl_dispatcher_compile, which also calls this.
void ws_gl_dispatcher_compile_together(ws_gl_dispatcher *dispatcher, const ws_plan *plans,
                                       size_t count);

// Some drivers finish compiling only at a program's first dispatch. This gives each program one
// that does nothing.
void ws_gl_dispatcher_warm_up(const ws_gl_dispatcher *dispatcher);

// These take the plan that was compiled last. Arguments of WS_ARG_BYTES are the caller's to set.
// A plan with indirect passes must be dispatched whole and in order.
GLuint ws_gl_dispatcher_program(const ws_gl_dispatcher *dispatcher, size_t kernel);
void ws_gl_dispatch(ws_gl_dispatcher *dispatcher, const ws_plan *plan, const ws_pass *pass);

// Deletes the programs only if their context is the current one.
void ws_gl_dispatcher_free(ws_gl_dispatcher *dispatcher, bool is_in_its_context);

#endif
