// The merge sorts: each level doubles the length of the sorted runs.
#include "library/plan.h"

#include "base/number.h"

static ws_sort_pass *add_level(ws_sort_plan *plan, ws_sort_shader shader, ws_tile_shape shape,
                               uint64_t elements, uint32_t run_length) {
    ws_sort_pass *pass = ws_sort_plan_add(plan, shader, shape, elements);
    pass->args[WS_ARG_RUN_LENGTH] = run_length;
    return pass;
}

void ws_plan_merge(ws_sort_plan *plan) {
    for (uint32_t run = 1; run < plan->count; run *= 2) {
        add_level(plan, WS_SHADER_MERGE, ws_plain_shape(plan), plan->count, run);
        ws_sort_plan_cross(plan);
    }
}

void ws_plan_batched(ws_sort_plan *plan) {
    const uint64_t batches = ws_divide_up(plan->count, plan->stride);
    for (uint32_t run = 1; run < plan->count; run *= 2) {
        add_level(plan, WS_SHADER_BATCHED, ws_plain_shape(plan), batches, run)
            ->args[WS_ARG_STRIDE] = plan->stride;
        ws_sort_plan_cross(plan);
    }
}

void ws_plan_two_phase(ws_sort_plan *plan) {
    plan->work_words = plan->count;
    for (uint32_t run = 1; run < plan->count; run *= 2) {
        for (uint32_t stride = run; stride > 0; stride /= 2) {
            const uint64_t odd_multiples = ws_divide_up(plan->count, stride) / 2;
            add_level(plan, WS_SHADER_TWO_PHASE_SEARCH, ws_plain_shape(plan), odd_multiples, run)
                ->args[WS_ARG_STRIDE] = stride;
        }
        add_level(plan, WS_SHADER_TWO_PHASE_GATHER, ws_plain_shape(plan), plan->count, run);
        ws_sort_plan_cross(plan);
    }
}

// The most items, up to the wanted number, whose tile fits shared memory with one key to spare.
static ws_tile_shape fit_tile(const ws_sort_plan *plan, ws_tile_shape wanted, uint32_t step) {
    const size_t bytes = ws_key_size(plan->variant.type) + (plan->variant.pairs ? 4 : 0);
    while ((size_t)(wanted.group_size * wanted.items + 1) * bytes > plan->device.shared_bytes)
        wanted.items -= step;
    return wanted;
}

// The tile sort can work in place or not, so it starts on the side that makes the end come home.
static void add_tile_sort(ws_sort_plan *plan, ws_tile_shape shape, uint32_t later_crossings) {
    ws_sort_plan_add(plan, WS_SHADER_TILE_SORT, shape, plan->count);
    if (later_crossings % 2)
        ws_sort_plan_cross(plan);
}

void ws_plan_merge_path(ws_sort_plan *plan) {
    // An odd number of items keeps invocations on different banks of shared memory.
    // Small tiles spread a few keys over several work groups.
    const ws_tile_shape shape =
        plan->count <= 2048 ? (ws_tile_shape){8, 5, 1} : fit_tile(plan, plan->device.merge_tile, 2);
    const uint32_t tile = shape.group_size * shape.items;
    const uint64_t tiles = ws_divide_up(plan->count, tile);
    plan->work_words = tiles;
    add_tile_sort(plan, shape, ws_log2_up(tiles));
    for (uint32_t run = tile; run < plan->count; run *= 2) {
        add_level(plan, WS_SHADER_PARTITION, (ws_tile_shape){32, 1, 1}, tiles, run)
            ->args[WS_ARG_TILE_KEYS] = tile;
        add_level(plan, WS_SHADER_TILE_MERGE, shape, plan->count, run);
        ws_sort_plan_cross(plan);
    }
}

void ws_plan_multiway(ws_sort_plan *plan) {
    const ws_tile_shape shape = fit_tile(plan, plan->device.multiway_tile, 1);
    const uint32_t tile = shape.group_size * shape.items;
    const uint32_t doublings = ws_log2_up(ws_divide_up(plan->count, tile));
    uint32_t levels = (uint32_t)ws_divide_up(doublings, 5);
    add_tile_sort(plan, shape, levels);
    for (uint32_t done = 0; levels > 0; levels--) {
        const uint32_t now = (uint32_t)ws_divide_up(doublings - done, levels);
        ws_sort_pass *pass = add_level(plan, WS_SHADER_MULTIWAY_MERGE, (ws_tile_shape){128, 1, 1},
                                       plan->count, tile << done);
        pass->shape.items = 1u << now; // here: runs that an invocation searches
        ws_sort_plan_cross(plan);
        done += now;
    }
}
