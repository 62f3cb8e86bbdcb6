// The shader variants that a sorter has compiled so far.
#ifndef WS_LIBRARY_PROGRAMS_H
#define WS_LIBRARY_PROGRAMS_H

#include "gpu/gl/gl.h"
#include "gpu/source.h"
#include "library/plan.h"

typedef struct ws_sort_program {
    struct ws_sort_program *next;
    ws_sort_shader shader;
    ws_tile_shape shape;
    ws_sort_variant variant;
    GLuint name;
    // Uniform locations; -1 where the shader has no use for one.
    GLint first, max_count, count_on_device, segment_count, first_group, bit_mask, operand;
    GLint args[WS_ARG_COUNT];
} ws_sort_program;

// Finds the pass's program in the list, or compiles and adds it. The list owns the result.
const ws_sort_program *ws_sort_programs_get(ws_sort_program **list, const ws_gl *gl,
                                            const ws_sources *sources, const ws_sort_plan *plan,
                                            const ws_sort_pass *pass, ws_error *error);

// The first releases the GL objects, and the second the list itself.
void ws_sort_programs_delete(const ws_sort_program *list, const ws_gl *gl);
void ws_sort_programs_free(ws_sort_program *list);

#endif
