// How the fast kernels divide a product among work groups: which tile of C a group takes, and into
// how many parts K is cut. --tune may have measured the best tile; otherwise a rule chooses it.
#ifndef WS_WORKLOADS_MATMUL_TILING_H
#define WS_WORKLOADS_MATMUL_TILING_H

#include "work/workload.h"

// The kernels that the methods `tuned` and `tensor` choose among, in the order of their names.
typedef enum ws_matmul_path {
    WS_MATMUL_AUTO,
    WS_MATMUL_GPU, // this path and the next two belong to `tuned`
    WS_MATMUL_CPU,
    WS_MATMUL_DIRECT,
    WS_MATMUL_WGMMA, // this path and the rest belong to `tensor`
    WS_MATMUL_MMA,
    WS_MATMUL_TF32,
} ws_matmul_path;

extern const char *const ws_matmul_path_names[]; // as --path takes them

typedef struct ws_matmul_tile {
    uint32_t rows, columns;           // the elements of C that one work group computes
    uint32_t depth;                   // the steps of k whose operands the group holds at once
    uint32_t item_rows, item_columns; // the elements of one work-item, or on tensor cores one warp
    uint32_t teams;                   // the sets of work-items that share out those steps of k
} ws_matmul_tile;

typedef struct ws_tiling {
    ws_matmul_tile tile;
    uint32_t parts, part_depth; // K is cut into this many parts, of at most this many steps each
    bool adds_parts;            // the kernel that multiplies also adds the parts up
    bool from_tuning;           // the tile is the one that the tuning cache names
} ws_tiling;

// The result has no parts if even the path's smallest tile is too large for the device.
ws_tiling ws_choose_tiling(const ws_job *job, ws_matmul_path path);

// Compares estimates of whole runs, on any paths but WS_MATMUL_CPU and WS_MATMUL_TF32. It ignores
// the tuning cache, so that tuning a path never changes which path is chosen.
bool ws_path_is_faster(const ws_job *job, ws_matmul_path path, ws_matmul_path other);

// The name under which the tuning cache keeps the path's tile for this class of sizes.
ws_label ws_tile_slot(const ws_problem *problem, ws_matmul_path path);

// These are the workload's `tuning_sizes` and `tuning_candidates`.
ws_sweep ws_tile_tuning_sizes(const ws_cl_device *device);
size_t ws_tile_candidates(const char *slot, ws_label names[WS_MAX_CANDIDATES]);

size_t ws_tile_group_size(ws_matmul_path path, ws_matmul_tile tile); // in work-items
ws_defines ws_tile_defines(ws_matmul_tile tile); // BLOCK_M, BLOCK_N, BLOCK_K, ITEM_M and ITEM_N
ws_label ws_tile_name(ws_matmul_tile tile);      // "128x256x8/8x16"

// Only these paths' kernels can cut K into parts.
static inline bool ws_path_cuts_k(ws_matmul_path path) {
    return path >= WS_MATMUL_DIRECT && path <= WS_MATMUL_MMA;
}

// In direct.cl, a tile that is one work-item high reads its operands straight into registers.
static inline bool ws_tile_is_flat(ws_matmul_tile tile) {
    return tile.rows == tile.item_rows;
}

#endif
