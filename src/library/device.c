#include "library/device.h"

// What OpenGL ES 3.1 promises. OpenGL 4.3 promises more.
enum { LEAST_GROUP_SIZE = 128, LEAST_SHARED_BYTES = 16 << 10, LEAST_BLOCKS = 4 };

// A driver that is layered on another API names the hardware only in its renderer.
static bool is_intel(const ws_gl_info *info) {
    return ws_contains_ignoring_case(info->vendor.text, "Intel") ||
           ws_contains_ignoring_case(info->renderer.text, "Intel");
}

// The narrowest subgroup that the driver may run a compute shader with.
static uint32_t narrowest_subgroup(const ws_gl_info *info) {
    const char *vendor = info->vendor.text;
    if (is_intel(info))
        return 8; // whatever it reports, its compiler picks 8, 16 or 32 for each shader
    if (info->subgroup_size)
        return info->subgroup_size;
    if (info->software)
        return ws_contains_ignoring_case(info->renderer.text, "128 bits") ? 4 : 8;
    const bool wide = ws_contains_ignoring_case(vendor, "NVIDIA") ||
                      ws_contains_ignoring_case(vendor, "AMD") ||
                      ws_contains_ignoring_case(vendor, "ATI Tech");
    return wide ? 32 : 4;
}

static ws_subgroup_api subgroup_api(const ws_gl_info *info) {
    if (info->subgroup_size >= 4)
        return WS_SUBGROUPS_KHR;
    return info->has_ballots ? WS_SUBGROUPS_ARB : WS_SUBGROUPS_NONE;
}

static ws_sort_device core_device(const ws_gl_info *info, ws_sort_path path) {
    return (ws_sort_device){
        .path = path,
        .software = info->software,
        .is_es = info->is_es,
        .has_few_blocks = info->max_blocks < WS_GL_STORAGE_SLOTS,
        .shared_bytes = info->shared_bytes,
        .max_group_size = 1u << (ws_log2_up((uint64_t)info->max_group_size + 1) - 1),
        .team_size = 32,
        .radix_tile = {128, 16, .rounds = 1},
        .radix_pairs_tile = {128, 16, .rounds = 1},
        .single_tile = {128, 8, .rounds = 1},
        .radix_max_chunks = 1024,
        .histogram_tile = {512, 8, .rounds = 1},
        .merge_tile = {256, 9, .rounds = 1},
        .multiway_tile = {256, 4, .rounds = 1},
        .segment_tile = {256, 17, .rounds = 1},
        .scan_tile = {256, 32, .rounds = 1},
        .multiway_max_count = path == WS_PATH_SOFTWARE ? 0 : 1 << 17,
        .bitonic_group_size = 256,
        .lanes_in_step = WS_MIN(narrowest_subgroup(info), 32),
        .bucket_tile = {128, 8, .rounds = 1},
        .most_buckets = narrowest_subgroup(info) < 8 ? 128 : 256, // for 16 KiB of shared memory
        .multiprocessors = 1,
        // On a GPU, a dispatch takes as long as thousands of work groups that return at once.
        .many_idle_groups = info->software ? 16 : 4096,
    };
}

static void use_subgroups(ws_sort_device *device, const ws_gl_info *info, ws_subgroup_api api) {
    const uint32_t team = WS_MIN(narrowest_subgroup(info), 32);
    device->subgroups = api;
    device->subgroup_size = info->subgroup_size;
    device->team_size = team;
    // Each tile has a row in the tables, so tiny tiles would need much scratch memory.
    device->radix_tile = (ws_tile_shape){WS_MAX(8 * team, 64), 28, .rounds = 2};
    device->radix_pairs_tile = (ws_tile_shape){16 * team, 22, .rounds = 2};
    device->single_tile = (ws_tile_shape){8 * team, 16, .rounds = 1};
    // Counting a late tile again must stay inside llvmpipe's loop budget.
    device->sweep_max_count = info->software ? 12000 : WS_SORT_MAX_COUNT - 1;
}

// These shapes were the fastest on an H100, and each is close to a cliff. The driver gives a
// multiprocessor only 48 KiB of shared memory, and its compiler spills registers into that. With 28
// keys or 18 pairs, a multiprocessor may hold one work group fewer.
static void suit_nvidia(ws_sort_device *device) {
    device->orders_atomics = device->scan_tile_grows = true;
    device->radix_tile = (ws_tile_shape){256, 26, .rounds = 2};
    device->radix_pairs_tile = (ws_tile_shape){512, 16, .rounds = 2};
    device->short_radix_tile = (ws_tile_shape){512, 10, .rounds = 1};
    device->short_radix_max_count = 1 << 20;
    device->radix_max_chunks = 512;
    device->one_pass_max_count = 1 << 24;
    device->multiway_max_count = 1 << 16;
    if (device->max_group_size < 1024 || device->shared_bytes < 48 << 10)
        return;
    device->bucket_tile = (ws_tile_shape){512, 16, .rounds = 1};
    device->most_buckets = 1024;
    device->multiprocessors = 132;
    device->buckets_min_count = (1 << 15) + 1;
    device->record_tile = (ws_tile_shape){512, 10, .rounds = 2};
    device->records_min_count = 2 * 132 * 8192; // one wave of radix_pairs_tile
    device->records_max_count = 1 << 25;
}

