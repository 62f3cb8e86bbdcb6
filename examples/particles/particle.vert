#version 430 core
// Places one particle.

layout(location = 0) in vec2 place;
layout(location = 1) in vec4 own_colour;

out gl_PerVertex { vec4 gl_Position; };
layout(location = 0) out vec4 colour;

void main() {
    gl_Position = vec4(place, 0.0, 1.0);
    colour = own_colour;
}
