#version 430 core
// Draws the keys as the pieces of a picture. Positions run over it in Z-order, so that any run of
// 4^k keys is a square. A key has the piece at the position where it belongs, so the picture is
// whole when the keys are sorted, and a sorted run is a small copy of it.
//
// Defined by the host: what keys.glsl needs, and SIDE_BITS.

#include "shaders/sort/keys.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) readonly buffer Keys { Key keys[]; };
layout(std430, binding = 1) readonly buffer Sorted { Key sorted[]; }; // by the host
layout(std430, binding = 2) readonly buffer Offsets { uint offsets[]; };
layout(binding = 2) uniform sampler2D original;
layout(rgba8, binding = 0) writeonly uniform image2D picture;

uniform uint count, segment_count;
uniform uint bits_done; // if not 0, only so many of a key's lowest bits choose its piece

uint spread(uint bits) {
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

uint gather(uint bits) {
    bits &= 0x55555555u;
    bits = (bits | bits >> 1) & 0x33333333u;
    bits = (bits | bits >> 2) & 0x0f0f0f0fu;
    bits = (bits | bits >> 4) & 0x00ff00ffu;
    return (bits | bits >> 8) & 0xffffu;
}

// `way` is the share of the way along the curve, as a fraction of 32 bits. The colour is that of the
// square around it, of which there are 2^side_bits to a side.
vec4 colour_at(uint way, uint side_bits) {
    uvec2 square = uvec2(gather(way), gather(way >> 1)) >> (16u - side_bits);
    float side = float(1u << side_bits);
    return textureLod(original, (vec2(square) + 0.5) / side,
                      log2(float(textureSize(original, 0).y) / side));
}

uint place_of(Key key, uint position) {
    if (!precedes(key, sorted[position]) && !precedes(sorted[position], key))
        return position; // so that equal keys too make the picture whole
    uint segment = 0u;
    for (uint end = segment_count; end - segment > 1u;) {
        uint middle = (segment + end) / 2u;
        bool is_later = offsets[middle] <= position;
        segment = is_later ? middle : segment;
        end = is_later ? end : middle;
    }
    uint first = offsets[segment];
    for (uint rest = offsets[segment + 1u] - first; rest > 1u; rest -= rest / 2u)
        first += precedes(key, sorted[first + rest / 2u]) ? 0u : rest / 2u;
    return first;
}

uint low_bits_as_way(Key key) {
    Key bits = ordinal(key);
#if KEY_BITS == 64
    return bits_done <= 32u ? bits.x << (32u - bits_done)
                            : bits.y << (64u - bits_done) | bits.x >> (bits_done - 32u);
#else
    return bits << (32u - bits_done);
#endif
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uint cell = spread(pixel.x) | spread(pixel.y) << 1;
    // Where a pixel has many keys it shows one, chosen at random. Their mean would be grey.
    uint chance = (cell ^ cell >> 7) * 0x9e3779b9u >> 2 * SIDE_BITS | 1u;
    uint position, within;
    umulExtended(cell << (32 - 2 * SIDE_BITS) | chance, count, position, within);
    Key key = keys[position];
    if (bits_done > 0u) {
        imageStore(picture, ivec2(pixel),
                   colour_at(low_bits_as_way(key), min(bits_done / 2u, uint(SIDE_BITS))));
        return;
    }
    double way = (double(place_of(key, position)) * 4294967296.0lf + double(within)) / double(count);
    imageStore(picture, ivec2(pixel), colour_at(uint(way), uint(SIDE_BITS)));
}
