#version 430 core
// A work group takes tiles of long segments from the list, and counts every digit of their keys.
// segments.glsl has the idea.

#include "radix_bins.glsl"
#include "segments.glsl"

uniform uint sweep_keys; // in a tile

void main() {
    uint tile = 0u;
    for (uint turn = 0u; turn < turns; turn++) {
        if (!take_tile(0u, tile))
            break;
        uint begin = work[listed(tile, SEGMENT_BEGIN)] +
                     (tile - work[listed(tile, FIRST_TILE)]) * sweep_keys;
        uint end = min(begin + sweep_keys, work[listed(tile, SEGMENT_END)]);
        count_all_digits(Range(begin, end), work[listed(tile, BINS)]);
        // The first sweep takes these entries for stale.
        for (uint digit = gl_LocalInvocationID.x; digit < DIGITS; digit += GROUP_SIZE)
            work[status_index(digit, tile)] = 0xffffffffu;
    }
}