// An invocation has few registers on Intel's GPUs, and longer arrays of keys spill to memory.
static void suit_intel(ws_sort_device *device) {
    device->radix_tile = device->radix_pairs_tile = (ws_tile_shape){128, 8, .rounds = 2};
    device->single_tile = device->scan_tile = (ws_tile_shape){128, 8, .rounds = 1};
    device->segment_tile = device->merge_tile;
}

// A software driver's compiler takes seconds over long unrolled loops, so the tiles are small.
static void suit_software(ws_sort_device *device) {
    device->radix_tile.items = device->radix_pairs_tile.items = device->single_tile.items = 4;
    device->radix_tile.rounds = 2;
    device->histogram_tile = (ws_tile_shape){64, 2, .rounds = 1};
    device->merge_tile = device->segment_tile = (ws_tile_shape){32, 7, .rounds = 1};
    device->scan_tile = (ws_tile_shape){64, 8, .rounds = 1};
    device->bitonic_group_size = 64;
    device->bucket_tile = (ws_tile_shape){64, 4, .rounds = 1};
    device->most_buckets = 128;
}

// Only group sizes are limited here. The planners fit tiles to shared memory, because that depends
// on the type of the keys.
static void fit_group_sizes(ws_sort_device *device) {
    uint32_t *const sizes[] = {
        &device->radix_tile.group_size,       &device->radix_pairs_tile.group_size,
        &device->single_tile.group_size,      &device->histogram_tile.group_size,
        &device->merge_tile.group_size,       &device->multiway_tile.group_size,
        &device->scan_tile.group_size,        &device->segment_tile.group_size,
        &device->short_radix_tile.group_size, &device->bitonic_group_size};
    for (size_t i = 0; i < WS_COUNT(sizes); i++)
        *sizes[i] = WS_MIN(*sizes[i], device->max_group_size);
}

bool ws_sort_device_choose(const ws_gl_info *info, ws_sort_path wanted, ws_sort_device *device,
                           ws_error *error) {
    if (info->max_group_size < LEAST_GROUP_SIZE || info->shared_bytes < LEAST_SHARED_BYTES)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "sorting needs work groups of %d with %s of shared memory, and %s offers %u "
                       "with %s",
                       LEAST_GROUP_SIZE, ws_format_bytes(LEAST_SHARED_BYTES).text,
                       info->renderer.text, info->max_group_size,
                       ws_format_bytes(info->shared_bytes).text);
    if (info->max_blocks < LEAST_BLOCKS)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "sorting needs %d storage blocks in a compute shader, and %s offers %u",
                       LEAST_BLOCKS, info->renderer.text, info->max_blocks);
    const ws_subgroup_api subgroups = subgroup_api(info);
    if (wanted == WS_PATH_SUBGROUP && !subgroups)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "the subgroup path needs GL_KHR_shader_subgroup or GL_ARB_shader_ballot, "
                       "and %s has neither",
                       info->renderer.text);
    const ws_sort_path gpu_path = subgroups ? WS_PATH_SUBGROUP : WS_PATH_CORE;
    const ws_sort_path best = info->software ? WS_PATH_SOFTWARE : gpu_path;
    *device = core_device(info, wanted == WS_PATH_AUTO ? best : wanted);
    if (device->path == WS_PATH_SUBGROUP)
        use_subgroups(device, info, subgroups);
    if (info->software)
        suit_software(device);
    else if (is_intel(info))
        suit_intel(device);
    else if (device->subgroups && ws_gl_is_nvidias_own(info))
        suit_nvidia(device);
    if (ws_gl_is_nvidias_own(info)) // on any path, since merging needs no subgroups
        device->stretch_tile = (ws_tile_shape){128, 11, .rounds = 1};
    fit_group_sizes(device);
    return true;
}

size_t ws_sort_max_count(const ws_gl_info *info, ws_key_type type) {
    return (size_t)WS_MIN(info->max_block_bytes / ws_key_size(type), WS_SORT_MAX_COUNT);
}

bool ws_sort_check_count(const ws_gl_info *info, ws_key_type type, uint64_t count,
                         const char *things, ws_error *error) {
    const size_t most = ws_sort_max_count(info, type);
    return count <= most ||
           WS_FAIL(error, WS_ERROR_LIMIT,
                   "%s %s are too many: %s binds at most %s per storage block, so the largest "
                   "size that fits is %s",
                   ws_format_count(count).text, things, info->renderer.text,
                   ws_format_bytes((double)info->max_block_bytes).text, ws_format_count(most).text);
}
