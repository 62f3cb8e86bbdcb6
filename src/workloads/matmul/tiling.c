// Large tiles read least, but a small C has too few of them to keep a GPU busy. So a path that
// cannot cut K has a built-in tile for each class of sizes. Cutting K gives each tile several work
// groups, at the price of one more pass to add up their results. On a path that can, every tile is
// tried with every useful number of parts, in a model whose times were measured on an H100.
#include "workloads/matmul/tiling.h"

#include <math.h>

const char *const ws_matmul_path_names[] = {"auto",  "gpu",      "cpu",  "direct",
                                            "wgmma", "mma.sync", "tf32", NULL};

// A product belongs to the first class of its path whose two minimums it reaches.
typedef struct size_class {
    const char *slot; // tuning caches hold this name, so changing it discards what users have tuned
    ws_matmul_path path;
    uint32_t least_vector_width;      // of the device, in floats
    uint32_t least_share;             // in elements of C for each compute unit
    ws_matmul_tile usual;             // the tile that is used unless --tune has found another
    const ws_matmul_tile *candidates; // the tiles that --tune tries; one of no rows ends them
} size_class;

// A compute unit holds `resident` work groups at once. For one step of k, c of them take
// hypot(latency, c * busy) nanoseconds. Each also takes `fixed` ones to start and to store.
typedef struct timed_tile {
    ws_matmul_path path;
    ws_matmul_tile tile;
    double resident, latency, busy, fixed;
} timed_tile;

// clang-format off
static const ws_matmul_tile gpu[] = {
    {128, 256, 8, 8, 16, 1}, {256, 128, 8, 16, 8, 1}, {128, 128, 8, 8, 8, 1},
    {128, 128, 16, 8, 8, 1}, {128, 128, 8, 8, 16, 1}, {128, 128, 8, 16, 8, 1},
    {128, 128, 16, 16, 8, 1}, {128, 64, 16, 8, 8, 1}, {64, 128, 8, 8, 8, 1}, {128, 64, 16, 8, 4, 1},
    {64, 64, 16, 8, 4, 1}, {64, 64, 16, 4, 4, 1}, {32, 64, 16, 4, 4, 1}, {32, 32, 16, 4, 4, 1},
    {16, 32, 16, 4, 4, 1}, {0}};
static const ws_matmul_tile tf32[] = {
    {128, 128, 32, 64, 32, 1}, {128, 128, 48, 64, 32, 1}, {128, 128, 32, 64, 64, 1},
    {128, 128, 48, 64, 64, 1}, {128, 128, 32, 32, 64, 1}, {128, 64, 48, 64, 32, 1},
    {128, 64, 48, 32, 32, 1}, {64, 128, 48, 32, 64, 1}, {64, 128, 48, 64, 32, 1},
    {64, 128, 48, 16, 64, 1}, {96, 64, 64, 48, 32, 1}, {64, 64, 48, 64, 32, 1},
    {64, 64, 64, 32, 32, 1}, {64, 32, 64, 16, 32, 1}, {32, 64, 64, 16, 32, 1}, {0}};
// A tile and one row of operands must fit the vector registers: 16 of 8 floats, or 32 of 16.
static const ws_matmul_tile cpu[] = {
    {6, 16, 1, 6, 16, 1}, {4, 24, 1, 4, 24, 1}, {4, 16, 1, 4, 16, 1}, {12, 8, 1, 12, 8, 1}, {0}};
static const ws_matmul_tile wide_cpu[] = {
    {12, 32, 1, 12, 32, 1}, {8, 32, 1, 8, 32, 1}, {14, 32, 1, 14, 32, 1}, {8, 48, 1, 8, 48, 1},
    {6, 64, 1, 6, 64, 1}, {4, 64, 1, 4, 64, 1}, {24, 16, 1, 24, 16, 1}, {0}};

static const size_class classes[] = {
    {"matmul/gpu/large", WS_MATMUL_GPU, 0, 24576, {128, 64, 16, 8, 8, 1}, gpu},
    {"matmul/gpu/middle", WS_MATMUL_GPU, 0, 4096, {128, 64, 16, 8, 8, 1}, gpu},
    {"matmul/gpu/small", WS_MATMUL_GPU, 0, 0, {32, 64, 16, 4, 4, 1}, gpu},
    {"matmul/tensor/large", WS_MATMUL_TF32, 0, 24576, {64, 128, 48, 64, 32, 1}, tf32},
    {"matmul/tensor/middle", WS_MATMUL_TF32, 0, 6144, {64, 128, 48, 32, 64, 1}, tf32},
    {"matmul/tensor/small", WS_MATMUL_TF32, 0, 4096, {96, 64, 64, 48, 32, 1}, tf32},
    {"matmul/tensor/tiny", WS_MATMUL_TF32, 0, 0, {64, 32, 64, 16, 32, 1}, tf32},
    {"matmul/cpu/16", WS_MATMUL_CPU, 16, 0, {8, 48, 1, 8, 48, 1}, wide_cpu},
    {"matmul/cpu/8", WS_MATMUL_CPU, 0, 0, {6, 16, 1, 6, 16, 1}, cpu},
};

