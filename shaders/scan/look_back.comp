#version 430 core
// The whole scan in one pass, which reads the array once and writes it once. A work group scans its
// tile, and adds the sum of the earlier tiles. look_back.glsl says how it learns that.

#include "extensions.glsl"
#include "tile.glsl"

#ifdef NUMBER_HAS_64_BITS
layout(std430, binding = 3) coherent volatile buffer Entries { uvec4 entries[]; };
#else
layout(std430, binding = 3) coherent volatile buffer Entries { uvec2 entries[]; };
#endif

#ifndef NO_QUADS
// The running totals replace the totals there. Pictures show both.
layout(std430, binding = 4) writeonly buffer Totals { Number totals[]; };
#endif

#include "look_back.glsl"

void scan(uint tile) {
    Number in_tile;
    Number total = sum_tile(load_tile(tile), in_tile);
    publish_total(tile, total);
#ifndef NO_QUADS
    if (is_leader())
        totals[tile] = total;
#endif
    scan_tile(in_tile);
    store_tile(tile, sum_earlier_tiles(tile, total));
}

void main() {
    uint tile = group_index();
    if (4u * tile * GROUP_SIZE * ROWS < number_count()) // the same for the whole group
        scan(tile);
}
