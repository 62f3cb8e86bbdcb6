// warpscope: guard
//
// Task: this shader doubles each value, but it goes out of bounds. Mend it.
// Hint: the host starts whole work groups. With 150 values and groups of 64 there are 192
// invocations, and the last 42 have no value of their own.
#version 430 core

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Input { uint values[]; };
layout(std430, binding = 1) writeonly buffer Output { uint doubled[]; };

uniform uint count;

void main() {
    uint i = gl_GlobalInvocationID.x;
    // TODO: keep the spare invocations away from the next line.
    doubled[i] = 2u * values[i];
}
