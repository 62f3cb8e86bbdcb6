#version 430 core
// An invocation finds where the merge path enters one tile of the output. That cuts a long merge
// into equal, independent pieces, however the keys are distributed.

#include "runs.glsl"

uniform uint run_length;
uniform uint tile_keys;

const uint PROBES = 4u;

// Each read waits for device memory, so several probes at once beat halving.
//
// The first ones lie around a guess: that both runs have given the same share of their keys. If the
// runs are alike, that is off by about the square root of the distance to the merge's nearer end.
uint split_by_probes(Runs runs, uint outputs) {
    uint size = runs.end - runs.begin;
    uint low = outputs - min(outputs, runs.end - runs.middle);
    uint high = min(outputs, runs.middle - runs.begin);
    uint guess = uint(float(outputs) / float(size) * float(runs.middle - runs.begin));
    uint spacing = uint(1.5 * sqrt(float(min(outputs, size - outputs)))) + 1u;
    uint start = guess - min(guess, spacing * (PROBES - 1u) / 2u);
    while (low < high) {
        uint least = low, last = high - 1u;
        for (uint i = 0u; i < PROBES; i++) {
            uint taken = clamp(start + i * spacing, least, last);
            bool take_more = takes_more(runs, outputs, taken);
            low = pick(take_more, taken + 1u, low);
            high = pick(take_more, high, min(high, taken));
        }
        spacing = (high - low + PROBES) / (PROBES + 1u);
        start = low + spacing - 1u;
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
