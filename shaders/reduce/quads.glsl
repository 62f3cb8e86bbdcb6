// The input of the tuned reduction and scan, read four numbers at a time.
//
// Defined by the host, besides what numbers.glsl needs: GROUP_SIZE. Where they apply, also
// DEVICE_COUNT, OF_TOTALS, and NO_QUADS if an array is misaligned or the device has no block to
// spare.

#include "shaders/common/es.glsl"

layout(local_size_x = GROUP_SIZE) in;

// A binding must start on a boundary of up to 256 bytes, so the data starts `first` numbers in.
uniform uint first[8];
uniform uint count;
uniform uint first_group; // a long pass is split into several dispatches

uint group_index() {
    return first_group + gl_WorkGroupID.x;
}

#ifdef DEVICE_COUNT
layout(std430, binding = 2) readonly buffer Count { uint count_in[]; };
#endif

#ifdef OF_TOTALS
// The input is an earlier pass's totals, and only those of live numbers have been written.
uniform uint numbers_per_total;

uint number_count() {
    uint live = count_in[first[2]];
    return min(live / numbers_per_total + uint(live % numbers_per_total > 0u), count);
}
#elif defined(DEVICE_COUNT)
uint number_count() {
    return min(count_in[first[2]], count);
}
#else
uint number_count() {
    return count;
}
#endif

layout(std430, binding = 0) readonly buffer Input { Number values[]; };

#ifndef NO_QUADS
// One buffer under two names, since its length need not be a multiple of four.
layout(std430, binding = 0) readonly buffer InputQuads { Number4 quads[]; };

Number4 load_whole_quad(uint index) {
    return quads[first[0] / 4u + index];
}
#else
Number4 load_whole_quad(uint index) {
    uint at = first[0] + 4u * index;
    return Number4(values[at], values[at + 1u], values[at + 2u], values[at + 3u]);
}
#endif

// What lies past the end reads as NEUTRAL.
Number4 load_quad(uint index) {
    uint end = number_count(), at = first[0] + 4u * index;
    if (index < end / 4u)
        return load_whole_quad(index);
    uint rest = index == end / 4u ? end % 4u : 0u;
    return Number4(rest > 0u ? values[at] : NEUTRAL, rest > 1u ? values[at + 1u] : NEUTRAL,
                   rest > 2u ? values[at + 2u] : NEUTRAL, NEUTRAL);
}

Number fold(Number4 quad) {
    return combine(combine(quad.x, quad.y), combine(quad.z, quad.w));
}
