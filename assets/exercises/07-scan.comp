// warpscope: group-scan/tree
//
// Task: give each value the sum of itself and all before it in its work group.
// Budget: 96 accesses by one invocation.
// Hint: in each round, add the value 1, 2, 4, ... places back. A lane must read that value before
// its owner changes it, so a round has two barriers.
#version 430 core

layout(local_size_x = 128) in;

layout(std430, binding = 0) readonly buffer Input { uint values[]; };
layout(std430, binding = 1) writeonly buffer Output { uint sums[]; };

uniform uint count;

shared uint running[128];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    running[lane] = i < count ? values[i] : 0u;
    barrier();
    // TODO: turn `running` into its running sums.
    if (i < count)
        sums[i] = running[lane];
}
