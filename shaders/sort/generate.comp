#version 430 core
// An invocation makes one key of a pattern, and numbers its value. The key depends only on the
// seed and the position, through exact arithmetic, so every device makes the same data.

#include "common.glsl"

// In the order of ws_pattern.
const uint RANDOM = 0u, SORTED = 1u, REVERSED = 2u, NEARLY_SORTED = 3u, FEW_UNIQUE = 4u,
           EQUAL = 5u, SAWTOOTH = 6u, ORGAN_PIPE = 7u, GAUSSIAN = 8u, DEPTHS = 9u;

uniform uint pattern;
uniform uvec2 operand; // the seed

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

// Two scrambles are added because one alone would never repeat a key.
uint random(uint position, uint draw) {
    uint salt = scramble(operand.x + 0x9e3779b9u * (draw + 1u));
    return scramble(position ^ salt) + scramble(position + scramble(salt + operand.y + 1u));
}

// In units of 2^-24, with at most 24 significant bits, so that a float holds it.
uint depth_at(uint position) {
    uint part = random(position, 0u) % 70u, bell = 0u, depth;
    for (uint draw = 2u; draw < 5u; draw++)
        bell += random(position, draw) >> 8;
    if (part < 42u) // the object, from 2.5 to 5.5
        depth = 0x2800000u + bell;
    else if (part < 63u) // walls at 7, 10 and 13, each 0.012 thick
        depth = (7u + part % 3u * 3u) * 0x1000000u + bell / 256u;
    else // as many in each doubling of the distance
        depth = (random(position, 1u) | 0x80000000u) >> part % 7u;
    uint excess = uint(findMSB(depth)) - 23u;
    return depth >> excess << excess;
}

// The key's height from 0 to 1, as a 64-bit fraction with the low word first.
uvec2 height_at(uint position, uint count) {
    uint rise = 0xffffffffu / count;
    uvec2 noise = uvec2(random(position, 1u), random(position, 0u));
    switch (pattern) {
    case SORTED: return uvec2(noise.x, position * rise);
    case REVERSED: return uvec2(noise.x, (count - 1u - position) * rise);
    case NEARLY_SORTED: return noise.x % 32u == 0u ? noise : uvec2(noise.x, position * rise);
    case FEW_UNIQUE: return uvec2((noise.y % 8u + 1u) * 0x1c71c71cu);
    case EQUAL: return uvec2(random(0u, 1u), random(0u, 0u));
    case SAWTOOTH: return uvec2(0u, position * rise * 8u);
    case ORGAN_PIPE: return uvec2(0u, min(position, count - 1u - position) * rise * 2u);
    case DEPTHS: return uvec2(0u, depth_at(position));
    case GAUSSIAN:
        noise.y = 0u; // the mean of eight draws is close to a normal one
        for (uint draw = 2u; draw < 10u; draw++)
            noise.y += random(position, draw) / 8u;
        return noise;
    }
    return noise;
}

// The bits of the double `whole` / 2^52, where `whole` is signed and of at most 53 bits. OpenGL ES
// has no doubles to do this with.
uvec2 as_double(uvec2 whole) {
    uint sign = whole.y & 0x80000000u;
    if (sign != 0u)
        whole = uvec2(0u - whole.x, ~whole.y + uint(whole.x == 0u));
    if (whole == uvec2(0u))
        return whole;
    int zeros = 20 - (whole.y != 0u ? findMSB(whole.y) : findMSB(whole.x) - 32);
    if (zeros >= 32)
        whole = uvec2(0u, whole.x << (zeros - 32));
    else if (zeros > 0)
        whole = uvec2(whole.x << zeros, whole.y << zeros | whole.x >> (32 - zeros));
    return uvec2(whole.x, sign | uint(1023 - zeros) << 20 | (whole.y & 0xfffffu));
}

// Integers span their whole range, and floats [-1, 1) unless they are depths.
Key key_of(uvec2 height) {
#if KEY_FLOAT
    uint depth = floatBitsToUint(float(height.y) * (1.0 / 16777216.0));
    if (pattern == DEPTHS)
#if KEY_BITS == 64
        return uvec2(depth << 29, (depth >> 3) + 0x38000000u);
#else
        return depth;
#endif
#endif
    int centred = int(height.y ^ 0x80000000u);
#if KEY_FLOAT && KEY_BITS == 64
    return as_double(uvec2(uint(centred) << 21 | height.x >> 11, uint(centred >> 11)));
#elif KEY_FLOAT
    return floatBitsToUint(float(centred >> 7) * (1.0 / 16777216.0));
#elif KEY_BITS == 64
    return uvec2(height.x, KEY_SIGNED == 1 ? uint(centred) : height.y);
#else
    return KEY_SIGNED == 1 ? uint(centred) : height.y;
#endif
}

void main() {
    uint position = invocation_index(), count = key_count();
    if (position >= count)
        return;
    store_key(position, key_of(height_at(position, count)));
    store_value(position, position);
}