// GPUs with few registers or small work groups take the first of these that fits.
static const ws_matmul_tile small_gpu_tiles[] = {
    {32, 64, 16, 4, 4, 1}, {32, 32, 16, 4, 4, 1}, {16, 32, 16, 4, 4, 1}};

// The direct tiles' times are a least-squares fit to every tile's runs on 200 shapes. On those, the
// model's choice is on average 4% slower than the best one.
static const timed_tile timed_tiles[] = {
    {WS_MATMUL_GPU, {128, 64, 16, 8, 8, 1}, 3, 42, 42, 1600},
    {WS_MATMUL_DIRECT, {96, 128, 16, 12, 4, 1}, 1, 58.1, 66.7, 748},
    {WS_MATMUL_DIRECT, {128, 64, 32, 8, 4, 1}, 2, 34.2, 48.8, 469},
    {WS_MATMUL_DIRECT, {128, 64, 16, 8, 8, 1}, 3, 36.6, 48, 622},
    {WS_MATMUL_DIRECT, {64, 128, 16, 8, 8, 1}, 3, 38, 51.4, 461},
    {WS_MATMUL_DIRECT, {96, 64, 32, 12, 4, 2}, 1, 29.3, 33.5, 571},
    {WS_MATMUL_DIRECT, {64, 64, 32, 8, 4, 2}, 2, 19.8, 24.3, 403},
    {WS_MATMUL_DIRECT, {64, 64, 32, 4, 4, 1}, 3, 14.7, 29.1, 112},
    {WS_MATMUL_DIRECT, {64, 64, 16, 8, 4, 1}, 4, 28.5, 26.6, 137},
    {WS_MATMUL_DIRECT, {64, 64, 16, 8, 8, 1}, 6, 43.9, 23.3, 315},
    {WS_MATMUL_DIRECT, {32, 128, 8, 4, 4, 1}, 4, 34.8, 32.7, 134},
    {WS_MATMUL_DIRECT, {64, 32, 64, 8, 4, 4}, 2, 6.52, 15.4, 332},
    {WS_MATMUL_DIRECT, {64, 16, 64, 4, 4, 4}, 3, 8.52, 8.73, 212},
    {WS_MATMUL_DIRECT, {32, 32, 64, 4, 4, 4}, 3, 6.91, 8.04, 200},
    {WS_MATMUL_DIRECT, {32, 32, 32, 4, 4, 2}, 8, 11.8, 8.38, 96},
    {WS_MATMUL_DIRECT, {16, 64, 64, 4, 4, 4}, 3, 8.32, 7.67, 196},
    {WS_MATMUL_DIRECT, {64, 8, 128, 4, 4, 8}, 2, 4.81, 2.8, 541},
    {WS_MATMUL_DIRECT, {32, 16, 128, 4, 4, 8}, 3, 5.3, 3.92, 307},
    {WS_MATMUL_DIRECT, {16, 32, 128, 4, 4, 8}, 3, 5.19, 3.88, 278},
    {WS_MATMUL_DIRECT, {16, 16, 128, 4, 4, 16}, 8, 3.2, 2.28, 305},
    {WS_MATMUL_DIRECT, {4, 32, 256, 4, 4, 32}, 3, 3.97, 1.3, 40},
    {WS_MATMUL_DIRECT, {16, 4, 256, 1, 4, 16}, 4, 1.78, 1.15, 180},
    {WS_MATMUL_DIRECT, {1, 64, 128, 1, 4, 16}, 6, 4.23, 0.291, 25},
    {WS_MATMUL_DIRECT, {8, 4, 512, 1, 4, 32}, 8, 0.826, 0.748, 97},
    {WS_MATMUL_DIRECT, {1, 32, 256, 1, 4, 32}, 6, 1.87, 0.504, 21},
    {WS_MATMUL_DIRECT, {1, 16, 512, 1, 4, 64}, 6, 1.11, 0.211, 14},
    {WS_MATMUL_DIRECT, {1, 16, 2048, 1, 4, 256}, 2, 0.843, 0.22, 80},
    {WS_MATMUL_WGMMA, {128, 256, 128, 16, 256, 1}, 1, 0, 34, 11000},
    {WS_MATMUL_WGMMA, {128, 128, 96, 16, 128, 1}, 1, 0, 20, 6000},
    {WS_MATMUL_WGMMA, {64, 128, 128, 16, 128, 1}, 2, 9.5, 12.7, 4500},
    {WS_MATMUL_MMA, {128, 128, 48, 32, 64, 1}, 2, 27, 33.4, 6000},
    {WS_MATMUL_MMA, {128, 64, 64, 64, 32, 1}, 2, 19.5, 24.1, 4500},
    {WS_MATMUL_MMA, {64, 64, 64, 32, 32, 1}, 2, 12.2, 15.9, 2500},
};
// clang-format on

