// warpscope: bitonic-step
//
// Task: key i and key i ^ mask are a pair. Put the smaller in the earlier place. The host runs the
// shader with one mask after another, which sorts the keys.
// Hint: both keys of a pair have an invocation, and only one of the two may act. A key whose
// partner lies past the end stays where it is.
#version 430 core

layout(local_size_x = 64) in;

layout(std430, binding = 0) buffer Keys { uint keys[]; };

uniform uint count;
uniform uint mask;

void main() {
    uint i = gl_GlobalInvocationID.x, partner = i ^ mask;
    // TODO: compare, and swap if need be.
}
