// Fitting a kernel to a shape: which tile it takes, and into how many parts K is cut.
//
// Large tiles read least, but a small C has too few of them to keep a GPU busy. Cutting K gives
// each tile several work groups, at the price of one more pass to add up their results. So every
// tile is tried with every useful number of parts, in a model whose prices were measured on an
// H100.
#ifndef WS_WORKLOADS_MATMUL_FITTING_H
#define WS_WORKLOADS_MATMUL_FITTING_H

#include "workloads/matmul/paths.h"
#include "workloads/matmul/shapes.h"

typedef struct ws_fitting {
    ws_matmul_tile tile;
    uint32_t parts, part_depth;
    double seconds; // an estimate for the whole run; infinite if no tile fits the device
    bool from_tuning;
} ws_fitting;

// For any path but WS_MATMUL_CPU and WS_MATMUL_TF32.
ws_fitting ws_matmul_fit(const ws_job *job, ws_matmul_path path);

// In the tuning cache, shapes share a choice if their sizes round up to the same powers of two.
ws_label ws_fit_slot(ws_matmul_path path, ws_size size);

// For a ws_workload: the tiles that these slots can hold, or those of shapes.h.
size_t ws_fit_candidates(const char *slot, ws_label names[WS_MAX_CANDIDATES]);

size_t ws_tile_group_size(ws_matmul_path path, ws_matmul_tile tile);

// In direct.cl, a tile that is one work-item high reads its operands straight into registers.
static inline bool ws_tile_is_flat(ws_matmul_tile tile) {
    return tile.rows == tile.item_rows;
}

#endif
