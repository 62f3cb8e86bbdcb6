// The radix sort of records: a histogram, and three or four sweeps. records.glsl has the idea.
#include "library/call.h"

enum {
    DIGIT_BITS = 9,
    MOST_PACKED = 1 << (32 - DIGIT_BITS), // A position must fit into a word beside a digit.
    SWEEPS = 4,
    SIDE_ALIGNMENT = 16 // records, which fill a line of the cache
};

// A viewer gets the plain sweeps, since only those leave the keys in an array of their own.
bool ws_records_win(const ws_sort_planner *planner) {
    const ws_sort_variant variant = planner->variant;
    // An argsort gains the more, and so sooner.
    const uint32_t least = planner->device.records_min_count / (planner->is_argsort ? 2 : 1);
    return planner->count > least && planner->count <= planner->device.records_max_count &&
           variant.pairs && ws_key_size(variant.type) == 4 && !variant.segmented &&
           !variant.bit_range && !planner->is_watched && !planner->device.has_few_blocks;
}

static void add_sweep(ws_sort_planner *planner, uint32_t sweep, uint32_t side_records) {
    const bool is_first = sweep == 0, is_last = sweep == SWEEPS - 1;
    const bool packs = planner->is_argsort && planner->count <= MOST_PACKED && !is_first;
    // The packed words' tile is the larger, so the table has a row for each of those too.
    const ws_tile_shape tile =
        packs && is_last ? planner->device.radix_pairs_tile : planner->device.record_tile;
    const ws_defines defines =
        ws_define("DIGIT_BITS=%du READS_ARRAYS=%d WRITES_ARRAYS=%d PACKS=%d%s", DIGIT_BITS,
                  is_first, is_last, packs, planner->is_argsort && is_last ? " VALUES_ONLY" : "");
    const ws_arg records = WS_BUFFER(ws_sort_buffer_names[WS_BUFFER_SCRATCH_KEYS]);
    ws_pass *pass = ws_sort_add_pass_with(planner, WS_SHADER_RECORD_SWEEP, tile, defines.text);
    pass->groups[0] = (size_t)ws_divide_up(planner->count, (uint64_t)tile.group_size * tile.items);
    ws_pass_set(pass, "planned_sweep", sweep);
    ws_pass_set(pass, "side_records", side_records);
    if (!is_first)
        pass->args[WS_KEYS_IN] = pass->args[WS_VALUES_IN] = records;
    if (!is_last)
        pass->args[WS_KEYS_OUT] = pass->args[WS_VALUES_OUT] = records;
}

void ws_plan_records(ws_sort_planner *planner) {
    const uint32_t side_records = (uint32_t)ws_round_up(planner->count, SIDE_ALIGNMENT);
    ws_buffer *records = &planner->plan->buffers[WS_BUFFER_SCRATCH_KEYS];
    records->element_size = 8;
    records->size = (size_t)2 * side_records * records->element_size;
    planner->method = WS_SORT_RADIX;
    ws_add_histogram(planner, WS_SHADER_RECORD_HISTOGRAM, planner->device.record_tile, DIGIT_BITS);
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++)
        add_sweep(planner, sweep, side_records);
}

bool ws_has_records(const ws_plan *plan) {
    return plan->pass_count > 1 && plan->passes[1].role == WS_SHADER_RECORD_HISTOGRAM;
}