// These are the nanoseconds of a launch, and of a byte at one compute unit's share of the
// bandwidth.
static const double launch = 4000, per_byte = 0.05;

enum { WARP = 32, MOST_PARTS = 1024, MOST_PART_ELEMENTS = 1 << 26 };

size_t ws_tile_group_size(ws_matmul_path path, ws_matmul_tile tile) {
    const size_t items = (size_t)(tile.rows / tile.item_rows) * (tile.columns / tile.item_columns);
    if (path == WS_MATMUL_WGMMA && tile.columns == 128)
        return WARP * (items + 1); // one more warp fetches
    return path >= WS_MATMUL_WGMMA ? WARP * items : tile.teams * items;
}

ws_defines ws_tile_defines(ws_matmul_tile tile) {
    return ws_define("BLOCK_M=%u BLOCK_N=%u BLOCK_K=%u ITEM_M=%u ITEM_N=%u", tile.rows,
                     tile.columns, tile.depth, tile.item_rows, tile.item_columns);
}

ws_label ws_tile_name(ws_matmul_tile tile) {
    return ws_format("%ux%ux%u/%ux%u", tile.rows, tile.columns, tile.depth, tile.item_rows,
                     tile.item_columns);
}

// Intel's GPUs have too few registers for more than 16 sums, and would spill them to memory.
static bool would_spill(const ws_cl_device *device, ws_matmul_tile tile) {
    return device->is_gpu && device->gpu.maker == WS_MAKER_INTEL &&
           tile.item_rows * tile.item_columns > 16;
}

// The other paths have one work-item to a group, or run only on GPUs that take all their tiles.
static bool fits_device(const ws_job *job, ws_matmul_path path, ws_matmul_tile tile) {
    if (path != WS_MATMUL_GPU && path != WS_MATMUL_DIRECT)
        return true;
    size_t local_floats = (size_t)2 * tile.depth * (tile.rows + tile.columns);
    if (path == WS_MATMUL_DIRECT) {
        const size_t operands =
            ws_tile_is_flat(tile) ? 0 : tile.rows * (tile.depth + 4) + tile.depth * tile.columns;
        const size_t sums = tile.teams > 1 ? tile.teams * tile.rows * tile.columns : 0;
        local_floats = WS_MAX(operands, sums);
    }
    return ws_tile_group_size(path, tile) <= job->group_limit &&
           sizeof(float) * local_floats <= job->problem->device.cl.local_bytes;
}

// Gives the nanoseconds of the passes that a path runs before and after it multiplies.
static double time_of_other_passes(ws_matmul_path path, ws_size size, double units) {
    const double a = 4 * (double)size.shape[0] * (double)size.shape[1];
    const double b = 4 * (double)size.shape[1] * (double)size.shape[2];
    if (path == WS_MATMUL_DIRECT)
        return 0;
    if (path == WS_MATMUL_GPU)
        return launch + 2 * a * per_byte / units;
    // Splitting and mending are a launch each, and scaling the sums back takes about as long. The
    // splitting also takes a while for each row and column, however short.
    const double lines = (double)(size.shape[0] + size.shape[2]);
    return 3 * launch + (3 * (a + b) * per_byte + 75 * lines) / units;
}

// Gives the nanoseconds for which the busiest compute unit works on its `crowd` of groups.
static double time_of_groups(const timed_tile *timed, double crowd, double depth) {
    const double full_waves = ceil(crowd / timed->resident) - 1;
    const double last_wave = crowd - full_waves * timed->resident;
    const double step = full_waves * hypot(timed->latency, timed->resident * timed->busy) +
                        hypot(timed->latency, last_wave * timed->busy);
    return step * depth + crowd * timed->fixed;
}

