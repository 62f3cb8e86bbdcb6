// Sorting each segment in the way that suits its length. segments.glsl has the idea.
#include "library/call.h"

enum { HEADER_WORDS = 8 * WS_DIGITS, LISTED_WORDS = 4 };

// A pass over the list of long segments' tiles has enough work groups to fill any GPU. It has more
// only if a group would otherwise have to take over TURNS tiles.
enum { PLENTY_OF_GROUPS = 512, TURNS = 16 };

// Where the tables lie in the work buffer, in words. They have room for any segment lengths.
typedef struct segment_tables {
    uint32_t window_keys, windows, sweep_keys, most_tiles;
    size_t window_table, tile_table, bin_table, end;
} segment_tables;

static segment_tables lay_out(const ws_sort_planner *planner, ws_tile_shape on_chip,
                              ws_tile_shape sweep) {
    const uint32_t count = planner->count;
    const uint32_t most_long =
        WS_MIN(planner->segment_count, count / (on_chip.group_size * on_chip.items));
    segment_tables tables = {.window_keys = on_chip.group_size * (on_chip.items - 1),
                             .sweep_keys = sweep.group_size * sweep.items};
    tables.windows = (uint32_t)ws_divide_up(count, tables.window_keys);
    tables.most_tiles = count / tables.sweep_keys + most_long;
    tables.window_table = HEADER_WORDS + (size_t)WS_DIGITS * tables.most_tiles;
    tables.tile_table = tables.window_table + tables.windows + 1;
    tables.bin_table = tables.tile_table + (size_t)LISTED_WORDS * tables.most_tiles;
    tables.end = tables.bin_table + ws_key_size(planner->variant.type) * WS_DIGITS * most_long;
    return tables;
}

static void sort_short_segments(ws_sort_planner *planner, const segment_tables *tables,
                                ws_tile_shape on_chip) {
    const ws_tile_shape plain = ws_plain_shape(planner);
    ws_pass *pass = ws_sort_add_pass(planner, WS_SHADER_RADIX_RESET, plain, plain.group_size);
    ws_pass_set(pass, "word_count", plain.group_size);

    pass = ws_sort_add_pass(planner, WS_SHADER_SEGMENT_WINDOWS, plain,
                            WS_MAX(planner->segment_count, tables->windows + 1));
    ws_pass_set(pass, "window_table", tables->window_table);
    ws_pass_set(pass, "window_keys", tables->window_keys);
    ws_pass_set(pass, "window_count", tables->windows);

    pass = ws_sort_add_pass(planner, WS_SHADER_SEGMENT_SORT, on_chip, 0);
    pass->groups[0] = tables->windows;
    pass->live = ws_group_for_every(tables->window_keys);
    ws_pass_set(pass, "window_table", tables->window_table);
    ws_pass_set(pass, "tile_table", tables->tile_table);
    ws_pass_set(pass, "bin_table", tables->bin_table);
    ws_pass_set(pass, "sweep_keys", tables->sweep_keys);
}

static ws_pass *add_pass_over_list(ws_sort_planner *planner, const segment_tables *tables,
                                   ws_sort_shader shader, ws_tile_shape shape, uint32_t shift) {
    ws_pass *pass = ws_sort_add_pass(planner, shader, shape, 0);
    pass->groups[0] = (size_t)WS_MAX(WS_MIN(tables->most_tiles, PLENTY_OF_GROUPS),
                                     ws_divide_up(tables->most_tiles, TURNS));
    // The list has the full tiles, and a short one for each segment that is longer than a window.
    pass->live = (ws_live_grid){WS_MIN(tables->sweep_keys, tables->window_keys), .groups = 2};
    ws_pass_set(pass, "turns", TURNS);
    ws_pass_set(pass, "tile_table", tables->tile_table);
    ws_pass_set(pass, "sweep_keys", tables->sweep_keys);
    ws_pass_set(pass, "shift", shift);
    return pass;
}

// The short segments stay in the caller's buffer, so the long ones must come back there. An odd
// number of digits therefore gets one more, whose bits are all masked out.
static void sort_long_segments(ws_sort_planner *planner, const segment_tables *tables,
                               ws_tile_shape sweep) {
    const uint32_t lowest = planner->begin_bit / WS_DIGIT_BITS;
    const uint32_t digits =
        (uint32_t)ws_round_up(ws_divide_up(planner->end_bit, WS_DIGIT_BITS) - lowest, 2);
    const uint32_t shift =
        WS_DIGIT_BITS * WS_MIN(lowest, (uint32_t)ws_key_size(planner->variant.type) - digits);
    add_pass_over_list(planner, tables, WS_SHADER_SEGMENT_HISTOGRAM, planner->device.histogram_tile,
                       shift);
    for (uint32_t digit = 0; digit < digits; digit++) {
        ws_pass *pass = add_pass_over_list(planner, tables, WS_SHADER_SEGMENT_SWEEP, sweep,
                                           shift + WS_DIGIT_BITS * digit);
        ws_pass_set(pass, "sweep", digit);
        ws_sort_cross(planner, pass);
    }
}

void ws_plan_by_length(ws_sort_planner *planner) {
    ws_tile_shape on_chip = planner->device.segment_tile;
    on_chip = ws_fit_merge_tile(planner, on_chip, 2, 4 * (2 * on_chip.group_size + 8));
    // A tile of a long segment holds no other segment's keys, so those need no labels.
    ws_sort_planner unlabelled = *planner;
    unlabelled.variant.segmented = false;
    const ws_tile_shape sweep = ws_radix_tile(&unlabelled);
    const segment_tables tables = lay_out(planner, on_chip, sweep);
    planner->work_words = tables.end;
    sort_short_segments(planner, &tables, on_chip);
    sort_long_segments(&unlabelled, &tables, sweep);
}
