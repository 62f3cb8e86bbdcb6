// The sorter's inside.
#ifndef WS_LIBRARY_SORTER_H
#define WS_LIBRARY_SORTER_H

#include "gpu/gl/dispatcher.h"
#include "library/mark.h"
#include "library/planner.h"

struct ws_sorter {
    ws_gl gl;
    ws_gl_info info;
    ws_context_mark mark;
    ws_sort_device device;
    ws_gl_dispatcher dispatcher;           // its places own the scratch buffers
    size_t scratch_sizes[WS_SORT_BUFFERS]; // as allocated
    ws_plan plan;                          // of the latest call
};

// Checks a call's arguments. `result` is NULL unless the call is a check.
bool ws_sorter_check(const ws_sorter *sorter, const ws_sort_params *params,
                     const ws_buffer_ref *result, ws_error *error);

#endif
