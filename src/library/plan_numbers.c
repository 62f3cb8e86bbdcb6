#include "library/plan_numbers.h"

// Up to this many numbers get tiny work groups, so that the window has several groups to show.
enum { FEW = 256 };

// On a GPU, a reduction of up to this many numbers has only one work group.
enum { MOST_FOR_ONE_GROUP = 4096 };

// The work group size of the shaders that only copy or clear.
enum { SMALL_GROUP = 128 };

bool ws_numbers_check_type(const ws_gl_info *info, ws_key_type type, ws_error *error) {
    if (ws_key_size(type) == 4)
        return true;
    if (info->is_es)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "OpenGL ES has no 64-bit numbers");
    return type == WS_KEY_F64 || info->has_int64 ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                   "64-bit integers need GL_ARB_gpu_shader_int64, which %s lacks",
                   info->renderer.text);
}

ws_defines ws_numbers_defines(const ws_numbers_params *params) {
    return ws_define("TYPE=%d OPERATION=%d shaders/reduce/numbers.glsl", (int)params->type,
                     (int)params->operation);
}

ws_pass *ws_numbers_add_pass(ws_plan *plan, ws_kernel kernel, size_t groups, size_t group_size,
                             uint32_t elements, const char *const *buffers) {
    const double nanoseconds_each = 0.006; // on an H100, for the slowest of these shaders
    ws_pass pass = {.kernel = ws_plan_kernel(plan, kernel),
                    .groups = {groups},
                    .group_size = {group_size},
                    .group_cost = nanoseconds_each * elements / (double)groups,
                    .most_groups = SIZE_MAX};
    for (size_t i = 0; buffers[i]; i++)
        pass.args[i] = WS_BUFFER(buffers[i]);
    ws_pass_set(&pass, "count", elements);
    return ws_plan_add_pass(plan, pass);
}

static void add_scratch(ws_plan *plan, const char *name, size_t size) {
    ws_plan_add_buffer(plan, (ws_buffer){name, size, .start = WS_START_POISONED});
}

void ws_add_entries(ws_plan *plan, size_t size) {
    ws_plan_add_buffer(plan, (ws_buffer){WS_NUMBERS_ENTRIES, size, .start = WS_START_POISONED});
    ws_numbers_add_pass(plan, (ws_kernel){.file = "shaders/scan/reset.comp"},
                        (size_t)ws_divide_up(size / 8, SMALL_GROUP), SMALL_GROUP,
                        (uint32_t)(size / 8), (const char *[]){WS_NUMBERS_ENTRIES, NULL});
}

void ws_skip_clearing(ws_plan *plan, uint32_t epoch) {
    const size_t entries = ws_plan_find(plan, WS_NUMBERS_ENTRIES);
    if (plan->failed || entries == plan->buffer_count)
        return;
    plan->buffers[entries].start = WS_START_ZEROED;
    ws_pass *last = &plan->passes[--plan->pass_count - 1];
    last[0] = last[1];
    ws_pass_set(last, "epoch", epoch);
}

ws_pass *ws_plan_copy(ws_plan *plan, const char *from, const char *to, size_t count, size_t size) {
    const ws_kernel kernel = {"shaders/common/copy.comp",
                              .defines = ws_define("Element=%s", size == 8 ? "uvec2" : "uint")};
    ws_pass *pass =
        ws_numbers_add_pass(plan, kernel, (size_t)ws_divide_up(count, SMALL_GROUP), SMALL_GROUP,
                            (uint32_t)count, (const char *[]){from, to, NULL});
    pass->live = ws_group_for_every(SMALL_GROUP);
    return pass;
}

// The kernel for a shader that includes quads.glsl, and so reads four numbers at a time.
static ws_kernel quad_kernel(const char *file, const ws_sort_device *device,
                             const ws_numbers_params *params, uint32_t group_size) {
    ws_kernel kernel = {file, .defines = ws_numbers_defines(params)};
    ws_define_more(&kernel.defines, " GROUP_SIZE=%u%s%s%s", group_size, ws_size_suffix(device),
                   params->is_misaligned || device->has_few_blocks ? " NO_QUADS" : "",
                   params->has_device_count ? " DEVICE_COUNT" : "");
    if (params->has_device_count && params->numbers_per_total)
        ws_define_more(&kernel.defines, " OF_TOTALS");
    return kernel;
}

// The totals that a pass leaves, if each covers `quads` quads.
static ws_numbers_params totals_of(const ws_numbers_params *params, uint32_t quads) {
    return (ws_numbers_params){params->type, params->operation,
                               .count = (uint32_t)ws_divide_up(params->count, 4 * (uint64_t)quads),
                               .has_device_count = params->has_device_count,
                               .numbers_per_total = 4 * quads};
}

// A stretch is the quads of a work group, or of an invocation if a group has several `stretches`.
static void set_stretch(ws_pass *pass, const ws_numbers_params *params, uint32_t quads,
                        uint32_t stretches) {
    ws_pass_set(pass, "stretch", quads);
    if (!params->numbers_per_total)
        pass->live = ws_group_for_every(4 * (uint64_t)quads * stretches);
    else if (params->has_device_count)
        ws_pass_set(pass, "numbers_per_total", params->numbers_per_total);
}

