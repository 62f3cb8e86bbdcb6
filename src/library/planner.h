// What the sorts' planners share: the device, the keys, and adding a pass over them. Planning needs
// no GL context.
#ifndef WS_LIBRARY_PLANNER_H
#define WS_LIBRARY_PLANNER_H

#include "library/shaders.h"

#include <warpscope/sort.h>

// A tile is the group_size * items elements that one work group holds at once.
typedef struct ws_tile_shape {
    uint32_t group_size; // invocations per work group
    uint32_t items;      // elements per invocation
    uint32_t rounds;     // A radix tile goes through shared memory in this many parts.
    uint32_t runs;       // A multiway merge joins this many runs.
} ws_tile_shape;

typedef enum ws_subgroup_api {
    WS_SUBGROUPS_NONE,
    WS_SUBGROUPS_ARB,
    WS_SUBGROUPS_KHR
} ws_subgroup_api;

// What planners know about the device. Shapes are upper bounds: wide keys get fewer items.
typedef struct ws_sort_device {
    ws_sort_path path; // never WS_PATH_AUTO
    bool software, is_es;
    bool has_few_blocks; // A shader may declare fewer than eight storage blocks.
    uint32_t shared_bytes;
    uint32_t max_group_size; // a power of two
    ws_subgroup_api subgroups;
    uint32_t subgroup_size; // 0 when the driver does not say
    uint32_t team_size;     // consecutive invocations that work in step; see sort/teams.glsl
    bool orders_atomics;    // Atomics on one counter serve a team's lanes from the lowest up.
    ws_tile_shape radix_tile, radix_pairs_tile, single_tile, histogram_tile, merge_tile,
        multiway_tile, segment_tile, scan_tile;
    ws_tile_shape short_radix_tile; // replaces the radix tiles up to short_radix_max_count keys
    uint32_t short_radix_max_count;
    ws_tile_shape stretch_tile; // for stretch_merge.comp; zeroed if the device does not use that
    bool scan_tile_grows; // Arrays get from half to three times the items of scan_tile, by their
                          // length.
    uint32_t one_pass_max_count; // Up to this many numbers, a reduction takes one dispatch.
    uint32_t radix_max_chunks;
    uint32_t sweep_max_count; // Up to this many keys, a radix digit takes one pass and not three.
    uint32_t bitonic_group_size;
    uint32_t lanes_in_step;     // the fewest that the hardware may run together, at most 32
    ws_tile_shape bucket_tile;  // the largest that the bucket sort deals; at most 23 items
    uint32_t most_buckets;      // of one slab: a power of two, at most 4 times that group's size
    uint32_t multiprocessors;   // or 1 if unknown
    uint32_t buckets_min_count; // From this many keys, WS_SORT_AUTO takes that sort; 0 means never.
    ws_tile_shape record_tile;  // at most as large as radix_pairs_tile
    uint32_t records_min_count, records_max_count; // WS_SORT_AUTO may sort records between these.
    uint32_t multiway_max_count; // Up to this many keys, WS_SORT_AUTO minimises dispatches.
    uint32_t many_idle_groups;   // Sparing a pass this many is worth an indirect dispatch.
} ws_sort_device;

// The properties of a sort that its shaders are compiled for.
typedef struct ws_sort_variant {
    ws_key_type type;
    bool descending, pairs, segmented, bit_range;
} ws_sort_variant;

enum { WS_SORT_MAX_COUNT = 1 << 30, WS_SORT_MAX_STRIDE = 1024 };

// Every plan that works on keys has these buffers, in this order. Unused ones have the size 0.
typedef enum ws_sort_buffer {
    WS_BUFFER_KEYS,
    WS_BUFFER_VALUES,
    WS_BUFFER_OFFSETS,
    WS_BUFFER_DEVICE_COUNT,
    WS_BUFFER_CHECK_RESULT,
    WS_BUFFER_SCRATCH_KEYS, // This buffer and the later ones are the library's own.
    WS_BUFFER_SCRATCH_VALUES,
    WS_BUFFER_LABELS, // the number of each key's segment
    WS_BUFFER_SCRATCH_LABELS,
    WS_BUFFER_WORK,
    WS_SORT_BUFFERS
} ws_sort_buffer;

extern const char *const ws_sort_buffer_names[WS_SORT_BUFFERS];

#define WS_SORT_SOURCE "the unsorted keys" // An argsort's plan has this buffer too.

