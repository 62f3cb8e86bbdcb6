#version 430 core
// Shrinks many keys to a picture in which every one of them counts. A work group makes one column
// of pixels from a histogram of the keys that fall in it.
//
// Defined by the host: KEY_BITS, KEY_SIGNED, KEY_FLOAT, DESCENDING, BIT_RANGE, LEVELS.

#include "shaders/sort/keys.glsl"

layout(local_size_x = GROUP_SIZE) in;

const int BARS = 0, DENSITY = 1, MEAN = 2;

layout(std430, binding = 0) readonly buffer Keys { uint words[]; };
layout(std430, binding = 1) writeonly buffer Image { float image[]; };

uniform int kind;
uniform uint first_key, key_count;
uniform uint columns, first_column; // of the picture, and of this dispatch
uniform uint row;    // where MEAN writes
uniform dvec2 scale; // level = (key - x) * y
uniform uint bits;   // unless 0, a key's level is that of this many low bits of its ordinal

shared uint histogram[LEVELS];

// From 0 to 1. `bits` is a multiple of 8, and the highest byte of those fills all the levels.
float level_of_bits(uint index) {
#if KEY_BITS == 64
    uint word = ordinal(Key(words[2u * index], words[2u * index + 1u]))[(bits - 8u) / 32u];
#else
    uint word = ordinal(words[index]);
#endif
    return float(word >> (bits - 8u) % 32u & 255u) / 255.0;
}

// From 0 to 1. A NaN sorts last, so it is drawn as the largest.
float level_of(uint index) {
    if (bits > 0u)
        return level_of_bits(index);
#if KEY_BITS == 64 && KEY_FLOAT
    double key = packDouble2x32(uvec2(words[2u * index], words[2u * index + 1u]));
#elif KEY_BITS == 64
    uint high = words[2u * index + 1u];
    double key = (KEY_SIGNED == 1 ? double(int(high)) : double(high)) * 4294967296.0lf +
                 double(words[2u * index]);
#elif KEY_FLOAT
    double key = double(uintBitsToFloat(words[index]));
#else
    double key = KEY_SIGNED == 1 ? double(int(words[index])) : double(words[index]);
#endif
    return isnan(key) ? 1.0 : clamp(float((key - scale.x) * scale.y), 0.0, 1.0);
}

uint column_start(uint column) {
    return first_key + key_count / columns * column + key_count % columns * column / columns;
}

void main() {
    uint thread = gl_LocalInvocationID.x, column = first_column + gl_WorkGroupID.x;
    // With more columns than keys, a key fills several.
    uint begin = column_start(column), end = max(column_start(column + 1u), begin + 1u);
    float keys = float(end - begin);
    for (uint bin = thread; bin < LEVELS; bin += GROUP_SIZE)
        histogram[bin] = 0u;
    barrier();
    for (uint index = begin + thread; index < end; index += GROUP_SIZE)
        atomicAdd(histogram[uint((1.0 - level_of(index)) * (LEVELS - 0.5))], 1u); // the top first
    barrier();

    if (kind == DENSITY) {
        for (uint bin = thread; bin < LEVELS; bin += GROUP_SIZE)
            image[bin * columns + column] = histogram[bin] == 0u
                                                ? uintBitsToFloat(0x7fc00000u)
                                                : log2(float(histogram[bin]) / keys);
    } else if (thread == 0u) {
        // The share of the column's bars that reach each height. Its mean is the mean level.
        float taller = 0.0, sum = 0.0;
        for (uint bin = 0u; bin < LEVELS; bin++) {
            taller += float(histogram[bin]) / keys;
            sum += taller;
            if (kind == BARS)
                image[bin * columns + column] = taller;
        }
        if (kind == MEAN)
            image[row * columns + column] = sum / LEVELS;
    }
}
