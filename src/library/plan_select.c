// Selection: a reset, the selection itself, and if need be a copy of its count to the caller's
// buffer.
#include "library/plan_numbers.h"

enum { RESET_GROUP_SIZE = 128, SERIAL_GROUP = 8 };

static const char selection_work[] = "the selection's entries";

static void add_reset(ws_plan *plan, const ws_numbers_params *selection, uint32_t entries,
                      uint32_t stretch) {
    ws_plan_add_buffer(
        plan, (ws_buffer){selection_work, 8 + 8 * (size_t)entries, .start = WS_START_POISONED});
    const char *count = selection->has_device_count ? WS_NUMBERS_COUNT : WS_SELECT_COUNT;
    ws_pass *pass = ws_numbers_add_pass(plan, (ws_kernel){.file = "shaders/select/reset.comp"},
                                        entries / RESET_GROUP_SIZE + 1, RESET_GROUP_SIZE, entries,
                                        (const char *[]){selection_work, count, NULL});
    pass->live = (ws_live_grid){(uint64_t)RESET_GROUP_SIZE * stretch, 1, .extra = 1};
    ws_pass_set(pass, "count_on_device", selection->has_device_count);
}

static void set_flags(ws_pass *pass, const ws_numbers_params *selection) {
    pass->group_cost *= 1 + selection->words;
    ws_pass_set(pass, "count_on_device", selection->has_device_count);
    ws_pass_set(pass, "flag_stride", selection->flag_stride);
    ws_pass_set(pass, "flag_mask", selection->flag_mask);
}

// llvmpipe silently stops an invocation after 65,535 loop iterations.
static uint32_t serial_stretch(const ws_numbers_params *selection) {
    return WS_MIN(selection->count / 256 + 16, 32768 / (selection->words + 2));
}

void ws_plan_select(ws_plan *plan, const ws_sort_device *device,
                    const ws_numbers_params *selection) {
    const bool is_serial = device->path == WS_PATH_SOFTWARE;
    const uint32_t count = selection->count;
    ws_tile_shape shape = is_serial ? (ws_tile_shape){SERIAL_GROUP, .items = 1} : device->scan_tile;
    // Larger tiles look back less often, once there are enough of them to fill the GPU.
    if (device->scan_tile_grows && count > WS_SHORT_SCAN)
        shape.group_size = WS_MIN(4 * shape.group_size, device->max_group_size);
    else if (device->scan_tile_grows)
        shape.items /= 2;
    // Where a shader has a block to spare, that saves the dispatch which copies the count.
    const bool writes_count = count > 0 && !is_serial && !device->has_few_blocks;
    const uint32_t stretch = is_serial ? serial_stretch(selection) : shape.group_size * shape.items;
    const uint32_t stretches = (uint32_t)ws_divide_up(count, stretch);
    const char *u = ws_size_suffix(device);
    const ws_kernel kernel = {
        is_serial ? "shaders/select/serial.comp" : "shaders/select/select.comp",
        .defines =
            ws_define("GROUP_SIZE=%u%s ITEMS=%u%s WORDS=%u%s", shape.group_size, u, shape.items, u,
                      selection->words, writes_count ? " WRITES_COUNT" : "")};
    // The entries can be kept from call to call if no count has to lie before them.
    const bool has_only_entries = writes_count && !selection->has_device_count;
    const char *const buffers[] = {selection->words ? WS_NUMBERS_INPUT : WS_SELECT_FLAGS,
                                   WS_NUMBERS_RESULT,
                                   WS_SELECT_FLAGS,
                                   has_only_entries ? WS_NUMBERS_ENTRIES : selection_work,
                                   writes_count ? WS_SELECT_COUNT : NULL,
                                   NULL};

    if (has_only_entries)
        ws_add_entries(plan, 8 + 8 * (size_t)stretches);
    else
        add_reset(plan, selection, stretches, stretch);
    if (count > 0 && !is_serial) {
        ws_pass *pass =
            ws_add_look_back(plan, device, kernel, stretches, shape.group_size, count, buffers);
        set_flags(pass, selection);
        // With no live element, the first group must still write that none was kept.
        pass->live = (ws_live_grid){stretch, 1, .extra = 1};
    }
    for (int turn = 0; count > 0 && is_serial && turn < 2; turn++) {
        ws_pass *pass =
            ws_numbers_add_pass(plan, kernel, (size_t)ws_divide_up(stretches, SERIAL_GROUP),
                                SERIAL_GROUP, count, buffers);
        set_flags(pass, selection);
        pass->live = ws_group_for_every((uint64_t)SERIAL_GROUP * stretch);
        ws_pass_set(pass, "stretch", stretch);
        ws_pass_set(pass, "only_counts", turn == 0);
    }
    if (!writes_count)
        ws_plan_copy(plan, selection_work, WS_SELECT_COUNT, 1, 4);
}
