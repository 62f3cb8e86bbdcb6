#version 430 core
// Shades one pixel of the dart board by how many darts landed in its cell.

in vec2 place;

layout(std430, binding = 0) readonly buffer Cells { uvec2 cells[]; }; // misses, hits

uniform float edge;     // cells along one side
uniform float expected; // darts per cell
uniform float opacity;
uniform vec4 miss_colour, hit_colour;

out vec4 pixel;

void main() {
    ivec2 cell = ivec2(min(vec2(place.x, 1.0 - place.y) * edge, edge - 1.0));
    vec2 darts = vec2(cells[cell.y * int(edge) + cell.x]);
    float total = darts.x + darts.y;
    vec3 colour = mix(miss_colour.rgb, hit_colour.rgb, darts.y / max(total, 1.0));
    pixel = vec4(colour, opacity * min(0.5 * total / expected, 1.0));
}
