#version 430 core
// An invocation copies one element.
//
// Defined by the host: Element, which is uint or uvec2.

layout(local_size_x = 128) in;

layout(std430, binding = 0) readonly buffer From { Element from[]; };
layout(std430, binding = 1) writeonly buffer To { Element to[]; };

uniform uint first[8]; // where the elements start in each binding
uniform uint count;
uniform uint first_group; // a long pass is split into several dispatches

void main() {
    uint index = first_group * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (index < count)
        to[first[1] + index] = from[first[0] + index];
}
