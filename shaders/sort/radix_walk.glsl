// For software drivers: an invocation walks through a whole chunk by itself, in order.

#include "radix.glsl"

// The including shader's part.
void visit(Key key, uint position);

// llvmpipe loads for one invocation at a time, so a load should bring as much as it can. That takes
// neighbouring keys, and a storage block to spare.
#if KEY_BITS == 32 && SEGMENTED == 0 && !defined(STRIDED) && !defined(FEW_BLOCKS)
#define IN_QUADS 1
#else
#define IN_QUADS 0
#endif

#if IN_QUADS
layout(std430, binding = 0) readonly buffer KeyQuads { uvec4 key_quads[]; };
#endif

void walk(Range range) {
    uint position = range.begin;
#if IN_QUADS
    for (; position < range.end && (first[0] + position) % 4u != 0u; position++)
        visit(load_key(position), position);
    for (; position + 4u <= range.end; position += 4u) {
        uvec4 quad = key_quads[(first[0] + position) / 4u];
        visit(quad.x, position);
        visit(quad.y, position + 1u);
        visit(quad.z, position + 2u);
        visit(quad.w, position + 3u);
    }
#endif
    for (; position < range.end; position++)
        visit(load_key(position), position);
}
