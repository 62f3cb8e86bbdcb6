#version 430 core
// An invocation places one particle of a turning spiral, and notes its depth and its index.

layout(local_size_x = 256) in;

layout(std430, binding = 0) writeonly buffer Positions { vec4 positions[]; };
layout(std430, binding = 1) writeonly buffer Depths { float depths[]; };
layout(std430, binding = 2) writeonly buffer Indices { uint indices[]; };

layout(location = 0) uniform float time;

void main() {
    uint i = gl_GlobalInvocationID.x;
    vec3 noise = vec3(i * uvec3(3518319155u, 2882110345u, 2360945575u)) / 4294967296.0;
    float radius = sqrt(noise.x), angle = 6.0 * radius + 3.14159 * float(i % 2u) + noise.y + time;
    vec3 flat_position = vec3(radius * cos(angle), 0.3 * noise.z - 0.15, radius * sin(angle));
    vec3 tilted = mat3(1.0, 0.0, 0.0, 0.0, 0.8, -0.6, 0.0, 0.6, 0.8) * flat_position;
    positions[i] = vec4(0.9 * tilted, noise.z);
    depths[i] = tilted.z;
    indices[i] = i;
}
