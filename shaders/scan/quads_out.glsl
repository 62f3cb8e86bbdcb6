// The output of the tuned scan, written four numbers at a time.
//
// Defined by the host, besides what quads.glsl needs: EXCLUSIVE.

#include "shaders/reduce/quads.glsl"

layout(std430, binding = 1) writeonly buffer Output { Number sums[]; };

#ifndef NO_QUADS
layout(std430, binding = 1) writeonly buffer OutputQuads { Number4 sum_quads[]; };

void store_whole_quad(uint index, Number4 quad) {
    sum_quads[first[1] / 4u + index] = quad;
}
#else
void store_whole_quad(uint index, Number4 quad) {
    uint at = first[1] + 4u * index;
    sums[at] = quad.x;
    sums[at + 1u] = quad.y;
    sums[at + 2u] = quad.z;
    sums[at + 3u] = quad.w;
}
#endif

Number4 scan_quad(Number4 quad) {
    quad.y += quad.x;
    quad.z += quad.y;
    quad.w += quad.z;
    return quad;
}

// `scanned` is from scan_quad, and `before` is the sum of all earlier quads.
Number4 finish_quad(Number before, Number4 scanned) {
    return before + (EXCLUSIVE != 0 ? Number4(0, scanned.xyz) : scanned);
}

void store_quad(uint index, Number4 quad) {
    uint end = number_count(), at = first[1] + 4u * index;
    if (index < end / 4u)
        store_whole_quad(index, quad);
    if (index == end / 4u && end % 4u > 0u)
        sums[at] = quad.x;
    if (index == end / 4u && end % 4u > 1u)
        sums[at + 1u] = quad.y;
    if (index == end / 4u && end % 4u > 2u)
        sums[at + 2u] = quad.z;
}
