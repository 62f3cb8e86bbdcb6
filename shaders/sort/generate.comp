#version 430 core
// An invocation makes one key of a pattern, and numbers its value. The key depends only on the
// seed and the position, through exact arithmetic, so every device makes the same data.

#include "common.glsl"

// In the order of ws_pattern.
const uint RANDOM = 0u, SORTED = 1u, REVERSED = 2u, NEARLY_SORTED = 3u, FEW_UNIQUE = 4u,
           EQUAL = 5u, SAWTOOTH = 6u, ORGAN_PIPE = 7u, GAUSSIAN = 8u;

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
    case GAUSSIAN:
        noise.y = 0u; // the mean of eight draws is close to a normal one
        for (uint draw = 2u; draw < 10u; draw++)
            noise.y += random(position, draw) / 8u;
        return noise;
    }
    return noise;
}

// Integers span their whole range, and floats [-1, 1).
Key key_of(uvec2 height) {
    int centred = int(height.y ^ 0x80000000u);
#if KEY_FLOAT && KEY_BITS == 64
    double whole = double(centred) * 2097152.0lf + double(height.x >> 11);
    return unpackDouble2x32(whole * (1.0lf / 4503599627370496.0lf));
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
