#include "library/plans.h"

// The kinds of check.comp.
enum { CHECK_RESET, CHECK_ALL_EQUAL, CHECK_SORTED };

static ws_pass *add_per_key(ws_sort_planner *planner, ws_sort_shader shader, uint64_t operand) {
    ws_pass *pass = ws_sort_add_pass(planner, shader, ws_plain_shape(planner), planner->count);
    ws_pass_set(pass, "operand", operand);
    return pass;
}

static void end_run(ws_sort_planner *planner) {
    ws_sort_planner_end(planner);
    ws_plan_end_run(planner->plan);
}

// Merging up to this many tiles takes fewer dispatches than choosing by length does.
enum { FEW_TILES = 8 };

static void plan_auto(ws_sort_planner *planner) {
    const ws_tile_shape tile = planner->device.merge_tile;
    if (planner->variant.segmented && planner->count <= planner->device.sweep_max_count &&
        planner->count > FEW_TILES * tile.group_size * tile.items) {
        ws_plan_by_length(planner);
    } else if (planner->variant.segmented) { // radix would need two more arrays for its labels
        planner->method = WS_SORT_MERGE_PATH;
        ws_plan_merge_path(planner);
    } else if (planner->count <= planner->device.multiway_max_count) {
        if (!ws_plan_radix_single(planner))
            ws_plan_multiway(planner);
    } else {
        planner->method = WS_SORT_RADIX;
        ws_plan_radix(planner);
    }
}

void ws_plan_sort(ws_sort_planner *planner) {
    static void (*const methods[])(ws_sort_planner *) = {
        [WS_SORT_AUTO] = plan_auto,
        [WS_SORT_MERGE] = ws_plan_merge,
        [WS_SORT_BITONIC] = ws_plan_bitonic,
        [WS_SORT_BATCHED] = ws_plan_batched,
        [WS_SORT_TWO_PHASE] = ws_plan_two_phase,
        [WS_SORT_BITONIC_FUSED] = ws_plan_bitonic_fused,
        [WS_SORT_MERGE_PATH] = ws_plan_merge_path,
        [WS_SORT_RADIX] = ws_plan_radix,
    };
    if (planner->count > 1)
        methods[planner->method](planner);
    if (planner->is_in_scratch)
        ws_sort_cross(planner, add_per_key(planner, WS_SHADER_COPY, 0));
    end_run(planner);
}

void ws_plan_argsort(ws_sort_planner *planner, uint32_t key_stride) {
    // Sorting segments leaves some keys alone, and so does sorting one key.
    if (planner->variant.segmented || planner->count <= 1)
        add_per_key(planner, WS_SHADER_COPY, 0);
    if (planner->count > 1)
        plan_auto(planner);
    ws_sort_start_from_source(planner, key_stride);
    end_run(planner);
}

void ws_plan_fill(ws_sort_planner *planner, uint64_t key) {
    add_per_key(planner, WS_SHADER_FILL, key);
    end_run(planner);
}

void ws_plan_generate(ws_sort_planner *planner, ws_pattern pattern, uint64_t seed) {
    ws_pass_set(add_per_key(planner, WS_SHADER_GENERATE, seed), "pattern", pattern);
    end_run(planner);
}

static void plan_check(ws_sort_planner *planner, uint32_t kind, uint64_t key) {
    planner->plan->buffers[WS_BUFFER_CHECK_RESULT].size = sizeof(ws_check_result);
    ws_pass_set(ws_sort_add_pass(planner, WS_SHADER_CHECK, ws_plain_shape(planner), 1), "check",
                CHECK_RESET);
    ws_pass_set(add_per_key(planner, WS_SHADER_CHECK, key), "check", kind);
    ws_sort_planner_end(planner);
}

void ws_plan_check_equal(ws_sort_planner *planner, uint64_t key) {
    plan_check(planner, CHECK_ALL_EQUAL, key);
}

void ws_plan_check_sorted(ws_sort_planner *planner) {
    plan_check(planner, CHECK_SORTED, 0);
}
