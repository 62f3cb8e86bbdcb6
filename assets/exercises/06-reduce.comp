// warpscope: reduce/tree
//
// Task: sum the work group's values. The host runs the shader again on the sums until one is left.
// Budget: 48 accesses by one invocation, so lane 0 cannot add them all up by itself.
// Hint: let the first 64 lanes each add the value 64 places on, then the first 32, and so on.
// Each round must be over before the next begins.
#version 430 core

layout(local_size_x = 128) in;

layout(std430, binding = 0) readonly buffer Input { uint values[]; };
layout(std430, binding = 1) writeonly buffer Output { uint sums[]; };

uniform uint count;

shared uint partial[128];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    partial[lane] = i < count ? values[i] : 0u;
    barrier();
    // TODO: leave the sum in partial[0].
    if (lane == 0u)
        sums[gl_WorkGroupID.x] = partial[0];
}
