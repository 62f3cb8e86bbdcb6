#include "library/pacing.h"

// Picoseconds on an H100 for each 32-bit word of a key, its value and its label. They come from
// each shader's slowest pass over 2^26 keys, of 32 and of 64 bits, with segments and without.
typedef struct price {
    uint16_t base;
    uint16_t per_lookup; // for each step of the search for a key's segment
} price;

static const price prices[WS_SHADER_COUNT] = {
    [WS_SHADER_MERGE] = {25, 1},
    [WS_SHADER_BITONIC] = {3, 1},
    [WS_SHADER_BATCHED] = {65, 1},
    [WS_SHADER_TWO_PHASE_SEARCH] = {40, 2},
    [WS_SHADER_TWO_PHASE_GATHER] = {10, 1},
    [WS_SHADER_BITONIC_TILE] = {80, 24},
    [WS_SHADER_BITONIC_WIDE] = {4, 2},
    [WS_SHADER_TILE_SORT] = {25, 11},
    [WS_SHADER_PARTITION] = {4500, 2},
    [WS_SHADER_TILE_MERGE] = {7, 1},
    [WS_SHADER_MULTIWAY_MERGE] = {200, 0},
    [WS_SHADER_RADIX_LABEL] = {4, 1},
    [WS_SHADER_RADIX_COUNT] = {4, 0},
    [WS_SHADER_RADIX_SCAN] = {100, 0},
    [WS_SHADER_RADIX_SCATTER] = {12, 0},
    [WS_SHADER_RADIX_RESET] = {4, 0},
    [WS_SHADER_RADIX_HISTOGRAM] = {4, 0},
    [WS_SHADER_RADIX_SWEEP] = {9, 0},
    [WS_SHADER_RADIX_SINGLE] = {100, 0},
    [WS_SHADER_RADIX_SERIAL_COUNT] = {140, 0},
    [WS_SHADER_RADIX_SERIAL_SCAN] = {500, 0},
    [WS_SHADER_RADIX_SERIAL_SCATTER] = {200, 0},
    [WS_SHADER_COPY] = {4, 0},
    [WS_SHADER_FILL] = {4, 0},
    [WS_SHADER_GENERATE] = {15, 0},
    [WS_SHADER_CHECK] = {50, 1},
};

// The keys, or the entries of a table, that one work group deals with.
static uint64_t group_elements(const ws_sort_pass *pass) {
    const uint64_t invocations = pass->shape.group_size;
    switch (pass->shader) {
    case WS_SHADER_BATCHED: return invocations * pass->args[WS_ARG_STRIDE];
    case WS_SHADER_BITONIC: return 2 * invocations;
    case WS_SHADER_MULTIWAY_MERGE: return invocations;
    case WS_SHADER_RADIX_COUNT:
    case WS_SHADER_RADIX_HISTOGRAM: return pass->args[WS_ARG_CHUNK_KEYS];
    case WS_SHADER_RADIX_SERIAL_COUNT:
    case WS_SHADER_RADIX_SERIAL_SCATTER: return invocations * pass->args[WS_ARG_CHUNK_KEYS];
    case WS_SHADER_RADIX_SERIAL_SCAN: return invocations * pass->args[WS_ARG_CHUNK_COUNT];
    default: return invocations * pass->shape.items;
    }
}

double ws_sort_group_cost(const ws_sort_plan *plan, const ws_sort_pass *pass) {
    const ws_sort_variant variant = plan->variant;
    const price cost = prices[pass->shader];
    const size_t words = ws_key_size(variant.type) / 4 + variant.pairs + plan->uses_labels;
    const size_t lookups = variant.segmented ? ws_log2_up((uint64_t)plan->segment_count + 2) : 0;
    size_t picoseconds = words * (cost.base + cost.per_lookup * lookups);
    if (pass->shader == WS_SHADER_BITONIC_TILE && !pass->args[WS_ARG_MIRRORED])
        picoseconds /= 4; // it finishes one stage, where the first such pass runs a dozen
    return 1e-3 * (double)(picoseconds * group_elements(pass));
}
