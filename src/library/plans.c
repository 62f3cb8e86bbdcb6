// The planners of the sorts, and of the other calls that work on keys.
//
// Chooses the passes for each kind of call.
#include "library/call.h"

// The values of check.comp's uniform `check`.
enum { CHECK_RESET, CHECK_ALL_EQUAL, CHECK_SORTED };

static ws_pass *add_per_key(ws_sort_planner *planner, ws_sort_shader shader, uint64_t operand) {
    ws_pass *pass = ws_sort_add_pass(planner, shader, ws_plain_shape(planner), planner->count);
    ws_pass_set(pass, "operand", operand);
    return pass;
}

// Up to this many tiles of segments, merging takes fewer dispatches than ws_plan_by_length does.
enum { FEW_TILES = 8 };

// Past one slab, the merging costs more than the buckets gain. Where equal keys must keep their
// order, the radix sort catches up sooner, as the tiles pass one wave of work groups. It is also
// faster for a range of bits that takes it only two passes.
static bool buckets_win(const ws_sort_planner *planner) {
    const ws_sort_device *device = &planner->device;
    const ws_sort_variant variant = planner->variant;
    const uint32_t digits =
        (planner->end_bit - 1) / WS_DIGIT_BITS - planner->begin_bit / WS_DIGIT_BITS + 1;
    const bool keeps_order = variant.pairs || variant.bit_range || ws_key_is_float(variant.type);
    const uint32_t wave =
        device->multiprocessors * device->bucket_tile.group_size * device->bucket_tile.items;
    const uint32_t most =
        keeps_order && device->multiprocessors > 1 ? wave : ws_most_slab_keys(device);
    return device->buckets_min_count > 0 && planner->count >= device->buckets_min_count &&
           planner->count <= most && digits > 2 && ws_buckets_can_sort(planner);
}

static void plan_auto(ws_sort_planner *planner) {
    const ws_tile_shape tile = planner->device.merge_tile;
    if (planner->variant.segmented && planner->count <= planner->device.sweep_max_count &&
        planner->count > FEW_TILES * tile.group_size * tile.items) {
        ws_plan_by_length(planner);
    } else if (planner->variant.segmented) { // radix would need two more arrays for its labels
        planner->method = WS_SORT_MERGE_PATH;
        ws_plan_merge_path(planner);
    } else if (buckets_win(planner)) {
        ws_plan_buckets(planner);
    } else if (ws_records_win(planner)) {
        ws_plan_records(planner);
    } else if (planner->count <= planner->device.multiway_max_count) {
        if (!ws_plan_radix_single(planner))
            ws_plan_multiway(planner);
    } else {
        planner->method = WS_SORT_RADIX;
        ws_plan_radix(planner);
    }
}

static void plan_sort(ws_sort_planner *planner) {
    static void (*const methods[])(ws_sort_planner *) = {
        [WS_SORT_AUTO] = plan_auto,
        [WS_SORT_MERGE] = ws_plan_merge,
        [WS_SORT_BITONIC] = ws_plan_bitonic,
        [WS_SORT_BATCHED] = ws_plan_merge,
        [WS_SORT_TWO_PHASE] = ws_plan_two_phase,
        [WS_SORT_BITONIC_FUSED] = ws_plan_bitonic_fused,
        [WS_SORT_MERGE_PATH] = ws_plan_merge_path,
        [WS_SORT_RADIX] = ws_plan_radix,
        [WS_SORT_BUCKETS] = ws_plan_buckets,
    };
    if (planner->method == WS_SORT_BUCKETS && !ws_buckets_can_sort(planner))
        planner->method = WS_SORT_AUTO;
    if (planner->count > 1)
        methods[planner->method](planner);
    if (planner->is_in_scratch)
        ws_sort_cross(planner, add_per_key(planner, WS_SHADER_COPY, 0));
}

// Makes every pass use the scratch keys and values for the caller's, and the other way round.
static void swap_sides(ws_plan *plan) {
    static const ws_sort_buffer other[] = {
        WS_BUFFER_SCRATCH_KEYS, WS_BUFFER_SCRATCH_VALUES, [WS_BUFFER_SCRATCH_KEYS] = WS_BUFFER_KEYS,
        [WS_BUFFER_SCRATCH_VALUES] = WS_BUFFER_VALUES};
    for (size_t i = 0; i < plan->pass_count; i++) {
        ws_arg *args = plan->passes[i].args;
        for (ws_arg *arg = &args[WS_KEYS_IN]; arg <= &args[WS_VALUES_OUT]; arg++) {
            const size_t buffer = ws_plan_find(plan, arg->buffer);
            if (buffer < WS_COUNT(other)) // an argsort's source stays as it is
                arg->buffer = ws_sort_buffer_names[other[buffer]];
        }
    }
}

// An argsort is a sort of pairs whose first moving pass reads the caller's keys, and takes their
// positions for the values. So it has no more passes than that sort.
static void plan_argsort(ws_sort_planner *planner, uint32_t key_stride) {
    const uint32_t size = (uint32_t)ws_key_size(planner->variant.type);
    const uint64_t bytes = ws_strided_bytes(planner->count, size, (uint64_t)size * key_stride);
    ws_plan_add_buffer(planner->plan,
                       (ws_buffer){WS_SORT_SOURCE, (size_t)bytes, .element_size = size});
    planner->source_stride = key_stride;
    planner->is_argsort = true;
    // Every key needs a position, also one that no sort would move.
    if (planner->variant.segmented || planner->count <= 1)
        add_per_key(planner, WS_SHADER_COPY, 0);
    if (planner->count > 1)
        plan_auto(planner);
    // The first move may go to either side, so a copy at the end is never needed.
    if (planner->is_in_scratch)
        swap_sides(planner->plan);
    planner->is_in_scratch = false;
}

