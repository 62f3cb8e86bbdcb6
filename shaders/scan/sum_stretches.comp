#version 430 core
// The first of three passes: each work group sums its own stretch of the array.
//
// The type Number is from shaders/reduce/numbers.glsl.

layout(local_size_x = 256) in;

layout(std430, binding = 0) readonly buffer Input { Number values[]; };
layout(std430, binding = 1) writeonly buffer Output { Number totals[]; };

uniform uint count, stretch;
uniform uint first_group; // a long pass is split into several dispatches

shared Number partial[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x, group = first_group + gl_WorkGroupID.x;
    uint begin = group * stretch, end = min(begin + stretch, count);
    Number sum = Number(0);
    for (uint position = begin + lane; position < end; position += gl_WorkGroupSize.x)
        sum += values[position];
    partial[lane] = sum;
    barrier();
    for (uint stride = gl_WorkGroupSize.x / 2u; stride > 0u; stride /= 2u) {
        if (lane < stride)
            partial[lane] += partial[lane + stride];
        barrier();
    }
    if (lane == 0u)
        totals[group] = partial[0];
}
