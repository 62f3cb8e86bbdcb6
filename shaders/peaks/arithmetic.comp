#version 430 core
// kernels/peaks/arithmetic.cl, for OpenGL. Its eight chains are two vectors.
//
// Defined by the host: Number4 (vec4, dvec4 or uvec4) and GROUP_SIZE.

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = 0) readonly buffer Starts { uvec4 starts[]; };
layout(std430, binding = 1) writeonly buffer Output { uint sums[]; };

uniform uint turns, whole_factor, first_group;

// Written out, because llvmpipe counts the turns of all loops against one small budget.
#define TWICE(statement) statement statement
#define STEP low = low * factor + factor; high = high * factor + factor;

void main() {
    uint index = first_group * GROUP_SIZE + gl_GlobalInvocationID.x;
    Number4 factor = Number4(whole_factor);
    Number4 low = Number4(starts[0] + index % 256u), high = Number4(starts[1] + index % 256u);
    for (uint turn = 0u; turn < turns; turn++) {
        TWICE(TWICE(TWICE(TWICE(TWICE(STEP)))))
    }
    uvec4 sum = uvec4(low) + uvec4(high);
    sums[index] = sum.x + sum.y + sum.z + sum.w;
}
