#include "library/shaders.h"

// Prices are picoseconds on an H100 for each 32-bit word of a key, its value and its label. They
// come from each shader's slowest pass over 2^26 keys, of 32 and of 64 bits, with segments and
// without.
static const struct {
    const char *file;
    uint16_t price;
    uint16_t price_per_lookup; // for each step of the search for a key's segment
    ws_shader_effect effect;
} shaders[WS_SHADER_COUNT] = {
    [WS_SHADER_MERGE] = {"shaders/sort/merge.comp", 25, 1, WS_MOVES_KEYS},
    [WS_SHADER_BITONIC] = {"shaders/sort/bitonic.comp", 3, 1, WS_MOVES_KEYS},
    [WS_SHADER_BATCHED] = {"shaders/sort/batched.comp", 65, 1, WS_MOVES_KEYS},
    [WS_SHADER_TWO_PHASE_SEARCH] = {"shaders/sort/two_phase_search.comp", 40, 2, WS_FILLS_TABLE},
    [WS_SHADER_TWO_PHASE_GATHER] = {"shaders/sort/two_phase_gather.comp", 10, 1, WS_MOVES_KEYS},
    [WS_SHADER_BITONIC_TILE] = {"shaders/sort/bitonic_tile.comp", 80, 24, WS_MOVES_KEYS},
    [WS_SHADER_BITONIC_WIDE] = {"shaders/sort/bitonic_wide.comp", 4, 2, WS_MOVES_KEYS},
    [WS_SHADER_TILE_SORT] = {"shaders/sort/tile_sort.comp", 25, 11, WS_MOVES_KEYS},
    [WS_SHADER_PARTITION] = {"shaders/sort/partition.comp", 4500, 2, WS_FILLS_TABLE},
    [WS_SHADER_TILE_MERGE] = {"shaders/sort/tile_merge.comp", 7, 1, WS_MOVES_KEYS},
    [WS_SHADER_STRETCH_MERGE] = {"shaders/sort/stretch_merge.comp", 7, 1, WS_MOVES_KEYS},
    [WS_SHADER_MULTIWAY_MERGE] = {"shaders/sort/multiway_merge.comp", 50, 0, WS_MOVES_KEYS},
    [WS_SHADER_RADIX_LABEL] = {"shaders/sort/radix_label.comp", 4, 1, WS_FILLS_TABLE},
    [WS_SHADER_RADIX_COUNT] = {"shaders/sort/radix_count.comp", 4, 0, WS_COUNTS_KEYS},
    [WS_SHADER_RADIX_SCAN] = {"shaders/sort/radix_scan.comp", 100, 0, WS_FILLS_TABLE},
    [WS_SHADER_RADIX_SCATTER] = {"shaders/sort/radix_scatter.comp", 12, 0, WS_MOVES_KEYS},
    [WS_SHADER_RADIX_RESET] = {"shaders/sort/radix_reset.comp", 4, 0, WS_FILLS_TABLE},
    [WS_SHADER_RADIX_HISTOGRAM] = {"shaders/sort/radix_histogram.comp", 4, 0, WS_COUNTS_KEYS},
    [WS_SHADER_RADIX_SWEEP] = {"shaders/sort/radix_sweep.comp", 9, 0, WS_MOVES_KEYS},
    [WS_SHADER_RADIX_SINGLE] = {"shaders/sort/radix_single.comp", 100, 0, WS_MOVES_KEYS},
    [WS_SHADER_RADIX_SERIAL_COUNT] = {"shaders/sort/radix_serial_count.comp", 140, 0,
                                      WS_COUNTS_KEYS},
    [WS_SHADER_RADIX_SERIAL_SCAN] = {"shaders/sort/radix_serial_scan.comp", 500, 0, WS_FILLS_TABLE},
    [WS_SHADER_RADIX_SERIAL_SCATTER] = {"shaders/sort/radix_serial_scatter.comp", 200, 0,
                                        WS_MOVES_KEYS},
    [WS_SHADER_SEGMENT_WINDOWS] = {"shaders/sort/segment_windows.comp", 4, 1, WS_FILLS_TABLE},
    [WS_SHADER_SEGMENT_SORT] = {"shaders/sort/segment_sort.comp", 50, 0, WS_MOVES_KEYS},
    [WS_SHADER_SEGMENT_HISTOGRAM] = {"shaders/sort/segment_histogram.comp", 4, 0, WS_COUNTS_KEYS},
    [WS_SHADER_SEGMENT_SWEEP] = {"shaders/sort/segment_sweep.comp", 9, 0, WS_MOVES_KEYS},
    [WS_SHADER_RECORD_HISTOGRAM] = {"shaders/sort/record_histogram.comp", 4, 0, WS_COUNTS_KEYS},
    [WS_SHADER_RECORD_SWEEP] = {"shaders/sort/record_sweep.comp", 9, 0, WS_MOVES_KEYS},
    [WS_SHADER_BUCKET_SAMPLE] = {"shaders/sort/bucket_sample.comp", 15, 0, WS_FILLS_TABLE},
    [WS_SHADER_BUCKET_DEAL] = {"shaders/sort/bucket_deal.comp", 12, 0, WS_MOVES_KEYS},
    [WS_SHADER_BUCKET_FINISH] = {"shaders/sort/bucket_finish.comp", 25, 0, WS_MOVES_KEYS},
    [WS_SHADER_COPY] = {"shaders/sort/copy.comp", 4, 0, WS_MOVES_KEYS},
    [WS_SHADER_FILL] = {"shaders/sort/fill.comp", 4, 0, WS_MOVES_KEYS},
    [WS_SHADER_GENERATE] = {"shaders/sort/generate.comp", 15, 0, WS_MOVES_KEYS},
    [WS_SHADER_CHECK] = {"shaders/sort/check.comp", 50, 1, WS_MOVES_KEYS},
};

