#include "workloads/matmul/fitting.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

// The nanoseconds that a work group takes for one step of k, if it is alone on its compute unit,
// and if so many share that unit that it is never idle. For the thinnest tiles, both follow from
// their bytes.
typedef struct priced_tile {
    ws_matmul_path path;
    ws_matmul_tile tile;
    double alone, crowded;
} priced_tile;

// A tuning cache names its tiles, so none is ever taken out of this list.
// clang-format off
static const priced_tile tiles[] = {
    {WS_MATMUL_GPU, {128, 64, 16, 8, 8, 1}, 60, 43.5},
    {WS_MATMUL_DIRECT, {128, 64, 32, 8, 4, 1}, 62, 52},
    {WS_MATMUL_DIRECT, {96, 64, 32, 12, 4, 2}, 45, 43},
    {WS_MATMUL_DIRECT, {64, 64, 32, 8, 4, 2}, 36, 27},
    {WS_MATMUL_DIRECT, {64, 64, 32, 4, 4, 1}, 45, 31.5},
    {WS_MATMUL_DIRECT, {64, 32, 64, 8, 4, 4}, 20, 17},
    {WS_MATMUL_DIRECT, {32, 32, 64, 4, 4, 4}, 13, 10},
    {WS_MATMUL_DIRECT, {16, 32, 128, 4, 4, 8}, 8, 7.5},
    {WS_MATMUL_DIRECT, {16, 16, 128, 4, 4, 16}, 5, 4.5},
    {WS_MATMUL_DIRECT, {64, 16, 64, 4, 4, 4}, 20, 14},
    {WS_MATMUL_DIRECT, {64, 16, 128, 8, 4, 8}, 15, 12},
    {WS_MATMUL_DIRECT, {32, 16, 128, 4, 4, 8}, 8, 7.5},
    {WS_MATMUL_DIRECT, {16, 4, 256, 1, 4, 16}, 4, 3},
    {WS_MATMUL_DIRECT, {16, 64, 64, 4, 4, 4}, 17, 14.5},
    {WS_MATMUL_DIRECT, {4, 32, 256, 4, 4, 32}, 9, 7},
    {WS_MATMUL_DIRECT, {1, 32, 256, 1, 4, 32}, 7, 6.2},
    {WS_MATMUL_DIRECT, {1, 16, 512, 1, 4, 64}, 3.5, 3.1},
    {WS_MATMUL_DIRECT, {1, 16, 2048, 1, 4, 256}, 3, 2.8},
    {WS_MATMUL_DIRECT, {1, 64, 128, 1, 4, 16}, 14, 12.5},
    {WS_MATMUL_WGMMA, {128, 128, 96, 16, 128, 1}, 20, 20},
    {WS_MATMUL_WGMMA, {64, 128, 128, 16, 128, 1}, 16, 13.5},
    {WS_MATMUL_MMA, {128, 128, 48, 32, 64, 1}, 43, 36},
    {WS_MATMUL_MMA, {128, 64, 64, 64, 32, 1}, 31, 26},
    {WS_MATMUL_MMA, {64, 64, 64, 32, 32, 1}, 20, 17},
};
// clang-format on

// In nanoseconds: a launch, and what one compute unit's share of the memory takes for a byte.
static const double launch = 4000, per_byte = 0.05;

enum { WARP = 32, MOST_PARTS = 1024, MOST_PART_ELEMENTS = 1 << 26 };

size_t ws_tile_group_size(ws_matmul_path path, ws_matmul_tile tile) {
    const size_t items = (size_t)(tile.rows / tile.item_rows) * (tile.columns / tile.item_columns);
    if (path == WS_MATMUL_WGMMA)
        return WARP * (items + 1); // one more warp fetches
    return path == WS_MATMUL_MMA || path == WS_MATMUL_TF32 ? WARP * items : tile.teams * items;
}

static bool fits_device(const ws_job *job, const priced_tile *priced) {
    const ws_cl_device *device = &job->problem->device.cl;
    const ws_matmul_tile tile = priced->tile;
    if (priced->path != WS_MATMUL_DIRECT)
        return true;
    // Intel's GPUs have too few registers for more sums, and would spill them to memory.
    if (device->gpu.maker == WS_MAKER_INTEL && device->is_gpu &&
        tile.item_rows * tile.item_columns > 16)
        return false;
    const size_t operands =
        ws_tile_is_flat(tile) ? 0 : tile.rows * (tile.depth + 4) + tile.depth * tile.columns;
    const size_t sums = tile.teams > 1 ? tile.teams * tile.rows * tile.columns : 0;
    return ws_tile_group_size(priced->path, tile) <= job->group_limit &&
           sizeof(float) * WS_MAX(operands, sums) <= device->local_bytes;
}