// Adds a pass that leaves one number for each work group, or with `finishes` one in all. Returns
// how many quads a group takes.
static uint32_t add_reduction(ws_plan *plan, const ws_sort_device *device,
                              const ws_numbers_params *params, uint32_t group_size,
                              uint32_t most_groups, const char *from, const char *to,
                              bool finishes) {
    const uint32_t loads = params->count <= FEW ? 1 : 2;
    const uint64_t quads = WS_MAX(ws_divide_up(params->count, 4), 1); // 0 numbers have a result too
    const uint32_t stretch =
        (uint32_t)ws_round_up(ws_divide_up(quads, most_groups), (uint64_t)group_size * loads);
    const size_t groups = (size_t)ws_divide_up(quads, stretch);
    ws_kernel kernel = quad_kernel("shaders/reduce/tuned.comp", device, params, group_size);
    ws_define_more(&kernel.defines, " LOADS=%u%s%s", loads, ws_size_suffix(device),
                   finishes ? " FINISHES" : "");
    const char *count = params->has_device_count ? WS_NUMBERS_COUNT : finishes ? from : NULL;
    ws_pass *pass =
        ws_numbers_add_pass(plan, kernel, groups, group_size, params->count,
                            (const char *[]){from, to, count, finishes ? WS_NUMBERS_TOTALS : NULL,
                                             WS_NUMBERS_ENTRIES, NULL});
    set_stretch(pass, params, stretch, 1);
    if (finishes) {
        pass->live = (ws_live_grid){0}; // every group must take its ticket
        ws_pass_set(pass, "epoch", 1);
        ws_pass_set(pass, "group_count", groups);
    }
    return stretch;
}

// The last work group to be done combines the totals, one to a lane.
static ws_numbers_split plan_one_pass(ws_plan *plan, const ws_sort_device *device,
                                      const ws_numbers_params *params) {
    const uint32_t group_size = params->count <= 1 << 21 ? 256 : 512;
    ws_add_entries(plan, 8);
    add_scratch(plan, WS_NUMBERS_TOTALS, ws_key_size(params->type) * group_size);
    const uint32_t stretch = add_reduction(plan, device, params, group_size, group_size,
                                           WS_NUMBERS_INPUT, WS_NUMBERS_RESULT, true);
    return (ws_numbers_split){4 * stretch, stretch / group_size + 2 + 2 * ws_log2_up(group_size)};
}

ws_numbers_split ws_plan_reduce(ws_plan *plan, const ws_sort_device *device,
                                const ws_numbers_params *params) {
    const bool is_software = device->path == WS_PATH_SOFTWARE;
    const uint32_t count = params->count;
    if (count > MOST_FOR_ONE_GROUP && count <= device->one_pass_max_count &&
        !device->has_few_blocks)
        return plan_one_pass(plan, device, params);
    const uint32_t group_size = count <= FEW  ? 4
                                : is_software ? 8
                                              : WS_MIN(device->max_group_size, 512);
    const uint32_t groups = is_software ? (uint32_t)WS_MAX(count >> 18, 64) : 16384;
    const uint32_t stretch = add_reduction(plan, device, params, group_size, groups,
                                           WS_NUMBERS_INPUT, WS_NUMBERS_TOTALS, false);
    const ws_numbers_params totals = totals_of(params, stretch);
    uint32_t depth = stretch / group_size + 2 + ws_log2_up(group_size);
    if (totals.count > 1) {
        add_scratch(plan, WS_NUMBERS_TOTALS, ws_numbers_bytes(&totals));
        // The whole GPU waits for this one group, so it is as wide as its totals are many.
        const uint32_t lanes = !is_software && totals.count > 4096 && device->max_group_size >= 1024
                                   ? 1024
                                   : group_size;
        const uint32_t rest = add_reduction(plan, device, &totals, lanes, 1, WS_NUMBERS_TOTALS,
                                            WS_NUMBERS_RESULT, false);
        depth += rest / lanes + 2 + ws_log2_up(lanes);
    } else if (!plan->failed) {
        plan->passes[plan->pass_count - 1].args[1] = WS_BUFFER(WS_NUMBERS_RESULT);
    }
    return (ws_numbers_split){4 * stretch, depth};
}

// Each invocation scans `quads` quads, and adds its running total from the buffer `earlier`. If
// that is NULL, the invocation writes only the sum of its quads.
static void add_serial_pass(ws_plan *plan, const ws_sort_device *device,
                            const ws_numbers_params *params, uint32_t quads, const char *from,
                            const char *to, const char *earlier) {
    enum { GROUP_SIZE = 8 };
    ws_kernel kernel = quad_kernel("shaders/scan/serial.comp", device, params, GROUP_SIZE);
    ws_define_more(&kernel.defines, " EXCLUSIVE=%d ONLY_SUMS=%d", params->is_exclusive, !earlier);
    const size_t groups = (size_t)ws_divide_up(params->count, 4 * (uint64_t)quads * GROUP_SIZE);
    const char *count = params->has_device_count ? WS_NUMBERS_COUNT : from;
    set_stretch(ws_numbers_add_pass(plan, kernel, groups, GROUP_SIZE, params->count,
                                    (const char *[]){from, to, count, earlier, NULL}),
                params, quads, GROUP_SIZE);
}

