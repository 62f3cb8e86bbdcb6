#version 430 core
// Turns each group's numbers round, but forgets to wait between writing and reading.

//! grid 256
//! numbers = uint[256] ramp
//! turned = uint[256] out

layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Numbers { uint numbers[]; };
layout(std430, binding = 1) writeonly buffer Turned { uint turned[]; };
shared uint tile[64];

void main() {
    uint lane = gl_LocalInvocationID.x;
    tile[lane] = numbers[gl_GlobalInvocationID.x];
    // A barrier() belongs here.
    turned[gl_GlobalInvocationID.x] = tile[63u - lane];
}
