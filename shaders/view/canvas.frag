#version 430 core
// Shades one pixel of a rounded box, which also serves as a line, a disc, an outline and a glyph.
// The distance to the edge gives the coverage, so edges are smooth without multisampling.

in vec2 local_position;
in vec2 atlas_position;
flat in vec4 shape;
flat in vec4 ink;

layout(binding = 0) uniform sampler2D atlas; // shapes read its first texel, which is white

out vec4 pixel;

void main() {
    vec2 beyond = abs(local_position) - shape.xy + shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float coverage = clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - shape.w, 0.0, 1.0);
    pixel = vec4(ink.rgb, ink.a * coverage * texelFetch(atlas, ivec2(atlas_position), 0).r);
}
