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
        .radix_tile = {128, 16},
        .radix_count = {256, 16},
        .radix_max_chunks = 2048,
        .merge_tile = {256, 15},
        .multiway_tile = {256, 4},
        .multiway_max_count = 1 << 18,
        .bitonic_group_size = 256,
    };
    if (device->path == WS_PATH_SUBGROUP) {
        device->subgroups = subgroups;
        device->subgroup_size = info->subgroup_size;
        device->team_size = WS_MIN(narrowest_subgroup(info), 32);
        device->radix_tile = (ws_tile_shape){8 * device->team_size, 16};
    }
    if (info->software) { // its compiler takes seconds over long unrolled loops
        device->radix_tile.items = device->radix_count.items = 4;
        device->merge_tile = (ws_tile_shape){32, 7};
        device->bitonic_group_size = 64;
    }
    if (device->path == WS_PATH_SOFTWARE)
        device->multiway_max_count = 0;
    return true;
}
