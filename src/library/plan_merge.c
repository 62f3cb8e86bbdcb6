// The merge sorts: each level doubles the length of the sorted runs.
#include "library/call.h"

static ws_pass *add_level(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape shape,
                          uint64_t elements, uint32_t run_length) {
    ws_pass *pass = ws_sort_add_pass(planner, shader, shape, elements);
    ws_pass_set(pass, "run_length", run_length);
    return pass;
}

// An invocation of merge.comp makes one output, and one of batched.comp makes `stride` outputs.
void ws_plan_merge(ws_sort_planner *planner) {
    const bool is_batched = planner->method == WS_SORT_BATCHED;
    const uint64_t invocations = ws_divide_up(planner->count, is_batched ? planner->stride : 1);
    for (uint32_t run = 1; run < planner->count; run *= 2) {
        ws_pass *pass = add_level(planner, is_batched ? WS_SHADER_BATCHED : WS_SHADER_MERGE,
                                  ws_plain_shape(planner), invocations, run);
        if (is_batched)
            ws_pass_set(pass, "stride", planner->stride);
        ws_sort_cross(planner, pass);
    }
}

void ws_plan_two_phase(ws_sort_planner *planner) {
    planner->work_words = planner->count;
    for (uint32_t run = 1; run < planner->count; run *= 2) {
        for (uint32_t stride = run; stride > 0; stride /= 2) {
            const uint64_t odd_multiples = ws_divide_up(planner->count, stride) / 2;
            ws_pass_set(add_level(planner, WS_SHADER_TWO_PHASE_SEARCH, ws_plain_shape(planner),
                                  odd_multiples, run),
                        "stride", stride);
        }
        ws_pass *pass = add_level(planner, WS_SHADER_TWO_PHASE_GATHER, ws_plain_shape(planner),
                                  planner->count, run);
        ws_sort_cross(planner, pass);
    }
}

// The shared memory that a tile takes. It has one spare key, since a merge reads past the end.
static size_t tile_bytes(const ws_sort_planner *planner, ws_tile_shape shape) {
    return (size_t)(shape.group_size * shape.items + 1) *
           (ws_key_size(planner->variant.type) + (planner->variant.pairs ? 4 : 0));
}

ws_tile_shape ws_fit_merge_tile(const ws_sort_planner *planner, ws_tile_shape wanted, uint32_t step,
                                uint32_t other_bytes) {
    while (tile_bytes(planner, wanted) + other_bytes > planner->device.shared_bytes)
        wanted.items -= step;
    return wanted;
}

// The tile sort can write to either side. It takes the side from which `later_crossings` passes
// bring the keys back to the caller's buffer.
static void add_tile_sort(ws_sort_planner *planner, ws_tile_shape shape, uint32_t later_crossings) {
    ws_pass *pass = ws_sort_add_pass(planner, WS_SHADER_TILE_SORT, shape, planner->count);
    if (later_crossings % 2)
        ws_sort_cross(planner, pass);
}

// Sorts tiles of `shape`, and gives the length of the runs that this leaves.
static uint32_t add_first_runs(ws_sort_planner *planner, ws_tile_shape shape) {
    const uint32_t run = shape.group_size * shape.items;
    add_tile_sort(planner, shape, ws_log2_up(ws_divide_up(planner->count, run)));
    return run;
}

// A merge level costs less in shared memory than in device memory, so the first pass sorts the
// largest tile that fits. Past 512 invocations the items are doubled instead, which saves more
// searching.
static ws_tile_shape first_run_shape(const ws_sort_planner *planner, ws_tile_shape tile) {
    for (;;) {
        ws_tile_shape doubled = tile;
        if (tile.group_size < WS_MIN(planner->device.max_group_size, 512))
            doubled.group_size *= 2;
        else
            doubled.items *= 2;
        if (tile_bytes(planner, doubled) > planner->device.shared_bytes)
            return tile;
        tile = doubled;
    }
}