// What a path does before it multiplies, and after.
static double price_of_other_passes(ws_matmul_path path, ws_size size, double units) {
    const double a = 4 * (double)size.shape[0] * (double)size.shape[1];
    const double b = 4 * (double)size.shape[1] * (double)size.shape[2];
    if (path == WS_MATMUL_DIRECT)
        return 0;
    if (path == WS_MATMUL_GPU)
        return launch + 2 * a * per_byte / units;
    // Splitting and mending are a launch each, and scaling the sums back takes about as long.
    return 3 * launch + 3 * (a + b) * per_byte / units;
}

static ws_fitting cut(const priced_tile *priced, ws_size size, double units,
                      uint64_t wanted_parts) {
    const ws_matmul_tile tile = priced->tile;
    const uint64_t m = size.shape[0], k = WS_MAX(size.shape[1], 1), n = size.shape[2];
    const uint64_t step = priced->path == WS_MATMUL_DIRECT ? tile.depth : 32;
    const uint64_t depth = ws_round_up(ws_divide_up(k, wanted_parts), step);
    const uint64_t parts = ws_divide_up(k, depth);
    const double groups =
        (double)(ws_divide_up(m, tile.rows) * ws_divide_up(n, tile.columns) * parts);
    const double crowd = ceil(groups / units);
    const double multiplying = fmax(priced->alone, crowd * priced->crowded) * (double)depth;
    const double storing = crowd * 4 * tile.rows * tile.columns * per_byte;
    const double adding = parts > 1 ? launch + 4 * (double)(parts * m * n) * per_byte / units : 0;
    const double others = price_of_other_passes(priced->path, size, units);
    return (ws_fitting){tile, (uint32_t)parts, (uint32_t)depth,
                        .seconds = 1e-9 * (launch + multiplying + storing + adding + others)};
}

static ws_fitting best_cut(const priced_tile *priced, ws_size size, double units) {
    const uint64_t most =
        priced->path == WS_MATMUL_GPU
            ? 1
            : WS_MIN(MOST_PART_ELEMENTS / (size.shape[0] * size.shape[2]), MOST_PARTS);
    ws_fitting best = cut(priced, size, units, 1);
    for (uint64_t parts = 2; parts <= most; parts++) {
        const ws_fitting fit = cut(priced, size, units, parts);
        best = fit.seconds < best.seconds ? fit : best;
    }
    return best;
}

ws_label ws_fit_slot(ws_matmul_path path, ws_size size) {
    return ws_format("matmul/%s/2^%ux2^%ux2^%u", ws_matmul_path_names[path],
                     ws_log2_up(size.shape[0]), ws_log2_up(size.shape[1]),
                     ws_log2_up(size.shape[2]));
}

ws_fitting ws_matmul_fit(const ws_job *job, ws_matmul_path path) {
    const ws_device *device = &job->problem->device;
    const ws_size size = job->problem->task.size;
    const ws_tuned *tuned =
        ws_tuning_find(device->tuning, &device->cl, ws_fit_slot(path, size).text);
    ws_fitting best = {.seconds = INFINITY}, chosen = best;
    for (const priced_tile *priced = tiles; priced < tiles + WS_COUNT(tiles); priced++) {
        if (priced->path != path || !fits_device(job, priced))
            continue;
        const ws_fitting fit = best_cut(priced, size, WS_MAX(device->cl.compute_units, 1));
        best = fit.seconds < best.seconds ? fit : best;
        if (tuned && strcmp(tuned->choice.text, ws_tile_name(fit.tile).text) == 0)
            chosen = fit;
    }
    // The estimate stays the model's best, so that tuning a path does not lead away from it.
    return chosen.parts
               ? (ws_fitting){chosen.tile, chosen.parts, chosen.part_depth, best.seconds, true}
               : best;
}

size_t ws_fit_candidates(const char *slot, ws_label names[WS_MAX_CANDIDATES]) {
    size_t count = 0;
    for (const priced_tile *priced = tiles; priced < tiles + WS_COUNT(tiles); priced++) {
        const ws_label start = ws_format("matmul/%s/2^", ws_matmul_path_names[priced->path]);
        if (strncmp(slot, start.text, strlen(start.text)) == 0)
            names[count++] = ws_tile_name(priced->tile);
    }
    return count ? count : ws_tile_candidates(slot, names);
}
