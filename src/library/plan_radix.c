// The radix sort: count, scan and scatter for each 8-bit digit. radix.glsl has the idea.
#include "library/call.h"

enum {
    SERIAL_GROUP_SIZE = 8,
    // llvmpipe silently stops an invocation after 65,535 loop iterations, and a key may take two.
    SERIAL_MAX_CHUNK_KEYS = 16384,
    // Textures halve a sort's time, but add to the compiling, which fewer keys do not repay.
    SERIAL_TEXTURED_KEYS = 1 << 16,
    BIN_ROWS = 8, // of the sweeps' table, before the row of each tile
};

typedef struct radix_pass {
    ws_sort_shader shader;
    ws_tile_shape shape;
    uint32_t groups;
    uint8_t textured; // for ws_pass.textured
} radix_pass;

// The passes that sort by one digit, and how they divide the keys.
typedef struct digit_passes {
    radix_pass stages[3]; // the count, the scan and the scatter
    uint32_t chunk_keys, chunk_count, tile_count;
} digit_passes;

static uint32_t words_per_key(const ws_sort_planner *planner) {
    return (uint32_t)ws_key_size(planner->variant.type) / 4 + planner->variant.segmented;
}

// An upper bound for the arrays of radix_tile.glsl, match.glsl, teams.glsl and radix_stage.glsl.
static uint32_t shared_bytes(const ws_sort_planner *planner, ws_tile_shape shape) {
    const uint32_t counters = shape.group_size / planner->device.team_size * WS_DIGITS;
    const uint32_t stage_words =
        shape.group_size * shape.items / shape.rounds * words_per_key(planner);
    const uint32_t signatures = planner->device.subgroups ? 0 : counters;
    const uint32_t partial_sums = 2 * shape.group_size;
    return 4 * (WS_MAX(counters, stage_words) + signatures + partial_sums + WS_DIGITS);
}

// Wider keys get fewer items, so that a tile takes the same registers and shared memory. If that
// is still more than the device has, the tile gets fewer teams.
static ws_tile_shape narrowed(const ws_sort_planner *planner, ws_tile_shape shape) {
    shape.items = WS_MAX(shape.items / shape.rounds / words_per_key(planner), 1) * shape.rounds;
    while (shared_bytes(planner, shape) > planner->device.shared_bytes)
        shape.group_size /= 2;
    return shape;
}

ws_tile_shape ws_radix_tile(const ws_sort_planner *planner) {
    const ws_sort_device *device = &planner->device;
    if (planner->count <= device->short_radix_max_count)
        return narrowed(planner, device->short_radix_tile);
    return narrowed(planner,
                    planner->variant.pairs ? device->radix_pairs_tile : device->radix_tile);
}

static const radix_pass serial_digit_scan = {WS_SHADER_RADIX_SERIAL_SCAN,
                                             {SERIAL_GROUP_SIZE, 1, .rounds = 1},
                                             .groups = WS_DIGITS / SERIAL_GROUP_SIZE};

// A work group for each digit takes a software driver 10 ms, however few of the chunks are live.
static radix_pass digit_scan(const ws_sort_planner *planner) {
    if (planner->device.software && ws_has_device_count(planner))
        return serial_digit_scan;
    ws_tile_shape shape = ws_plain_shape(planner);
    shape.items = (uint32_t)ws_divide_up(planner->device.radix_max_chunks, shape.group_size);
    return (radix_pass){WS_SHADER_RADIX_SCAN, shape, .groups = WS_DIGITS};
}

static digit_passes cooperative_passes(const ws_sort_planner *planner) {
    const ws_sort_device *device = &planner->device;
    const ws_tile_shape shape = ws_radix_tile(planner);
    const uint32_t chunk_keys =
        (uint32_t)ws_round_up(ws_divide_up(planner->count, device->radix_max_chunks),
                              (uint64_t)shape.group_size * shape.items);
    const uint32_t chunks = (uint32_t)ws_divide_up(planner->count, chunk_keys);
    const uint32_t tiles =
        (uint32_t)ws_divide_up(planner->count, (uint64_t)shape.group_size * shape.items);
    return (digit_passes){{{WS_SHADER_RADIX_COUNT, shape, .groups = chunks},
                           digit_scan(planner),
                           {WS_SHADER_RADIX_SCATTER, shape, .groups = tiles}},
                          chunk_keys,
                          chunks,
                          tiles};
}

static digit_passes serial_passes(const ws_sort_planner *planner) {
    const ws_tile_shape shape = {SERIAL_GROUP_SIZE, 1, .rounds = 1};
    // A chunk must be long enough to repay its 256 counters, and every core must get some chunks.
    const uint64_t wanted = WS_MAX(ws_divide_up(planner->count, 256), 2048);
    const uint32_t chunk_keys = (uint32_t)WS_MIN(wanted, SERIAL_MAX_CHUNK_KEYS);
    const uint32_t chunks = (uint32_t)ws_divide_up(planner->count, chunk_keys);
    const uint32_t groups = (uint32_t)ws_divide_up(chunks, SERIAL_GROUP_SIZE);
    const uint8_t keys = planner->count >= SERIAL_TEXTURED_KEYS ? 1 << WS_KEYS_IN : 0;
    const uint8_t values = keys && planner->variant.pairs ? 1 << WS_VALUES_IN : 0;
    return (digit_passes){{{WS_SHADER_RADIX_SERIAL_COUNT, shape, groups, keys},
                           serial_digit_scan,
                           {WS_SHADER_RADIX_SERIAL_SCATTER, shape, groups, keys | values}},
                          chunk_keys,
                          chunks,
                          0};
}

