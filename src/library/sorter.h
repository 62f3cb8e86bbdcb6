// What a ws_sorter holds, and the steps by which it serves a call.
#ifndef WS_LIBRARY_SORTER_H
#define WS_LIBRARY_SORTER_H

#include "gpu/gl/dispatcher.h"
#include "gpu/gl/state.h"
#include "library/call.h"

// An object in a sorter's GL context, by which it can tell that this context is current.
typedef struct ws_context_mark {
    GLuint shader; // It is never compiled, and only holds `text` as its source.
    char text[80];
} ws_context_mark;

bool ws_context_mark_create(const ws_gl *gl, ws_context_mark *mark, ws_error *error);

// True in the mark's context, and in contexts that share its objects. False in any other context,
// with no context, and once the context is lost. It raises no GL error in a working context.
bool ws_context_mark_is_here(const ws_gl *gl, const ws_context_mark *mark);

struct ws_sorter {
    ws_gl gl;
    ws_gl_info info;
    ws_context_mark mark;
    ws_sort_device device;
    ws_gl_dispatcher dispatcher;
    ws_plan plan;    // of the latest call; its memory is used again
    uint64_t random; // It starts as the sorter's address, so that no input can be made to suit it.

    // The memory for those of a plan's buffers that are not the caller's, mostly by their index
    // in the plan.
    struct {
        GLuint buffer;
        size_t size;
    } scratch[WS_MAX_BUFFERS];

    // The last of those is only ever WS_NUMBERS_ENTRIES. In its first `known_bytes`, no word is of
    // a later epoch than this.
    uint32_t epoch;
    size_t known_bytes;

    bool is_short_of_memory; // Records have found no room, so the plain radix sort takes their
                             // place.
};

// Every call starts with this check. It fails if `sorter` or `params` is NULL, or if the sorter's
// context is not current.
bool ws_sorter_accepts(const ws_sorter *sorter, const void *params, ws_error *error);

// Queues all of the call's work, or none.
bool ws_sorter_run(ws_sorter *sorter, const ws_sorter_call *call, ws_error *error);

// Makes the call's plan, compiles its shaders, and gives the size of each scratch buffer it needs.
bool ws_sorter_plan(ws_sorter *sorter, const ws_sorter_call *call, size_t sizes[WS_MAX_BUFFERS],
                    ws_error *error);

// Gives the size of each scratch buffer that the sorter's plan, which is of that call, needs.
bool ws_sorter_measure(const ws_sorter *sorter, const ws_sorter_call *call,
                       size_t sizes[WS_MAX_BUFFERS], ws_error *error);

// Tells the dispatcher where the plan's buffers are, once the scratch buffers have been reserved.
void ws_sorter_place(ws_sorter *sorter, const ws_sorter_call *call);

// Makes each scratch buffer at least as large as `sizes` says. A buffer that must grow does so by
// at least `percent_more`, if memory allows, so that a growing count seldom allocates.
bool ws_sorter_reserve(ws_sorter *sorter, const size_t sizes[WS_MAX_BUFFERS], size_t percent_more,
                       ws_error *error);

// Checks that the driver can bind each of the call's arrays. The buffers need not exist yet.
bool ws_call_check_sizes(const ws_sorter *sorter, const ws_sorter_call *call, ws_error *error);

// Checks that each array is aligned, lies within a buffer, and overlaps none that is written.
bool ws_call_check_buffers(const ws_sorter *sorter, const ws_sorter_call *call, ws_error *error);

#endif
