#version 430 core
// Blending depends on the order of the particles, which is why they are sorted.

layout(location = 0) in vec4 colour;

out vec4 pixel;

void main() {
    pixel = colour;
}
