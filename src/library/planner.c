#include "library/planner.h"

const char *const ws_sort_buffer_names[WS_SORT_BUFFERS] = {
    "the keys",           "the values",       "the segment offsets", "the count",
    "the check's result", "the scratch keys", "the scratch values",  "the segment labels",
    "the scratch labels", "the work tables"};

ws_defines ws_sort_variant_defines(ws_sort_variant variant) {
    return ws_define("KEY_BITS=%zu KEY_SIGNED=%d KEY_FLOAT=%d DESCENDING=%d BIT_RANGE=%d PAIRS=%d "
                     "SEGMENTED=%d",
                     8 * ws_key_size(variant.type), ws_key_is_signed(variant.type),
                     ws_key_is_float(variant.type), variant.descending, variant.bit_range,
                     variant.pairs, variant.segmented);
}

static ws_defines team_defines(const ws_sort_device *device) {
    return ws_define("SUBGROUPS=%d SUBGROUP_SIZE=%u TEAM_SIZE=%u%s SHUFFLES=%d%s%s",
                     (int)device->subgroups, device->subgroup_size, device->team_size,
                     ws_size_suffix(device), ws_team_shuffles(device, device->team_size),
                     device->orders_atomics ? " ORDERED_ATOMICS" : "",
                     device->has_few_blocks ? " FEW_BLOCKS" : "");
}

ws_defines ws_sort_pass_defines(const ws_sort_planner *planner, ws_tile_shape shape) {
    const char *u = ws_size_suffix(&planner->device);
    ws_defines defines = ws_define("%s %s GROUP_SIZE=%u%s ITEMS=%u%s ROUNDS=%u%s",
                                   ws_sort_variant_defines(planner->variant).text,
                                   team_defines(&planner->device).text, shape.group_size, u,
                                   shape.items, u, WS_MAX(shape.rounds, 1), u);
    if (shape.runs)
        ws_define_more(&defines, " RUNS=%uu", shape.runs);
    return defines;
}

static void add_buffers(const ws_sort_planner *planner, const ws_sort_params *params) {
    ws_buffer *buffers = planner->plan->buffers;
    const uint32_t key_size = (uint32_t)ws_key_size(params->type);
    // Labels and tables are always bound at their start, so they need no element size.
    for (size_t i = 0; i < WS_SORT_BUFFERS; i++)
        ws_plan_add_buffer(
            planner->plan,
            (ws_buffer){ws_sort_buffer_names[i], .element_size = i < WS_BUFFER_LABELS ? 4 : 0});
    buffers[WS_BUFFER_KEYS].element_size = buffers[WS_BUFFER_SCRATCH_KEYS].element_size = key_size;
    buffers[WS_BUFFER_KEYS].size = params->count * key_size;
    buffers[WS_BUFFER_VALUES].size = planner->variant.pairs ? 4 * params->count : 0;
    buffers[WS_BUFFER_OFFSETS].size =
        planner->variant.segmented ? 4 * (params->segment_count + 1) : 0;
    buffers[WS_BUFFER_DEVICE_COUNT].size = params->device_count.buffer ? 4 : 0;
}

void ws_sort_planner_begin(ws_sort_planner *planner, ws_plan *plan, const ws_sort_device *device,
                           const ws_sort_params *params) {
    const uint32_t key_bits = 8 * (uint32_t)ws_key_size(params->type);
    const uint32_t end_bit = params->end_bit ? params->end_bit : key_bits;
    *planner = (ws_sort_planner){
        .plan = plan,
        .device = *device,
        .variant = {.type = params->type,
                    .descending = params->descending,
                    .pairs = params->values.buffer != 0,
                    .segmented = params->segment_offsets.buffer != 0,
                    .bit_range = end_bit - params->begin_bit < key_bits},
        .method = params->method,
        .count = (uint32_t)params->count,
        .segment_count = (uint32_t)params->segment_count,
        .begin_bit = params->begin_bit,
        .end_bit = end_bit,
        .stride = params->stride ? params->stride : 16,
    };
    ws_plan_clear(plan);
    add_buffers(planner, params);
}

static void bind_buffer(ws_pass *pass, size_t binding, ws_sort_buffer buffer) {
    pass->args[binding] = WS_BUFFER(ws_sort_buffer_names[buffer]);
}

static void bind_outputs(const ws_sort_planner *planner, ws_pass *pass) {
    const bool is_in_scratch = planner->is_in_scratch;
    bind_buffer(pass, WS_KEYS_OUT, is_in_scratch ? WS_BUFFER_SCRATCH_KEYS : WS_BUFFER_KEYS);
    bind_buffer(pass, WS_VALUES_OUT, is_in_scratch ? WS_BUFFER_SCRATCH_VALUES : WS_BUFFER_VALUES);
    bind_buffer(pass, WS_SEGMENTS_OUT, is_in_scratch ? WS_BUFFER_SCRATCH_LABELS : WS_BUFFER_LABELS);
}