static void plan_check(ws_sort_planner *planner, uint32_t check, uint64_t key) {
    planner->plan->buffers[WS_BUFFER_CHECK_RESULT].size = sizeof(ws_check_result);
    ws_pass_set(ws_sort_add_pass(planner, WS_SHADER_CHECK, ws_plain_shape(planner), 1), "check",
                CHECK_RESET);
    ws_pass_set(add_per_key(planner, WS_SHADER_CHECK, key), "check", check);
}

void ws_plan_keys(ws_sort_planner *planner, const ws_sorter_call *call) {
    planner->seed = call->seed;
    switch (call->kind) {
    case WS_CALL_ARGSORT: plan_argsort(planner, (uint32_t)call->operand); break;
    case WS_CALL_FILL: add_per_key(planner, WS_SHADER_FILL, call->operand); break;
    case WS_CALL_GENERATE:
        ws_pass_set(add_per_key(planner, WS_SHADER_GENERATE, call->operand), "pattern",
                    call->pattern);
        break;
    case WS_CALL_CHECK_EQUAL: plan_check(planner, CHECK_ALL_EQUAL, call->operand); break;
    case WS_CALL_CHECK_SORTED: plan_check(planner, CHECK_SORTED, 0); break;
    default: plan_sort(planner);
    }
    ws_sort_planner_end(planner);
}

static void plan_scan_call(ws_plan *plan, const ws_sort_device *device,
                           const ws_sorter_call *call) {
    const ws_numbers_params *numbers = &call->numbers;
    // A tile may read another tile's input after that one has written its sums. So a scan in place
    // starts from a copy.
    const size_t copied = call->kind == WS_CALL_SCAN_IN_PLACE ? ws_numbers_bytes(numbers) : 0;
    ws_plan_add_buffer(plan, (ws_buffer){copied ? WS_NUMBERS_INPUT : "nothing", .size = copied});
    if (copied)
        ws_plan_copy(plan, WS_NUMBERS_RESULT, WS_NUMBERS_INPUT, numbers->count,
                     ws_key_size(numbers->type));
    ws_plan_scan(plan, device, numbers);
}

// Makes those passes indirect in which few live elements would leave many work groups idle. The
// grid writer is planned even if none is, so that ws_sorter_prepare cannot miss it.
static void follow_device_count(ws_plan *plan, const ws_sort_device *device, const char *count,
                                size_t bound) {
    static const char grids[] = "the indirect grids";
    ws_plan_add_buffer(plan, (ws_buffer){grids, .size = (size_t)WS_MAX_GRIDS * WS_GRID_BYTES});
    plan->grid_writer = (ws_pass){
        .kernel = ws_plan_kernel(plan, (ws_kernel){.file = "shaders/common/grids.comp"}),
        .groups = {1, 1, 1},
        .args = {WS_BUFFER(grids), WS_BUFFER(count), {WS_ARG_UINT, "bound", .value = bound}}};
    for (size_t i = 0; i < plan->pass_count; i++) {
        ws_pass *pass = &plan->passes[i];
        const size_t fewest = (size_t)pass->live.groups + pass->live.extra;
        pass->is_indirect =
            pass->live.elements > 0 && pass->groups[0] >= fewest + device->many_idle_groups;
    }
}

void ws_plan_call(ws_plan *plan, const ws_sort_device *device, const ws_sorter_call *call) {
    if (call->kind < WS_CALL_SELECT || call->kind > WS_CALL_SCAN_IN_PLACE) {
        ws_sort_planner planner;
        ws_sort_planner_begin(&planner, plan, device, &call->sort);
        ws_plan_keys(&planner, call);
        // An argsort of records writes no keys, so that buffer only fills the unused bindings.
        if (planner.is_argsort && ws_has_records(plan))
            plan->buffers[WS_BUFFER_KEYS].size = 4;
        ws_sort_share_blocks(plan, device);
        if (call->sort.device_count.buffer)
            follow_device_count(plan, device, ws_sort_buffer_names[WS_BUFFER_DEVICE_COUNT],
                                call->sort.count);
        return;
    }
    // Unused arrays get empty buffers. Scratch buffers then have the same indices as a sort's, and
    // so share the sorter's memory with those.
    ws_plan_clear(plan);
    for (const ws_call_array *array = call->arrays; array < call->arrays + WS_CALL_ARRAYS; array++)
        ws_plan_add_buffer(plan,
                           (ws_buffer){array->field ? array->buffer : "nothing",
                                       (size_t)array->bytes, .element_size = array->alignment});
    if (call->kind == WS_CALL_SELECT)
        ws_plan_select(plan, device, &call->numbers);
    else if (call->kind == WS_CALL_REDUCE)
        ws_plan_reduce(plan, device, &call->numbers);
    else if (call->numbers.count > 0)
        plan_scan_call(plan, device, call);
    if (call->numbers.has_device_count)
        follow_device_count(plan, device, WS_NUMBERS_COUNT, call->numbers.count);
}