static ws_numbers_split plan_serial_scan(ws_plan *plan, const ws_sort_device *device,
                                         const ws_numbers_params *params) {
    // llvmpipe silently stops an invocation after 65,535 loop iterations.
    const uint32_t wanted = (uint32_t)ws_divide_up(params->count, 4 * UINT64_C(256));
    const uint32_t quads = WS_MIN(WS_MAX(wanted, 2), 8192);
    const ws_numbers_params totals = totals_of(params, quads);
    add_scratch(plan, WS_NUMBERS_TOTALS, ws_numbers_bytes(&totals));
    add_scratch(plan, WS_NUMBERS_RUNNING_TOTALS, ws_numbers_bytes(&totals));
    add_serial_pass(plan, device, params, quads, WS_NUMBERS_INPUT, WS_NUMBERS_TOTALS, NULL);
    add_serial_pass(plan, device, &totals, (uint32_t)ws_divide_up(totals.count, 4),
                    WS_NUMBERS_TOTALS, WS_NUMBERS_RUNNING_TOTALS, WS_NUMBERS_TOTALS);
    add_serial_pass(plan, device, params, quads, WS_NUMBERS_INPUT, WS_NUMBERS_RESULT,
                    WS_NUMBERS_RUNNING_TOTALS);
    return (ws_numbers_split){4 * quads, quads + totals.count / 4 + 12};
}

ws_pass *ws_add_look_back(ws_plan *plan, const ws_sort_device *device, ws_kernel kernel,
                          uint32_t tiles, uint32_t group_size, uint32_t count,
                          const char *const *buffers) {
    enum { PATIENCE = 256 };
    const char *u = ws_size_suffix(device);
    const uint32_t team = WS_MIN(device->team_size, group_size);
    const bool shuffles = ws_team_shuffles(device, team);
    ws_define_more(&kernel.defines, " TEAM_SIZE=%u%s DOUBLINGS=%u%s SHUFFLES=%d WINDOW=%uu", team,
                   u, ws_log2_up(team), u, shuffles,
                   shuffles ? 16 * team : WS_MIN(group_size, 128));
    ws_pass *pass = ws_numbers_add_pass(plan, kernel, tiles, group_size, count, buffers);
    ws_pass_set(pass, "patience", PATIENCE);
    ws_pass_set(pass, "epoch", 1);
    if (device->software) // summing the late tiles must stay inside llvmpipe's loop budget
        pass->most_groups = 256;
    return pass;
}

static ws_numbers_split plan_look_back(ws_plan *plan, const ws_sort_device *device,
                                       const ws_numbers_params *params) {
    const bool is_few = params->count <= FEW;
    const uint32_t group_size = is_few ? 2 : device->scan_tile.group_size;
    // Larger tiles look back less often, once there are enough of them to fill the GPU.
    const uint32_t count = params->count;
    const uint32_t halves = count <= WS_SHORT_SCAN ? 1 : count <= 1 << 26 ? 4 : 6;
    const uint32_t items = device->scan_tile.items * (device->scan_tile_grows ? halves : 2) / 2;
    // A 64-bit number takes two registers, so a lane carries half as many.
    const uint32_t size = (uint32_t)ws_key_size(params->type);
    const uint32_t rows = is_few ? 1 : items / size, team = WS_MIN(device->team_size, group_size);
    const uint32_t tile = 4 * group_size * rows,
                   tiles = (uint32_t)ws_divide_up(params->count, tile);
    ws_add_entries(plan, 2 * (size_t)size * tiles);
    add_scratch(plan, WS_NUMBERS_TOTALS, (size_t)size * tiles);
    ws_kernel kernel = quad_kernel("shaders/scan/look_back.comp", device, params, group_size);
    ws_define_more(&kernel.defines, " ROWS=%u%s EXCLUSIVE=%d", rows, ws_size_suffix(device),
                   params->is_exclusive);
    const char *live = params->has_device_count ? WS_NUMBERS_COUNT : WS_NUMBERS_INPUT;
    ws_pass *scan = ws_add_look_back(
        plan, device, kernel, tiles, group_size, params->count,
        (const char *[]){WS_NUMBERS_INPUT, WS_NUMBERS_RESULT, live, WS_NUMBERS_ENTRIES,
                         device->has_few_blocks ? NULL : WS_NUMBERS_TOTALS, NULL});
    scan->live = ws_group_for_every(tile);
    return (ws_numbers_split){tile, tiles + rows + group_size / team + 12};
}

ws_numbers_split ws_plan_scan(ws_plan *plan, const ws_sort_device *device,
                              const ws_numbers_params *params) {
    return device->path == WS_PATH_SOFTWARE ? plan_serial_scan(plan, device, params)
                                            : plan_look_back(plan, device, params);
}