ws_pass *ws_sort_add_pass_with(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape shape,
                               const char *defines) {
    ws_plan *plan = planner->plan;
    const bool has_device_count = ws_has_device_count(planner);
    const uint64_t below_end = UINT64_MAX >> (64 - planner->end_bit);
    const uint64_t bit_mask = below_end & UINT64_MAX << planner->begin_bit;
    const ws_shader_effect effect = ws_sort_shader_effect(shader);
    const bool reads_keys = effect != WS_FILLS_TABLE || shader == WS_SHADER_BUCKET_SAMPLE;
    const uint32_t source_stride = reads_keys ? planner->source_stride : 0;
    ws_kernel kernel = {ws_sort_shader_file(shader), NULL, ws_sort_pass_defines(planner, shape)};
    if (*defines)
        ws_define_more(&kernel.defines, " %s", defines);
    if (source_stride > 1)
        ws_define_more(&kernel.defines, " STRIDED");
    if (source_stride > 0 && effect == WS_MOVES_KEYS) {
        ws_define_more(&kernel.defines, " FROM_SOURCE");
        planner->source_stride = 0;
    }
    ws_pass *pass = ws_plan_add_pass(
        plan, (ws_pass){
                  .kernel = ws_plan_kernel(plan, kernel),
                  .group_size = {shape.group_size},
                  .args = {[WS_SORT_BINDINGS] = {WS_ARG_UINT, "max_count", .value = planner->count},
                           {WS_ARG_UINT, "count_on_device", .value = has_device_count},
                           {WS_ARG_UINT, "segment_count", .value = planner->segment_count},
                           {WS_ARG_ULONG, "bit_mask", .value = bit_mask},
                           {WS_ARG_ULONG, "operand", .value = 0}},
                  .role = (int)shader,
                  .items = shape.items,
              });
    bind_outputs(planner, pass);
    pass->args[WS_KEYS_IN] = pass->args[WS_KEYS_OUT];
    pass->args[WS_VALUES_IN] = pass->args[WS_VALUES_OUT];
    pass->args[WS_SEGMENTS_IN] = pass->args[WS_SEGMENTS_OUT];
    if (!planner->uses_labels || shader == WS_SHADER_RADIX_LABEL || shader == WS_SHADER_CHECK)
        bind_buffer(pass, WS_SEGMENTS_IN, WS_BUFFER_OFFSETS);
    bind_buffer(pass, WS_WORK, shader == WS_SHADER_CHECK ? WS_BUFFER_CHECK_RESULT : WS_BUFFER_WORK);
    // Shaders always declare the count's buffer, so something must be bound in its place.
    bind_buffer(pass, WS_DEVICE_COUNT, has_device_count ? WS_BUFFER_DEVICE_COUNT : WS_BUFFER_KEYS);
    if (source_stride > 0) {
        pass->args[WS_KEYS_IN].buffer = WS_SORT_SOURCE;
        ws_pass_set(pass, "key_stride", source_stride);
    }
    return pass;
}

ws_pass *ws_sort_add_pass(ws_sort_planner *planner, ws_sort_shader shader, ws_tile_shape shape,
                          uint64_t elements) {
    ws_pass *pass = ws_sort_add_pass_with(planner, shader, shape, "");
    pass->groups[0] = (size_t)ws_divide_up(elements, (uint64_t)shape.group_size * shape.items);
    return pass;
}

void ws_sort_cross(ws_sort_planner *planner, ws_pass *pass) {
    ws_buffer *buffers = planner->plan->buffers;
    planner->is_in_scratch = !planner->is_in_scratch;
    bind_outputs(planner, pass);
    buffers[WS_BUFFER_SCRATCH_KEYS].size = buffers[WS_BUFFER_KEYS].size;
    buffers[WS_BUFFER_SCRATCH_VALUES].size = buffers[WS_BUFFER_VALUES].size;
    buffers[WS_BUFFER_LABELS].size = planner->uses_labels ? 4 * (size_t)planner->count : 0;
    buffers[WS_BUFFER_SCRATCH_LABELS].size = buffers[WS_BUFFER_LABELS].size;
}

void ws_sort_planner_end(ws_sort_planner *planner) {
    ws_plan *plan = planner->plan;
    const ws_sort_variant variant = planner->variant;
    const size_t words = ws_key_size(variant.type) / 4 + variant.pairs + planner->uses_labels;
    const size_t lookups = variant.segmented ? ws_log2_up((uint64_t)planner->segment_count + 2) : 0;
    for (size_t i = 0; i < plan->pass_count; i++) {
        ws_pass *pass = &plan->passes[i];
        pass->group_cost = ws_sort_group_cost(pass, words, lookups);
        pass->live = ws_sort_live_grid(pass);
    }
    plan->buffers[WS_BUFFER_WORK].size = 4 * planner->work_words;
}

// A sweep over long segments leaves the short ones in the caller's buffers.
const char *ws_sort_buffer_after(const ws_pass *pass, ws_sort_buffer part) {
    if (!pass || pass->role == WS_SHADER_SEGMENT_SWEEP)
        return ws_sort_buffer_names[part];
    return pass->args[part == WS_BUFFER_KEYS ? WS_KEYS_OUT : WS_VALUES_OUT].buffer;
}

bool ws_sort_pass_crosses(const ws_pass *pass) {
    return strcmp(pass->args[WS_KEYS_IN].buffer, pass->args[WS_KEYS_OUT].buffer) != 0;
}
