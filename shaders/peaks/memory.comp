#version 430 core
// kernels/peaks/memory.cl, for OpenGL.
//
// Defined by the host: KIND, GROUP_SIZE and EACH.

layout(local_size_x = GROUP_SIZE) in;

#define READ 0
#define WRITE 1
#define COPY 2
#define LAUNCH 3

#if KIND == READ || KIND == COPY
layout(std430, binding = 0) readonly buffer Input { uvec4 source[]; };
#endif
#if KIND == READ
layout(std430, binding = 1) writeonly buffer Output { uint sums[]; };
#elif KIND == LAUNCH
layout(std430, binding = 0) buffer Output { uint count; };
#elif KIND == WRITE
layout(std430, binding = 0) writeonly buffer Output { uvec4 target[]; };
#else
layout(std430, binding = 1) writeonly buffer Output { uvec4 target[]; };
#endif

const uint AT_ONCE = min(EACH, 4u);

uniform uint chunks, turns, drift, first_group;

void main() {
    uint group = first_group + gl_WorkGroupID.x;
    uint first = group % chunks * EACH * GROUP_SIZE + gl_LocalInvocationID.x;
#if KIND == READ
    uvec4 sum = uvec4(0u);
    for (uint turn = 0u; turn < turns; turn++, first += drift)
        for (uint i = 0u; i < EACH; i++)
            sum += source[first + i * GROUP_SIZE];
    sums[group * GROUP_SIZE + gl_LocalInvocationID.x] = sum.x + sum.y + sum.z + sum.w;
#elif KIND == WRITE
    for (uint i = 0u; i < EACH; i++)
        target[first + i * GROUP_SIZE] = uvec4((first + i * GROUP_SIZE) * 2654435761u);
#elif KIND == COPY
    uvec4 loaded[AT_ONCE]; // or each load would wait for the store before it
    for (uint start = 0u; start < EACH; start += AT_ONCE) {
        for (uint i = 0u; i < AT_ONCE; i++)
            loaded[i] = source[first + (start + i) * GROUP_SIZE];
        for (uint i = 0u; i < AT_ONCE; i++)
            target[first + (start + i) * GROUP_SIZE] = loaded[i];
    }
#else
    count++;
#endif
}
