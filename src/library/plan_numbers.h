// The tuned reduction, scan and selection. Planning needs no GL context.
#ifndef WS_LIBRARY_PLAN_NUMBERS_H
#define WS_LIBRARY_PLAN_NUMBERS_H

#include "gpu/gl/gl.h"
#include "library/planner.h"

typedef struct ws_numbers_params {
    ws_key_type type;
    ws_operation operation;
    bool is_exclusive;
    uint32_t count;
    bool has_device_count; // WS_NUMBERS_COUNT holds the count, and `count` is its upper bound.
    bool is_misaligned;    // An array does not start on a multiple of four numbers.
    // If not 0, the input is totals, each of this many of the numbers that the device counts.
    uint32_t numbers_per_total;

    // A selection has these in place of a type and an operation. Sizes are in 32-bit words.
    uint32_t words; // the size of an element, or 0 to write the positions of the kept flags
    uint32_t flag_stride, flag_mask;
} ws_numbers_params;

static inline size_t ws_numbers_bytes(const ws_numbers_params *params) {
    return ws_key_size(params->type) * params->count;
}

// Whoever calls a planner first adds those of these buffers that the plan uses.
#define WS_NUMBERS_INPUT "the input"
#define WS_NUMBERS_RESULT "the result"
#define WS_NUMBERS_COUNT "the count"
#define WS_SELECT_FLAGS "the flags"
#define WS_SELECT_COUNT "the number kept"

// Planners add these buffers. A stretch is the part of the input that one group or lane takes.
#define WS_NUMBERS_TOTALS "the totals"                 // one for each stretch
#define WS_NUMBERS_RUNNING_TOTALS "the running totals" // the inclusive scan of the totals
#define WS_NUMBERS_ENTRIES "the tiles' entries"        // what look_back.glsl publishes

// How a plan divides its input, for the views and for the bound on rounding errors.
typedef struct ws_numbers_split {
    uint32_t stretch; // the elements that each total covers
    uint32_t depth;   // the most additions that any one element goes through
} ws_numbers_split;

// Fails with WS_ERROR_UNSUPPORTED if the device's shaders cannot do arithmetic in `type`.
bool ws_numbers_check_type(const ws_gl_info *info, ws_key_type type, ws_error *error);

// The defines that give a shader its type and operation, through shaders/reduce/numbers.glsl.
ws_defines ws_numbers_defines(const ws_numbers_params *params);

// Adds a pass whose uniform `count` is `elements`. It binds `buffers`, a list that ends with NULL.
ws_pass *ws_numbers_add_pass(ws_plan *plan, ws_kernel kernel, size_t groups, size_t group_size,
                             uint32_t elements, const char *const *buffers);

// Adds a pass with a work group for each tile, of a shader that includes scan/look_back.glsl.
ws_pass *ws_add_look_back(ws_plan *plan, const ws_sort_device *device, ws_kernel kernel,
                          uint32_t tiles, uint32_t group_size, uint32_t count,
                          const char *const *buffers);

// Adds the buffer WS_NUMBERS_ENTRIES, and a pass that clears it. One more pass must follow, which
// uses the entries with the epoch 1, and ends the plan.
void ws_add_entries(ws_plan *plan, size_t size);

// Up to this many elements, a scan or a selection is over sooner with more and smaller tiles.
enum { WS_SHORT_SCAN = 1 << 22 };

enum { WS_LAST_EPOCH = (1 << 14) - 1 };

// Takes that clearing out of a plan that has it, which is right if every word of the entries is of
// an earlier epoch than this one. A dispatch is a quarter of the time of a million numbers.
void ws_skip_clearing(ws_plan *plan, uint32_t epoch);

// Adds a pass that copies the first `count` elements of a buffer. `size` is 4 or 8 bytes. If it
// becomes indirect, it copies only the live elements, rounded up to whole work groups.
ws_pass *ws_plan_copy(ws_plan *plan, const char *from, const char *to, size_t count, size_t size);

// Each of these planners adds its passes and its scratch buffers.
ws_numbers_split ws_plan_reduce(ws_plan *plan, const ws_sort_device *device,
                                const ws_numbers_params *params);
ws_numbers_split ws_plan_scan(ws_plan *plan, const ws_sort_device *device,
                              const ws_numbers_params *params);
void ws_plan_select(ws_plan *plan, const ws_sort_device *device,
                    const ws_numbers_params *selection);

#endif