// With fewer keys, the long first runs that suit stretch_merge.comp would leave the GPU idle.
static bool merges_stretches(const ws_sort_planner *planner) {
    return planner->device.stretch_tile.items && planner->count >= 1 << 16;
}

// An odd number of items keeps invocations on different banks of shared memory.
static ws_tile_shape merge_path_shape(const ws_sort_planner *planner) {
    enum { SPLITS_BYTES = 64 }; // see stretch_merge.comp
    if (merges_stretches(planner))
        return ws_fit_merge_tile(planner, planner->device.stretch_tile, 2, SPLITS_BYTES);
    return ws_wants_small_tiles(planner)
               ? (ws_tile_shape){8, 5, .rounds = 1}
               : ws_fit_merge_tile(planner, planner->device.merge_tile, 2, 0);
}

uint32_t ws_merge_tile_keys(const ws_sort_planner *planner) {
    const ws_tile_shape shape = merge_path_shape(planner);
    return shape.group_size * shape.items;
}

// If there are more tiles than an H100 can hold at once, a work group merges several in turn.
static void add_stretch_level(ws_sort_planner *planner, ws_tile_shape shape, uint32_t run) {
    enum { MULTIPROCESSORS = 128, MOST_TURNS = 12 };
    const uint64_t room =
        MULTIPROCESSORS * (planner->device.shared_bytes / tile_bytes(planner, shape));
    const uint64_t turns =
        WS_MIN(ws_divide_up(planner->count, room * shape.group_size * shape.items), MOST_TURNS);
    ws_pass *pass = add_level(planner, WS_SHADER_STRETCH_MERGE, shape,
                              ws_divide_up(planner->count, turns), run);
    ws_pass_set(pass, "turns", turns);
    ws_sort_cross(planner, pass);
}

static void add_partitioned_level(ws_sort_planner *planner, ws_tile_shape shape, uint32_t run) {
    const uint32_t tile = shape.group_size * shape.items;
    const uint64_t tiles = ws_divide_up(planner->count, tile);
    planner->work_words = WS_MAX(planner->work_words, (size_t)tiles);
    ws_pass_set(
        add_level(planner, WS_SHADER_PARTITION, (ws_tile_shape){32, 1, .rounds = 1}, tiles, run),
        "tile_keys", tile);
    ws_sort_cross(planner, add_level(planner, WS_SHADER_TILE_MERGE, shape, planner->count, run));
}

void ws_plan_merge_levels(ws_sort_planner *planner, uint32_t run_length) {
    for (; run_length < planner->count; run_length *= 2)
        (merges_stretches(planner) ? add_stretch_level : add_partitioned_level)(
            planner, merge_path_shape(planner), run_length);
}

void ws_plan_merge_path(ws_sort_planner *planner) {
    const ws_tile_shape shape = merge_path_shape(planner);
    ws_plan_merge_levels(planner, add_first_runs(planner, merges_stretches(planner)
                                                              ? first_run_shape(planner, shape)
                                                              : shape));
}

void ws_plan_multiway(ws_sort_planner *planner) {
    const ws_tile_shape shape = ws_fit_merge_tile(planner, planner->device.multiway_tile, 1, 0);
    const uint32_t tile = shape.group_size * shape.items;
    const uint32_t doublings = ws_log2_up(ws_divide_up(planner->count, tile));
    uint32_t levels = (uint32_t)ws_divide_up(doublings, 5);
    add_tile_sort(planner, shape, levels);
    for (uint32_t done = 0; levels > 0; levels--) {
        const uint32_t now = (uint32_t)ws_divide_up(doublings - done, levels);
        ws_pass *pass = add_level(planner, WS_SHADER_MULTIWAY_MERGE,
                                  (ws_tile_shape){shape.group_size, 1, .runs = 1u << now},
                                  (uint64_t)WS_MULTIWAY_SHARES * planner->count, tile << done);
        ws_pass_set(pass, "run_count", 1u << now); // for the views
        ws_sort_cross(planner, pass);
        done += now;
    }
}
