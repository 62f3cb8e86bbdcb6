#version 430 core
// Places one dart, straight from the list that the OpenCL kernel wrote.

layout(location = 0) in uvec4 mark; // see plot.cl; z is 0 where there is none

uniform vec2 screen;
uniform vec4 area;
uniform uint hidden_bits; // dropping top bits magnifies
uniform bool companions;
uniform float radius, opacity;
uniform vec2 landing; // the darts from x to y are still in the air
uniform float fading; // the opacity that a landed dart loses for each one that lands after it
uniform vec4 glow;    // the colour that a dart lands in, and in alpha how much of it
uniform vec4 miss_colour, hit_colour;

flat out vec4 ink;
flat out float size;

void main() {
    uvec2 dart = companions ? uvec2(mark.w, mark.w >> 16) : mark.xy;
    vec2 place = vec2(dart << hidden_bits) / 4294967296.0;
    vec2 position = (area.xy + vec2(place.x, 1.0 - place.y) * area.zw) / screen;
    float height = clamp((float(gl_VertexID) - landing.x) / (landing.y - landing.x), 0.0, 1.0);
    ink = mark.z == 2u ? hit_colour : miss_colour;
    float freshness = clamp(1.0 - fading * (landing.x - float(gl_VertexID)), 0.0, 1.0);
    ink.rgb = mix(ink.rgb, glow.rgb, glow.a * pow(freshness, 6.0));
    ink.a = mark.z == 0u ? 0.0 : opacity * (1.0 - height) * freshness;
    size = radius * (1.0 + freshness + 4.0 * height) + 1.0;
    gl_PointSize = size;
    gl_Position = vec4((position * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
