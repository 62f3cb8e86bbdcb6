#include "library/plan.h"

#include "base/number.h"

const char *ws_sort_shader_file(ws_sort_shader shader) {
    static const char *const files[WS_SHADER_COUNT] = {
        [WS_SHADER_MERGE] = "shaders/sort/merge.comp",
        [WS_SHADER_BITONIC] = "shaders/sort/bitonic.comp",
        [WS_SHADER_BATCHED] = "shaders/sort/batched.comp",
        [WS_SHADER_TWO_PHASE_SEARCH] = "shaders/sort/two_phase_search.comp",
        [WS_SHADER_TWO_PHASE_GATHER] = "shaders/sort/two_phase_gather.comp",
        [WS_SHADER_BITONIC_TILE] = "shaders/sort/bitonic_tile.comp",
        [WS_SHADER_BITONIC_WIDE] = "shaders/sort/bitonic_wide.comp",
        [WS_SHADER_TILE_SORT] = "shaders/sort/tile_sort.comp",
        [WS_SHADER_PARTITION] = "shaders/sort/partition.comp",
        [WS_SHADER_TILE_MERGE] = "shaders/sort/tile_merge.comp",
        [WS_SHADER_MULTIWAY_MERGE] = "shaders/sort/multiway_merge.comp",
        [WS_SHADER_RADIX_LABEL] = "shaders/sort/radix_label.comp",
        [WS_SHADER_RADIX_COUNT] = "shaders/sort/radix_count.comp",
        [WS_SHADER_RADIX_SCAN] = "shaders/sort/radix_scan.comp",
        [WS_SHADER_RADIX_SCATTER] = "shaders/sort/radix_scatter.comp",
        [WS_SHADER_RADIX_RESET] = "shaders/sort/radix_reset.comp",
        [WS_SHADER_RADIX_HISTOGRAM] = "shaders/sort/radix_histogram.comp",
        [WS_SHADER_RADIX_SWEEP] = "shaders/sort/radix_sweep.comp",
        [WS_SHADER_RADIX_SINGLE] = "shaders/sort/radix_single.comp",
        [WS_SHADER_RADIX_SERIAL_COUNT] = "shaders/sort/radix_serial_count.comp",
        [WS_SHADER_RADIX_SERIAL_SCAN] = "shaders/sort/radix_serial_scan.comp",
        [WS_SHADER_RADIX_SERIAL_SCATTER] = "shaders/sort/radix_serial_scatter.comp",
        [WS_SHADER_COPY] = "shaders/sort/copy.comp",
        [WS_SHADER_FILL] = "shaders/sort/fill.comp",
        [WS_SHADER_GENERATE] = "shaders/sort/generate.comp",
        [WS_SHADER_CHECK] = "shaders/sort/check.comp",
    };
    return files[shader];
}

ws_label ws_sort_variant_defines(ws_sort_variant variant) {
    return ws_format("KEY_BITS=%zu KEY_SIGNED=%d KEY_FLOAT=%d DESCENDING=%d BIT_RANGE=%d PAIRS=%d "
                     "SEGMENTED=%d",
                     8 * ws_key_size(variant.type), ws_key_is_signed(variant.type),
                     ws_key_is_float(variant.type), variant.descending, variant.bit_range,
                     variant.pairs, variant.segmented);
}

ws_label ws_sort_team_defines(const ws_sort_device *device) {
    return ws_format("SUBGROUPS=%d SUBGROUP_SIZE=%u TEAM_SIZE=%u LOCKSTEP=%d",
                     (int)device->subgroups, device->subgroup_size, device->team_size,
                     device->lockstep);
}

ws_label ws_sort_pass_defines(const ws_sort_plan *plan, const ws_sort_pass *pass) {
    return ws_format("%s %s GROUP_SIZE=%u ITEMS=%u ROUNDS=%u",
                     ws_sort_variant_defines(plan->variant).text,
                     ws_sort_team_defines(&plan->device).text, pass->shape.group_size,
                     pass->shape.items, WS_MAX(pass->shape.rounds, 1));
}

void ws_sort_plan_begin(ws_sort_plan *plan, const ws_sort_device *device,
                        const ws_sort_params *params) {
    const uint32_t key_bits = 8 * (uint32_t)ws_key_size(params->type);
    plan->device = *device;
    plan->method = params->method;
    plan->count = (uint32_t)params->count;
    plan->segment_count = (uint32_t)params->segment_count;
    plan->begin_bit = params->begin_bit;
    plan->end_bit = params->end_bit ? params->end_bit : key_bits;
    plan->stride = params->stride ? params->stride : 16;
    plan->variant = (ws_sort_variant){
        .type = params->type,
        .descending = params->descending,
        .pairs = params->values.buffer != 0,
        .segmented = params->segment_offsets.buffer != 0,
        .bit_range = plan->end_bit - plan->begin_bit < key_bits,
    };
    plan->pass_count = 0;
    plan->side = WS_SIDE_CALLER;
    plan->uses_scratch = plan->uses_labels = false;
    plan->work_words = 0;
}

ws_sort_pass *ws_sort_plan_add(ws_sort_plan *plan, ws_sort_shader shader, ws_tile_shape shape,
                               uint64_t elements) {
    ws_sort_pass *pass = &plan->passes[plan->pass_count++];
    *pass = (ws_sort_pass){
        .shader = shader,
        .shape = shape,
        .groups = (uint32_t)ws_divide_up(elements, (uint64_t)shape.group_size * shape.items),
        .from = plan->side,
        .to = plan->side,
    };
    return pass;
}

void ws_sort_plan_cross(ws_sort_plan *plan) {
    plan->side = plan->side == WS_SIDE_CALLER ? WS_SIDE_SCRATCH : WS_SIDE_CALLER;
    plan->passes[plan->pass_count - 1].to = plan->side;
    plan->uses_scratch = true;
}

static void plan_auto(ws_sort_plan *plan) {
    if (plan->variant.segmented) { // radix would need two more arrays for its labels
        plan->method = WS_SORT_MERGE_PATH;
        ws_plan_merge_path(plan);
    } else if (plan->count <= plan->device.multiway_max_count) {
        if (!ws_plan_radix_single(plan))
            ws_plan_multiway(plan);
    } else {
        plan->method = WS_SORT_RADIX;
        ws_plan_radix(plan);
    }
}

void ws_sort_plan_build(ws_sort_plan *plan) {
    static void (*const planners[])(ws_sort_plan *) = {
        [WS_SORT_AUTO] = plan_auto,
        [WS_SORT_MERGE] = ws_plan_merge,
        [WS_SORT_BITONIC] = ws_plan_bitonic,
        [WS_SORT_BATCHED] = ws_plan_batched,
        [WS_SORT_TWO_PHASE] = ws_plan_two_phase,
        [WS_SORT_BITONIC_FUSED] = ws_plan_bitonic_fused,
        [WS_SORT_MERGE_PATH] = ws_plan_merge_path,
        [WS_SORT_RADIX] = ws_plan_radix,
    };
    if (plan->count < 2)
        return;
    planners[plan->method](plan);
    if (plan->side != WS_SIDE_CALLER) {
        ws_sort_plan_add(plan, WS_SHADER_COPY, ws_plain_shape(plan), plan->count);
        ws_sort_plan_cross(plan);
    }
}
