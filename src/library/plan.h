// A sort as plain data: a list of dispatches. Planning needs no GL context.
#ifndef WS_LIBRARY_PLAN_H
#define WS_LIBRARY_PLAN_H

#include "base/number.h"

#include <warpscope/sort.h>

typedef enum ws_sort_shader {
    WS_SHADER_MERGE,
    WS_SHADER_BITONIC,
    WS_SHADER_BATCHED,
    WS_SHADER_TWO_PHASE_SEARCH,
    WS_SHADER_TWO_PHASE_GATHER,
    WS_SHADER_BITONIC_TILE,
    WS_SHADER_BITONIC_WIDE,
    WS_SHADER_TILE_SORT,
    WS_SHADER_PARTITION,
    WS_SHADER_TILE_MERGE,
    WS_SHADER_MULTIWAY_MERGE,
    WS_SHADER_RADIX_LABEL,
    WS_SHADER_RADIX_COUNT,
    WS_SHADER_RADIX_SCAN,
    WS_SHADER_RADIX_SCATTER,
    WS_SHADER_RADIX_RESET,
    WS_SHADER_RADIX_HISTOGRAM,
    WS_SHADER_RADIX_SWEEP,
    WS_SHADER_RADIX_SINGLE,
    WS_SHADER_RADIX_SERIAL_COUNT,
    WS_SHADER_RADIX_SERIAL_SCAN,
    WS_SHADER_RADIX_SERIAL_SCATTER,
    WS_SHADER_COPY,
    WS_SHADER_FILL,
    WS_SHADER_GENERATE,
    WS_SHADER_CHECK,
    WS_SHADER_COUNT
} ws_sort_shader;

// The uniforms that differ from pass to pass. A shader declares those that it needs.
typedef enum ws_sort_arg {
    WS_ARG_RUN_LENGTH,
    WS_ARG_STRIDE,
    WS_ARG_MIRRORED,
    WS_ARG_TILE_KEYS,
    WS_ARG_SHIFT,
    WS_ARG_END_BIT,
    WS_ARG_SWEEP,
    WS_ARG_BY_LABEL,
    WS_ARG_CHUNK_KEYS,
    WS_ARG_CHUNK_COUNT,
    WS_ARG_WORD_COUNT,
    WS_ARG_PATTERN,
    WS_ARG_CHECK,
    WS_ARG_COUNT
} ws_sort_arg;

typedef struct ws_tile_shape {
    uint32_t group_size; // invocations per work group
    uint32_t items;      // keys per invocation
    uint32_t rounds;     // radix only: the tile crosses shared memory in this many parts
} ws_tile_shape;

typedef enum ws_subgroup_api {
    WS_SUBGROUPS_NONE,
    WS_SUBGROUPS_ARB,
    WS_SUBGROUPS_KHR
} ws_subgroup_api;

// What planners know about the device. Shapes are upper bounds: wide keys get fewer items.
typedef struct ws_sort_device {
    ws_sort_path path; // never WS_PATH_AUTO
    bool software;
    uint32_t shared_bytes;
    uint32_t max_group_size; // a power of two
    ws_subgroup_api subgroups;
    uint32_t subgroup_size; // 0 when the driver does not say
    uint32_t team_size;     // see teams.glsl
    bool lockstep;          // teams need no barriers
    ws_tile_shape radix_tile, radix_pairs_tile, single_tile, histogram_tile, merge_tile,
        multiway_tile;
    uint32_t radix_max_chunks;
    uint32_t sweep_max_count; // up to here a digit takes one pass instead of three
    uint32_t bitonic_group_size;
    uint32_t multiway_max_count; // up to here WS_SORT_AUTO prefers few dispatches to little work
} ws_sort_device;

// What shaders are specialised for.
typedef struct ws_sort_variant {
    ws_key_type type;
    bool descending, pairs, segmented, bit_range;
} ws_sort_variant;

typedef enum ws_sort_side { WS_SIDE_CALLER, WS_SIDE_SCRATCH } ws_sort_side;

typedef struct ws_sort_pass {
    ws_sort_shader shader;
    ws_tile_shape shape;
    uint32_t groups;
    ws_sort_side from, to; // where the keys are before and after
    uint32_t args[WS_ARG_COUNT];
} ws_sort_pass;

// Two-phase has the most passes: 495 for WS_SORT_MAX_COUNT keys.
enum { WS_SORT_MAX_COUNT = 1 << 30, WS_SORT_MAX_PASSES = 512, WS_SORT_MAX_STRIDE = 1024 };

typedef struct ws_sort_plan {
    ws_sort_device device;
    ws_sort_variant variant;
    ws_sort_method method; // what WS_SORT_AUTO chose, unless that is its own plan for few keys
    uint32_t count, segment_count, begin_bit, end_bit, stride;

    ws_sort_pass passes[WS_SORT_MAX_PASSES];
    size_t pass_count;
    ws_sort_side side; // where the last pass leaves the keys
    bool uses_scratch, uses_labels;
    size_t work_words;
} ws_sort_plan;

static inline size_t ws_key_size(ws_key_type type) {
    return type >= WS_KEY_I64 ? 8 : 4;
}

static inline bool ws_key_is_float(ws_key_type type) {
    return type == WS_KEY_F32 || type == WS_KEY_F64;
}

static inline bool ws_key_is_signed(ws_key_type type) {
    return type == WS_KEY_I32 || type == WS_KEY_I64;
}

// An empty plan for `params`, which must be valid.
void ws_sort_plan_begin(ws_sort_plan *plan, const ws_sort_device *device,
                        const ws_sort_params *params);

// Adds the passes of plan->method.
void ws_sort_plan_build(ws_sort_plan *plan);

// Adds a pass that leaves the keys on their side, with enough groups for `elements`.
ws_sort_pass *ws_sort_plan_add(ws_sort_plan *plan, ws_sort_shader shader, ws_tile_shape shape,
                               uint64_t elements);

// Makes the last pass write to the other side.
void ws_sort_plan_cross(ws_sort_plan *plan);

// One invocation per element.
static inline ws_tile_shape ws_plain_shape(const ws_sort_plan *plan) {
    return (ws_tile_shape){WS_MIN(plan->device.max_group_size, 256), 1, 1};
}

void ws_plan_merge(ws_sort_plan *plan);
void ws_plan_batched(ws_sort_plan *plan);
void ws_plan_two_phase(ws_sort_plan *plan);
void ws_plan_merge_path(ws_sort_plan *plan);
void ws_plan_multiway(ws_sort_plan *plan);
void ws_plan_bitonic(ws_sort_plan *plan);
void ws_plan_bitonic_fused(ws_sort_plan *plan);
void ws_plan_radix(ws_sort_plan *plan);
bool ws_plan_radix_single(ws_sort_plan *plan); // false if the keys are too many for it

const char *ws_sort_shader_file(ws_sort_shader shader);
ws_label ws_sort_variant_defines(ws_sort_variant variant);
ws_label ws_sort_team_defines(const ws_sort_device *device);
ws_label ws_sort_pass_defines(const ws_sort_plan *plan, const ws_sort_pass *pass);

#endif
