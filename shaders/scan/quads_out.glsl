// The output of the tuned scan, written four numbers at a time.
//
// Defined by the host, besides what quads.glsl needs: EXCLUSIVE.

#include "shaders/reduce/quads.glsl"

layout(std430, binding = 1) writeonly buffer Output { Number sums[]; };
layout(std430, binding = 1) writeonly buffer OutputQuads { Number4 sum_quads[]; };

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
    if (index < count / 4u)
        sum_quads[index] = quad;
    if (index == count / 4u && count % 4u > 0u)
        sums[4u * index] = quad.x;
    if (index == count / 4u && count % 4u > 1u)
        sums[4u * index + 1u] = quad.y;
    if (index == count / 4u && count % 4u > 2u)
        sums[4u * index + 2u] = quad.z;
}
