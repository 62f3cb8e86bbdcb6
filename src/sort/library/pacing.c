#include "sort/library/pacing.h"

// Picoseconds per key on an H100, rounded up from each shader's slowest pass.
typedef struct price {
    uint16_t per_word;   // for each 32-bit word of a key, its value and its label
    uint16_t per_lookup; // for each step of the search for a key's segment
} price;

static const price prices[WS_SHADER_COUNT] = {
    [WS_SHADER_MERGE] = {20, 2},
    [WS_SHADER_BITONIC] = {4, 1},
    [WS_SHADER_BATCHED] = {100, 2},
    [WS_SHADER_TWO_PHASE_SEARCH] = {40, 2},
    [WS_SHADER_TWO_PHASE_GATHER] = {8, 2},
    [WS_SHADER_BITONIC_TILE] = {40, 40},
    [WS_SHADER_BITONIC_WIDE] = {5, 2},
    [WS_SHADER_TILE_SORT] = {20, 4},
    [WS_SHADER_PARTITION] = {2000, 2},
    [WS_SHADER_TILE_MERGE] = {5, 1},
    [WS_SHADER_MULTIWAY_MERGE] = {200, 0},
    [WS_SHADER_RADIX_LABEL] = {4, 2},
    [WS_SHADER_RADIX_COUNT] = {4, 0},
    [WS_SHADER_RADIX_SCAN] = {100, 0},
    [WS_SHADER_RADIX_SCATTER] = {12, 0},
    [WS_SHADER_RADIX_RESET] = {4, 0},
    [WS_SHADER_RADIX_HISTOGRAM] = {4, 0},
    [WS_SHADER_RADIX_SWEEP] = {8, 0},
    [WS_SHADER_RADIX_SINGLE] = {100, 0},
    [WS_SHADER_RADIX_SERIAL_COUNT] = {100, 0},
    [WS_SHADER_RADIX_SERIAL_SCAN] = {100, 0},
    [WS_SHADER_RADIX_SERIAL_SCATTER] = {100, 0},
    [WS_SHADER_COPY] = {4, 0},
    [WS_SHADER_FILL] = {4, 0},
    [WS_SHADER_GENERATE] = {8, 0},
    [WS_SHADER_CHECK] = {30, 2},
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
    const size_t picoseconds = cost.per_word * words + cost.per_lookup * lookups;
    return 1e-3 * (double)(picoseconds * group_elements(pass));
}
