#version 430 core
// Each lane combines many values in its registers, and only then does the group build its tree.
// So the tree's barriers and idle lanes cost nothing beside the reading, which has several 16-byte
// loads on their way at once. The order is fixed, so floats round alike on every run.
//
// Many values for each lane is the last step in M. Harris, "Optimizing parallel reduction in CUDA",
// 2007.
//
// Defined by the host, besides what quads.glsl needs: LOADS. With FINISHES, the last group to be
// done combines the totals of all, which saves a dispatch.

#include "quads.glsl"

layout(std430, binding = 1) writeonly buffer Output { Number results[]; };

uniform uint stretch; // quads for each group

shared Number partial[GROUP_SIZE];

Number4 combine_my_quads(uint index, uint end) {
    Number4 result = Number4(NEUTRAL);
    uint whole_end = min(end, number_count() / 4u);
    for (; index + (LOADS - 1u) * GROUP_SIZE < whole_end; index += LOADS * GROUP_SIZE) {
        Number4 loaded[LOADS];
        for (uint i = 0u; i < LOADS; i++)
            loaded[i] = load_whole_quad(index + i * GROUP_SIZE);
        for (uint i = 0u; i < LOADS; i++)
            result = combine(result, loaded[i]);
    }
    for (; index < end; index += GROUP_SIZE)
        result = combine(result, load_quad(index));
    return result;
}

// The whole work group calls it, and the first lane gets the result.
Number combine_lanes(Number own) {
    uint lane = gl_LocalInvocationID.x;
    partial[lane] = own;
    barrier();
    for (uint stride = GROUP_SIZE / 2u; stride > 0u; stride /= 2u) {
        if (lane < stride)
            partial[lane] = combine(partial[lane], partial[lane + stride]);
        barrier();
    }
    return partial[lane];
}

#ifdef FINISHES
layout(std430, binding = 3) coherent volatile buffer Totals { Number totals[]; };
layout(std430, binding = 4) coherent buffer Entries { uint tickets; };

// As in scan/look_back.glsl, the top 14 bits hold an epoch, and earlier calls left lower ones.
uniform uint epoch;
uniform uint group_count;

shared bool is_last;

void finish(Number total) {
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0u) {
        totals[group_index()] = total;
        atomicMax(tickets, epoch << 18);
        memoryBarrierBuffer();
        is_last = atomicAdd(tickets, 1u) == (epoch << 18) + group_count - 1u;
    }
    barrier();
    if (is_last) { // the same for the whole group, as its barriers require
        total = combine_lanes(lane < group_count ? totals[lane] : NEUTRAL);
        if (lane == 0u)
            results[first[1]] = total;
    }
}
#else
void finish(Number total) {
    if (gl_LocalInvocationID.x == 0u)
        results[first[1] + group_index()] = total;
}
#endif

void main() {
    uint lane = gl_LocalInvocationID.x, begin = group_index() * stretch;
    uint end = min(begin + stretch, (number_count() + 3u) / 4u);
    finish(combine_lanes(fold(combine_my_quads(begin + lane, end))));
}