const char *ws_sort_shader_file(ws_sort_shader shader) {
    return shaders[shader].file;
}

ws_shader_effect ws_sort_shader_effect(ws_sort_shader shader) {
    return shaders[shader].effect;
}

uint64_t ws_sort_group_elements(const ws_pass *pass) {
    const uint64_t invocations = pass->group_size[0];
    switch (pass->role) {
    case WS_SHADER_BATCHED: return invocations * ws_pass_arg(pass, "stride").value;
    case WS_SHADER_BITONIC: return 2 * invocations;
    case WS_SHADER_STRETCH_MERGE:
        return invocations * pass->items * ws_pass_arg(pass, "turns").value;
    case WS_SHADER_MULTIWAY_MERGE: return invocations;
    case WS_SHADER_RADIX_COUNT:
    case WS_SHADER_RECORD_HISTOGRAM:
    case WS_SHADER_RADIX_HISTOGRAM: return ws_pass_arg(pass, "chunk_keys").value;
    case WS_SHADER_RADIX_SERIAL_COUNT:
    case WS_SHADER_RADIX_SERIAL_SCATTER: return invocations * ws_pass_arg(pass, "chunk_keys").value;
    case WS_SHADER_RADIX_SERIAL_SCAN: return invocations * ws_pass_arg(pass, "chunk_count").value;
    case WS_SHADER_SEGMENT_HISTOGRAM:
    case WS_SHADER_SEGMENT_SWEEP:
        return ws_pass_arg(pass, "turns").value * ws_pass_arg(pass, "sweep_keys").value;
    case WS_SHADER_BUCKET_DEAL:
    case WS_SHADER_BUCKET_FINISH: return ws_pass_arg(pass, "tile_keys").value;
    default: return invocations * pass->items;
    }
}

ws_live_grid ws_sort_live_grid(const ws_pass *pass) {
    const uint64_t invocations = pass->group_size[0];
    switch (pass->role) {
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCAN:
    case WS_SHADER_RADIX_RESET:
    case WS_SHADER_SEGMENT_WINDOWS:
    case WS_SHADER_SEGMENT_SORT:
    case WS_SHADER_SEGMENT_HISTOGRAM:
    case WS_SHADER_SEGMENT_SWEEP: return pass->live;
    case WS_SHADER_BUCKET_SAMPLE:
    case WS_SHADER_BUCKET_DEAL:
    case WS_SHADER_BUCKET_FINISH: // Whole slabs, since the finishing goes through one backwards.
        return (ws_live_grid){ws_pass_arg(pass, "slab_keys").value,
                              .groups = (uint32_t)ws_pass_arg(pass, "slab_groups").value};
    case WS_SHADER_BITONIC:
    case WS_SHADER_BITONIC_WIDE: // An invocation's keys lie apart, but none before its own number.
        return ws_group_for_every(invocations);
    case WS_SHADER_TWO_PHASE_SEARCH:
        return ws_group_for_every(2 * invocations * ws_pass_arg(pass, "stride").value);
    case WS_SHADER_PARTITION:
        return ws_group_for_every(invocations * ws_pass_arg(pass, "tile_keys").value);
    case WS_SHADER_MULTIWAY_MERGE: return ws_group_for_every(invocations / WS_MULTIWAY_SHARES);
    default: return ws_group_for_every(ws_sort_group_elements(pass));
    }
}

double ws_sort_group_cost(const ws_pass *pass, size_t words, size_t lookups) {
    size_t picoseconds =
        words * (shaders[pass->role].price + shaders[pass->role].price_per_lookup * lookups);
    if (pass->role == WS_SHADER_BITONIC_TILE && !ws_pass_arg(pass, "mirrored").value)
        picoseconds /= 4; // only the mirrored pass, which was priced, runs many stages
    return 1e-3 * (double)(picoseconds * ws_sort_group_elements(pass));
}