static void add_digit(ws_sort_planner *planner, const digit_passes *steps, uint32_t shift,
                      bool by_label) {
    ws_pass *pass = NULL;
    for (size_t i = 0; i < WS_COUNT(steps->stages); i++) {
        const radix_pass *step = &steps->stages[i];
        pass = ws_sort_add_pass(planner, step->shader, step->shape, 0);
        pass->groups[0] = step->groups;
        pass->textured = step->textured;
        ws_pass_set(pass, "shift", shift);
        ws_pass_set(pass, "by_label", by_label);
        ws_pass_set(pass, "chunk_keys", steps->chunk_keys);
        ws_pass_set(pass, "chunk_count", steps->chunk_count);
    }
    ws_sort_cross(planner, pass);
}

// Digits start on byte boundaries, so none straddles the two words of a 64-bit key.
static uint32_t first_shift(const ws_sort_planner *planner) {
    return planner->begin_bit - planner->begin_bit % WS_DIGIT_BITS;
}

bool ws_plan_radix_single(ws_sort_planner *planner) {
    const ws_tile_shape shape = narrowed(planner, planner->device.single_tile);
    if (planner->count > shape.group_size * shape.items)
        return false;
    planner->method = WS_SORT_RADIX;
    ws_pass *pass = ws_sort_add_pass(planner, WS_SHADER_RADIX_SINGLE, shape, planner->count);
    ws_pass_set(pass, "shift", first_shift(planner));
    ws_pass_set(pass, "end_bit", planner->end_bit);
    return true;
}

void ws_add_histogram(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape tile,
                      uint32_t digit_bits) {
    const uint64_t tile_keys = (uint64_t)tile.group_size * tile.items;
    const uint64_t chunk_keys =
        ws_round_up(ws_divide_up(planner->count, planner->device.radix_max_chunks), tile_keys);
    const ws_defines defines = ws_define("DIGIT_BITS=%uu", digit_bits);
    const ws_tile_shape plain = ws_plain_shape(planner);
    const uint32_t row_groups = (1u << digit_bits) / plain.group_size;
    ws_pass *reset = ws_sort_add_pass_with(planner, WS_SHADER_RADIX_RESET, plain, defines.text);
    reset->groups[0] = row_groups * (BIN_ROWS + (size_t)ws_divide_up(planner->count, tile_keys));
    reset->live = (ws_live_grid){tile_keys, row_groups, BIN_ROWS * row_groups};
    planner->work_words = reset->groups[0] * plain.group_size;
    ws_pass_set(reset, "word_count", (uint32_t)planner->work_words);
    ws_pass *histogram =
        ws_sort_add_pass_with(planner, shader, planner->device.histogram_tile, defines.text);
    histogram->groups[0] = (size_t)ws_divide_up(planner->count, chunk_keys);
    ws_pass_set(histogram, "shift", first_shift(planner));
    ws_pass_set(histogram, "chunk_keys", chunk_keys);
}

static void plan_sweeps(ws_sort_planner *planner) {
    const ws_tile_shape tile = ws_radix_tile(planner);
    ws_add_histogram(planner, WS_SHADER_RADIX_HISTOGRAM, tile, WS_DIGIT_BITS);
    for (uint32_t shift = first_shift(planner); shift < planner->end_bit; shift += WS_DIGIT_BITS) {
        ws_pass *pass = ws_sort_add_pass(planner, WS_SHADER_RADIX_SWEEP, tile, planner->count);
        ws_pass_set(pass, "shift", shift);
        ws_pass_set(pass, "sweep", (shift - first_shift(planner)) / WS_DIGIT_BITS);
        ws_sort_cross(planner, pass);
    }
}

void ws_plan_radix(ws_sort_planner *planner) {
    if (planner->count <= planner->device.sweep_max_count && !planner->variant.segmented) {
        plan_sweeps(planner);
        return;
    }
    const digit_passes steps = planner->device.path == WS_PATH_SOFTWARE
                                   ? serial_passes(planner)
                                   : cooperative_passes(planner);
    planner->work_words = (size_t)WS_DIGITS * (1 + steps.chunk_count + steps.tile_count);
    planner->uses_labels = planner->variant.segmented;
    if (planner->uses_labels)
        ws_sort_add_pass(planner, WS_SHADER_RADIX_LABEL, ws_plain_shape(planner), planner->count);
    for (uint32_t shift = first_shift(planner); shift < planner->end_bit; shift += WS_DIGIT_BITS)
        add_digit(planner, &steps, shift, false);
    const uint32_t label_bits = planner->uses_labels ? ws_log2_up(planner->segment_count + 2) : 0;
    for (uint32_t shift = 0; shift < label_bits; shift += WS_DIGIT_BITS)
        add_digit(planner, &steps, shift, true);
}
