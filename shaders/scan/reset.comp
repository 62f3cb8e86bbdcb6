#version 430 core
// Clears the entries through which look_back.comp's tiles tell each other their sums. An
// invocation clears two words.

layout(local_size_x = 128) in;

layout(std430, binding = 0) writeonly buffer Entries { uvec2 entries[]; };

uniform uint count;
uniform uint first_group; // a long pass is split into several dispatches

void main() {
    uint index = first_group * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    if (index < count)
        entries[index] = uvec2(0u);
}
