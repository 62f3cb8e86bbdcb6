// The sorter's inside.
#ifndef WS_LIBRARY_SORTER_H
#define WS_LIBRARY_SORTER_H

#include "gpu/gl/dispatcher.h"
#include "gpu/gl/state.h"
#include "library/call.h"
#include "library/mark.h"

struct ws_sorter {
    ws_gl gl;
    ws_gl_info info;
    ws_context_mark mark;
    ws_sort_device device;
    ws_gl_dispatcher dispatcher;
    ws_plan plan; // of the latest call

    // A plan's buffer that is not the caller's takes the one with the same index here.
    struct {
        GLuint buffer;
        size_t size;
    } scratch[WS_MAX_BUFFERS];
};

// Every call starts with this. It fails if either is NULL, or the sorter's context is not current.
bool ws_sorter_accepts(const ws_sorter *sorter, const void *params, ws_error *error);

// Queues all of the call's work, or none.
bool ws_sorter_run(ws_sorter *sorter, const ws_call *call, ws_error *error);

// Makes the call's plan, compiles its shaders, and gives the size of each scratch buffer it needs.
bool ws_sorter_plan(ws_sorter *sorter, const ws_call *call, size_t sizes[WS_MAX_BUFFERS],
                    ws_error *error);

// Makes each scratch buffer at least as large. One that grows takes `percent_more` than it had, if
// that is more, so that a growing count seldom allocates.
bool ws_sorter_reserve(ws_sorter *sorter, const size_t sizes[WS_MAX_BUFFERS], size_t percent_more,
                       ws_error *error);

// In arguments.c. The first needs no buffer to exist.
bool ws_call_check_sizes(const ws_sorter *sorter, const ws_call *call, ws_error *error);
bool ws_call_check_buffers(const ws_sorter *sorter, const ws_call *call, ws_error *error);

#endif
