#version 430 core
// Places one particle, and colours it by its height in the disc.

layout(location = 0) in vec4 particle;

out gl_PerVertex { vec4 gl_Position; };
layout(location = 0) out vec4 colour;

void main() {
    gl_Position = vec4(particle.xyz, 1.0);
    colour = vec4(mix(vec3(0.3, 0.2, 0.8), vec3(1.0, 0.7, 0.3), particle.w), 0.3);
}
