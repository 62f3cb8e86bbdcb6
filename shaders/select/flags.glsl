// A selection's arrays.
//
// Defined by the host: GROUP_SIZE, and WORDS, the size of an element, or 0 to write positions.

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = 0) readonly buffer Input { uint words_in[]; };
layout(std430, binding = 1) writeonly buffer Output { uint words_out[]; };
layout(std430, binding = 2) readonly buffer Flags { uint flags[]; };
#define WORK_BINDING 3
#include "work.glsl"

uniform uint flag_stride, flag_mask;

// The position comes in two parts, so that a run of reads can share the work on the first.
uint flag_word(uint start, uint offset) {
    return flags[first[2] + start * flag_stride + offset * flag_stride];
}

bool is_kept(uint position) {
    return (flag_word(position, 0u) & flag_mask) != 0u;
}

uint element_count() {
    return count_on_device ? min(device_count, count) : count;
}