// A pass's first arguments, in the order of common.glsl's bindings.
enum {
    WS_KEYS_IN,
    WS_KEYS_OUT,
    WS_VALUES_IN,
    WS_VALUES_OUT,
    WS_SEGMENTS_IN,
    WS_SEGMENTS_OUT,
    WS_WORK,
    WS_DEVICE_COUNT,
    WS_SORT_BINDINGS
};

typedef struct ws_sort_planner {
    ws_plan *plan;
    ws_sort_device device;
    ws_sort_variant variant;
    ws_sort_method method; // WS_SORT_AUTO becomes the method that it chose, if that has a name.
    uint32_t count, segment_count, begin_bit, end_bit, stride;
    uint32_t seed; // of the bucket sort's sample
    bool is_argsort;
    bool is_watched;        // The window shows the plan. Set this before adding a pass.
    bool uses_labels;       // Keys carry their segments' numbers. Set this before adding a pass.
    bool is_in_scratch;     // The passes so far leave the keys in the scratch buffer.
    uint32_t source_stride; // If not 0, the keys are still in WS_SORT_SOURCE, this far apart.
    size_t work_words;      // the size that WS_BUFFER_WORK needs
} ws_sort_planner;

static inline size_t ws_key_size(ws_key_type type) {
    return type >= WS_KEY_I64 ? 8 : 4;
}

// The suffix for sizes in a shader's defines. GLSL ES turns no int into a uint, so it needs "u".
// Desktop shaders were tuned with sizes that are ints.
static inline const char *ws_size_suffix(const ws_sort_device *device) {
    return device->is_es ? "u" : "";
}

// Whether a team is exactly a subgroup, whose lanes can then shuffle.
static inline bool ws_team_shuffles(const ws_sort_device *device, uint32_t team_size) {
    return device->subgroups == WS_SUBGROUPS_KHR && device->subgroup_size == team_size;
}

static inline bool ws_key_is_float(ws_key_type type) {
    return type == WS_KEY_F32 || type == WS_KEY_F64;
}

static inline bool ws_key_is_signed(ws_key_type type) {
    return type == WS_KEY_I32 || type == WS_KEY_I64;
}

// Clears `plan` and adds the buffers for `params`, which must be valid. Of each buffer that
// `params` names, it matters only whether the name is 0.
void ws_sort_planner_begin(ws_sort_planner *planner, ws_plan *plan, const ws_sort_device *device,
                           const ws_sort_params *params);

// Adds a pass that works in place, with enough work groups for `elements`.
ws_pass *ws_sort_add_pass(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape shape,
                          uint64_t elements);

// The same with further `defines`, for a pass whose work groups the caller then sets.
ws_pass *ws_sort_add_pass_with(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape shape,
                               const char *defines);

// Makes `pass`, which was added last, write to the other side: to the scratch buffers if it reads
// the caller's, and to the caller's if it reads the scratch buffers.
void ws_sort_cross(ws_sort_planner *planner, ws_pass *pass);

// Sets the passes' costs and live grids and the size of the work buffer, once the passes have been
// added.
void ws_sort_planner_end(ws_sort_planner *planner);

static inline bool ws_has_device_count(const ws_sort_planner *planner) {
    return planner->plan->buffers[WS_BUFFER_DEVICE_COUNT].size > 0;
}

// Whether to cut a few keys into tiny tiles. One tile would sort them three times as fast, but
// would show a viewer nothing of how tiles are merged.
static inline bool ws_wants_small_tiles(const ws_sort_planner *planner) {
    return planner->is_watched && planner->count <= 2048;
}

// The shape of a pass with one invocation for each element.
static inline ws_tile_shape ws_plain_shape(const ws_sort_planner *planner) {
    return (ws_tile_shape){WS_MIN(planner->device.max_group_size, 256), 1, .rounds = 1};
}

// The name of the buffer that holds WS_BUFFER_KEYS or WS_BUFFER_VALUES after `pass`. With NULL, it
// is the buffer that holds them before the first pass.
const char *ws_sort_buffer_after(const ws_pass *pass, ws_sort_buffer part);

// Whether the pass writes the keys to another buffer than it reads them from.
bool ws_sort_pass_crosses(const ws_pass *pass);

ws_defines ws_sort_variant_defines(ws_sort_variant variant);
ws_defines ws_sort_pass_defines(const ws_sort_planner *planner, ws_tile_shape shape);

#endif
