// The radix sort: count, scan and scatter for each 8-bit digit. radix.glsl has the idea.
#include "sort/library/plan.h"

#include "base/number.h"

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    SCAN_GROUP_SIZE = 256,
    SERIAL_GROUP_SIZE = 8,
    // llvmpipe silently stops an invocation after 65,535 loop iterations.
    SERIAL_MAX_CHUNK_KEYS = 32768,
};

typedef struct stage {
    ws_sort_shader shader;
    ws_tile_shape shape;
    uint32_t groups;
} stage;

typedef struct recipe {
    stage stages[3]; // count, scan, scatter
    uint32_t chunk_keys, chunk_count;
} recipe;

static ws_tile_shape scatter_tile(const ws_sort_plan *plan) {
    const ws_sort_device *device = &plan->device;
    ws_tile_shape shape = device->radix_tile;
    const size_t teams = shape.group_size / device->team_size;
    const size_t tables = (device->subgroups ? teams : 2 * teams) + 1;
    const size_t fixed_bytes = 4 * (tables * DIGITS + shape.group_size);
    const size_t key_bytes = ws_key_size(plan->variant.type) + (plan->variant.segmented ? 4 : 0);
    const size_t room = (device->shared_bytes - fixed_bytes) / (shape.group_size * key_bytes);
    shape.items = (uint32_t)WS_MIN(shape.items, room);
    return shape;
}

static recipe cooperative_recipe(const ws_sort_plan *plan) {
    const ws_sort_device *device = &plan->device;
    const ws_tile_shape shape = scatter_tile(plan);
    const uint32_t chunk_keys =
        (uint32_t)ws_round_up(ws_divide_up(plan->count, device->radix_max_chunks),
                              (uint64_t)shape.group_size * shape.items);
    const uint32_t chunks = (uint32_t)ws_divide_up(plan->count, chunk_keys);
    const ws_tile_shape scan = {SCAN_GROUP_SIZE,
                                (uint32_t)ws_divide_up(device->radix_max_chunks, SCAN_GROUP_SIZE)};
    return (recipe){{{WS_SHADER_RADIX_COUNT, device->radix_count, chunks},
                     {WS_SHADER_RADIX_SCAN, scan, DIGITS},
                     {WS_SHADER_RADIX_SCATTER, shape, chunks}},
                    chunk_keys,
                    chunks};
}

static recipe serial_recipe(const ws_sort_plan *plan) {
    const ws_tile_shape shape = {SERIAL_GROUP_SIZE, 1};
    // Long enough to repay a chunk's 256 counters, yet many enough for every core.
    const uint64_t wanted = WS_MAX(ws_divide_up(plan->count, 256), 2048);
    const uint32_t chunk_keys = (uint32_t)WS_MIN(wanted, SERIAL_MAX_CHUNK_KEYS);
    const uint32_t chunks = (uint32_t)ws_divide_up(plan->count, chunk_keys);
    const uint32_t groups = (uint32_t)ws_divide_up(chunks, SERIAL_GROUP_SIZE);
    return (recipe){{{WS_SHADER_RADIX_SERIAL_COUNT, shape, groups},
                     {WS_SHADER_RADIX_SERIAL_SCAN, shape, DIGITS / SERIAL_GROUP_SIZE},
                     {WS_SHADER_RADIX_SERIAL_SCATTER, shape, groups}},
                    chunk_keys,
                    chunks};
}

static void add_digit(ws_sort_plan *plan, const recipe *steps, uint32_t shift, bool by_label) {
    for (size_t i = 0; i < WS_COUNT(steps->stages); i++) {
        const stage *step = &steps->stages[i];
        ws_sort_pass *pass = ws_sort_plan_add(plan, step->shader, step->shape, 0);
        pass->groups = step->groups;
        pass->args[WS_ARG_SHIFT] = shift;
        pass->args[WS_ARG_BY_LABEL] = by_label;
        pass->args[WS_ARG_CHUNK_KEYS] = steps->chunk_keys;
        pass->args[WS_ARG_CHUNK_COUNT] = steps->chunk_count;
    }
    ws_sort_plan_cross(plan);
}

void ws_plan_radix(ws_sort_plan *plan) {
    const recipe steps =
        plan->device.path == WS_PATH_SOFTWARE ? serial_recipe(plan) : cooperative_recipe(plan);
    plan->work_words = (size_t)DIGITS * (steps.chunk_count + 1);
    plan->uses_labels = plan->variant.segmented;
    if (plan->uses_labels)
        ws_sort_plan_add(plan, WS_SHADER_RADIX_LABEL, WS_PLAIN_SHAPE, plan->count);
    // Digits start on byte boundaries, so none straddles the two words of a 64-bit key.
    const uint32_t first_shift = plan->begin_bit - plan->begin_bit % DIGIT_BITS;
    for (uint32_t shift = first_shift; shift < plan->end_bit; shift += DIGIT_BITS)
        add_digit(plan, &steps, shift, false);
    const uint32_t label_bits = plan->uses_labels ? ws_log2_up(plan->segment_count + 2) : 0;
    for (uint32_t shift = 0; shift < label_bits; shift += DIGIT_BITS)
        add_digit(plan, &steps, shift, true);
}
