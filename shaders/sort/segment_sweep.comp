#version 430 core
// radix_sweep.comp for long segments. A work group takes their tiles from the list, and looks back
// only as far as the segment's first. segments.glsl has the idea.

#define WORK_QUALIFIERS coherent volatile
#define STAGES_EARLY
#include "radix_stage.glsl"

#include "look_back.glsl"
#include "segments.glsl"

Stretch segment = Stretch(0u, 0u, 0u, 0u);

void find_places(uint tile) {
    find_places_in(segment, tile);
}

void main() {
    uint tile = 0u;
    for (uint turn = 0u; turn < turns; turn++) {
        if (!take_tile(1u + sweep, tile))
            break;
        segment = Stretch(work[listed(tile, SEGMENT_BEGIN)], work[listed(tile, SEGMENT_END)],
                          work[listed(tile, FIRST_TILE)], work[listed(tile, BINS)]);
        uint begin = tile_begin(segment, tile);
        scatter_keys(tile, begin, min(segment.end - begin, TILE));
    }
}
