#version 430 core
// Clears the entries through which look_back.comp's tiles tell each other their sums.

layout(local_size_x = 128) in;

layout(std430, binding = 0) writeonly buffer Entries { uvec2 entries[]; };

uniform uint count;
uniform uint first_group; // a long pass is split into several dispatches

void main() {
    uint tile = first_group * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (tile < count)
        entries[tile] = uvec2(0u);
}