// A direct product is slower if its rows are not whole quads, and a thin tile waits for memory.
static double time_of_direct(ws_size size, ws_tiling tiling, double computing, double units) {
    const double m = (double)size.shape[0], k = (double)size.shape[1], n = (double)size.shape[2];
    const double reads = k * (m * ceil(n / tiling.tile.columns) + n * ceil(m / tiling.tile.rows));
    const double elements = m * k + k * n + tiling.parts * m * n;
    const double slowness = 1 + 0.02 * (size.shape[1] % 4 > 0) + 0.05 * (size.shape[2] % 4 > 0);
    return hypot(slowness * computing, (0.053 * reads + 0.103 * elements) / units);
}

// Gives the nanoseconds in which a block's last group adds up its parts, eight quads to a work-item
// at a time. The window shows the adding as a step, which takes a pass of its own.
static double time_of_adding_in_kernel(const ws_job *job, const timed_tile *timed, uint64_t parts) {
    if (timed->path != WS_MATMUL_DIRECT || !job->problem->device.cl.cuda_capability ||
        job->wants_steps)
        return INFINITY;
    const uint64_t items = ws_tile_group_size(timed->path, timed->tile);
    const uint64_t quads = (uint64_t)timed->tile.rows * timed->tile.columns / 4;
    const uint64_t adders = WS_MIN(WS_MAX(items / quads, 1), 16);
    return 1200 + 450 * (double)(ws_divide_up(quads, items) * ws_divide_up(parts, 8 * adders));
}

// Gives the nanoseconds of a whole run, with K cut into about `wanted_parts` as `tiling` then says.
static double time_in_parts(const ws_job *job, const timed_tile *timed, uint64_t wanted_parts,
                            ws_tiling *tiling) {
    const ws_problem *problem = job->problem;
    const ws_size size = problem->task.size;
    const double units = WS_MAX(problem->device.cl.compute_units, 1);
    const ws_matmul_tile tile = timed->tile;
    const uint64_t m = size.shape[0], k = WS_MAX(size.shape[1], 1), n = size.shape[2];
    const uint64_t step = timed->path == WS_MATMUL_DIRECT ? tile.depth : 32;
    const uint64_t depth = ws_round_up(ws_divide_up(k, wanted_parts), step);
    const uint64_t parts = ws_divide_up(k, depth);
    const double groups =
        (double)(ws_divide_up(m, tile.rows) * ws_divide_up(n, tile.columns) * parts);
    *tiling = (ws_tiling){tile, (uint32_t)parts, .part_depth = (uint32_t)depth};
    double multiplying = time_of_groups(timed, ceil(groups / units), (double)depth);
    if (timed->path == WS_MATMUL_DIRECT)
        multiplying = time_of_direct(size, *tiling, multiplying, units);
    const double in_a_pass = 7700, in_kernel = time_of_adding_in_kernel(job, timed, parts);
    const double adding =
        parts > 1 ? fmin(in_a_pass, in_kernel) + 0.044 * (double)(parts * m * n) / units : 0;
    tiling->adds_parts = parts > 1 && in_kernel < in_a_pass;
    return launch + multiplying + adding + time_of_other_passes(timed->path, size, units);
}

// Finds the tile and the parts that the model holds to be fastest, and gives their nanoseconds.
// Unless `only` is NULL, it names the one tile to look at. If no tile fits, `best` gets no parts.
static double find_fastest(const ws_job *job, ws_matmul_path path, const char *only,
                           ws_tiling *best) {
    const uint64_t *shape = job->problem->task.size.shape;
    const uint64_t parts_that_fit = WS_MIN(MOST_PART_ELEMENTS / (shape[0] * shape[2]), MOST_PARTS);
    const uint64_t most_parts = ws_path_cuts_k(path) ? WS_MAX(parts_that_fit, 1) : 1;
    double least = INFINITY;
    *best = (ws_tiling){0};
    for (const timed_tile *timed = timed_tiles; timed < timed_tiles + WS_COUNT(timed_tiles);
         timed++) {
        if (timed->path != path || (only && strcmp(only, ws_tile_name(timed->tile).text) != 0))
            continue;
        if (path == WS_MATMUL_DIRECT && (would_spill(&job->problem->device.cl, timed->tile) ||
                                         !fits_device(job, path, timed->tile)))
            continue;
        for (uint64_t parts = 1; parts <= most_parts; parts++) {
            ws_tiling tiling;
            const double time = time_in_parts(job, timed, parts, &tiling);
            *best = time < least ? tiling : *best;
            least = fmin(time, least);
        }
    }
    return least;
}

