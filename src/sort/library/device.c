#include "sort/library/device.h"

#include "base/number.h"

// The narrowest subgroup that the driver may run a compute shader with.
static uint32_t narrowest_subgroup(const ws_gl_info *info) {
    const char *vendor = info->vendor.text;
    if (ws_contains_ignoring_case(vendor, "Intel"))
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

static ws_subgroup_api subgroup_api(const ws_gl *gl, const ws_gl_info *info) {
    if (info->subgroup_size >= 4)
        return WS_SUBGROUPS_KHR;
    return gl->ARB_shader_ballot && gl->ARB_gpu_shader_int64 ? WS_SUBGROUPS_ARB : WS_SUBGROUPS_NONE;
}

// Mesa's drivers for NVIDIA's hardware have another compiler, whatever vendor they name.
static bool is_nvidias_own_driver(const ws_gl_info *info) {
    return ws_contains_ignoring_case(info->vendor.text, "NVIDIA") &&
           ws_contains_ignoring_case(info->version.text, "NVIDIA") &&
           !ws_contains_ignoring_case(info->version.text, "Mesa");
}

bool ws_sort_device_choose(const ws_gl *gl, const ws_gl_info *info, ws_sort_path wanted,
                           ws_sort_device *device, ws_error *error) {
    const ws_subgroup_api subgroups = subgroup_api(gl, info);
    if (wanted == WS_PATH_SUBGROUP && !subgroups)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "the subgroup path needs GL_KHR_shader_subgroup or GL_ARB_shader_ballot, "
                       "and %s has neither",
                       info->renderer.text);
    const ws_sort_path gpu_path = subgroups ? WS_PATH_SUBGROUP : WS_PATH_CORE;
    const ws_sort_path best = info->software ? WS_PATH_SOFTWARE : gpu_path;
    *device = (ws_sort_device){
        .path = wanted == WS_PATH_AUTO ? best : wanted,
        .software = info->software,
        .shared_bytes = info->shared_bytes,
        .team_size = 32,
        .radix_tile = {128, 16, 1},
        .radix_pairs_tile = {128, 16, 1},
        .single_tile = {128, 8, 1},
        .radix_max_chunks = 1024,
        .histogram_tile = {512, 8, 1},
        .merge_tile = {256, 9, 1},
        .multiway_tile = {256, 4, 1},
        .multiway_max_count = 1 << 17,
        .bitonic_group_size = 256,
    };
    if (device->path == WS_PATH_SUBGROUP) {
        const uint32_t team = WS_MIN(narrowest_subgroup(info), 32);
        device->subgroups = subgroups;
        device->subgroup_size = info->subgroup_size;
        device->team_size = team;
        device->lockstep = is_nvidias_own_driver(info);
        device->radix_tile = (ws_tile_shape){8 * team, 28, 2};
        device->radix_pairs_tile = (ws_tile_shape){16 * team, 22, 2};
        // Counting a late tile again must stay inside llvmpipe's loop budget.
        device->sweep_max_count = info->software ? 12000 : WS_SORT_MAX_COUNT - 1;
        device->single_tile = (ws_tile_shape){8 * team, 16, 1};
    }
    if (info->software) { // its compiler takes seconds over long unrolled loops
        device->radix_tile.items = device->radix_pairs_tile.items = device->single_tile.items = 4;
        device->radix_tile.rounds = 2;
        device->histogram_tile = (ws_tile_shape){64, 2, 1};
        device->merge_tile = (ws_tile_shape){32, 7, 1};
        device->bitonic_group_size = 64;
    }
    if (device->path == WS_PATH_SOFTWARE)
        device->multiway_max_count = 0;
    return true;
}
