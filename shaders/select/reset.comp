#version 430 core
// An invocation clears one tile's entry, and the first one readies the rest of the work buffer.

layout(local_size_x = 128) in;

#define WORK_BINDING 0
#include "work.glsl"

layout(std430, binding = 1) readonly buffer Count { uint count_in[]; };

void main() {
    uint tile = first_group * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (tile < count)
        entries[tile] = uvec2(0u);
    if (tile == 0u) {
        kept_in_all = 0u;
        device_count = count_on_device ? count_in[first[1]] : 0u;
    }
}
