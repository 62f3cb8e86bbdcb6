#version 430 core
// Goes from one texture to another.

in vec2 place;

layout(binding = 2) uniform sampler2D earlier;
layout(binding = 3) uniform sampler2D later;
uniform float share;
uniform float blinds; // how many stripes turn over side by side, or 0 to fade

out vec4 pixel;

void main() {
    float turned = step(fract(place.x * blinds), share * 1.001 - 0.0005);
    pixel = mix(texture(earlier, place), texture(later, place), blinds > 0.0 ? turned : share);
}
