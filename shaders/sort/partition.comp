#version 430 core
// An invocation finds where the merge path enters one tile of the output. That cuts a long merge
// into equal, independent pieces, however the keys are distributed.

#include "runs.glsl"

uniform uint run_length;
uniform uint tile_keys;

const uint PROBES = 8u;

// Each read waits for device memory, so several probes at once beat halving.
uint split_by_probes(Runs runs, uint outputs) {
    uint low = outputs - min(outputs, runs.end - runs.middle);
    uint high = min(outputs, runs.middle - runs.begin);
    while (low < high) {
        uint spacing = (high - low + PROBES) / (PROBES + 1u), start = low, last = high - 1u;
        for (uint i = 1u; i <= PROBES; i++) {
            uint taken = min(start + i * spacing - 1u, last);
            bool take_more = takes_more(runs, outputs, taken);
            low = pick(take_more, taken + 1u, low);
            high = pick(take_more, high, min(high, taken));
        }
    }
    return low;
}

void main() {
    uint tile = invocation_index(), count = key_count();
    if (tile >= (count + tile_keys - 1u) / tile_keys)
        return;
    Runs runs = runs_around(tile * tile_keys, run_length, count);
    work[tile] = split_by_probes(runs, tile * tile_keys - runs.begin);
}