bool ws_path_is_faster(const ws_job *job, ws_matmul_path path, ws_matmul_path other) {
    ws_tiling unused;
    return find_fastest(job, path, NULL, &unused) < find_fastest(job, other, NULL, &unused);
}

static const size_class *class_of(const ws_problem *problem, ws_matmul_path path) {
    const ws_cl_device *device = &problem->device.cl;
    const uint64_t elements = problem->task.size.shape[0] * problem->task.size.shape[2];
    WS_ASSERT(path != WS_MATMUL_AUTO && !ws_path_cuts_k(path));
    const size_class *found = classes;
    while (found->path != path || device->float_vector_width < found->least_vector_width ||
           elements < (uint64_t)found->least_share * device->compute_units)
        found++;
    return found;
}

// On a path that cuts K, shapes share a slot if their sizes round up to the same powers of two.
ws_label ws_tile_slot(const ws_problem *problem, ws_matmul_path path) {
    const uint64_t *shape = problem->task.size.shape;
    if (!ws_path_cuts_k(path))
        return ws_format("%s", class_of(problem, path)->slot);
    return ws_format("matmul/%s/2^%ux2^%ux2^%u", ws_matmul_path_names[path], ws_log2_up(shape[0]),
                     ws_log2_up(shape[1]), ws_log2_up(shape[2]));
}

static ws_tiling choose_by_class(const ws_job *job, ws_matmul_path path, const char *tuned) {
    const size_class *sizes = class_of(job->problem, path);
    ws_tiling tiling = {sizes->usual, 1, .part_depth = (uint32_t)job->problem->task.size.shape[1]};
    if (path == WS_MATMUL_GPU && would_spill(&job->problem->device.cl, tiling.tile))
        tiling.tile = small_gpu_tiles[0];
    for (const ws_matmul_tile *tile = sizes->candidates; tile->rows; tile++)
        if (strcmp(ws_tile_name(*tile).text, tuned) == 0)
            tiling = (ws_tiling){*tile, 1, tiling.part_depth, .from_tuning = true};
    for (size_t i = 0; !fits_device(job, path, tiling.tile); i++) {
        if (i == WS_COUNT(small_gpu_tiles))
            return (ws_tiling){0};
        tiling.tile = small_gpu_tiles[i];
        tiling.from_tuning = false;
    }
    return tiling;
}

// A tuned tile that is unknown here, or that does not fit, gives way to the built-in choice.
ws_tiling ws_choose_tiling(const ws_job *job, ws_matmul_path path) {
    const ws_device *device = &job->problem->device;
    const ws_tuning_entry *entry =
        ws_tuning_find(device->tuning, &device->cl, ws_tile_slot(job->problem, path).text);
    const char *tuned = entry ? entry->choice.text : "";
    if (!ws_path_cuts_k(path))
        return choose_by_class(job, path, tuned);
    ws_tiling tiling;
    find_fastest(job, path, tuned, &tiling);
    tiling.from_tuning = tiling.parts > 0;
    if (!tiling.from_tuning)
        find_fastest(job, path, NULL, &tiling);
    return tiling;
}

// The sizes range from plenty of work for every compute unit down to too little.
ws_sweep ws_tile_tuning_sizes(const ws_cl_device *device) {
    if (!device->is_gpu)
        return (ws_sweep){{{.count = 1024}}, 1};
    const uint64_t edge = ws_round_up((uint64_t)sqrt(7000.0 * device->compute_units), 128);
    return (ws_sweep){{{.count = 3 * edge}, {.count = edge}, {.count = edge * 3 / 4}}, 3};
}

size_t ws_tile_candidates(const char *slot, ws_label names[WS_MAX_CANDIDATES]) {
    size_t count = 0;
    for (size_t i = 0; i < WS_COUNT(classes); i++)
        for (; strcmp(classes[i].slot, slot) == 0 && classes[i].candidates[count].rows; count++)
            names[count] = ws_tile_name(classes[i].candidates[count]);
    for (size_t i = 0; i < WS_COUNT(timed_tiles); i++) {
        const ws_label start = ws_format("matmul/%s/2^", ws_matmul_path_names[timed_tiles[i].path]);
        if (ws_starts_with(slot, start.text))
            names[count++] = ws_tile_name(timed_tiles[i].tile);
    }
    return count;
}
