#version 430 core
// Places one corner of a shape. Positions are in pixels from the top left.

layout(location = 0) in vec4 corner; // on the screen, and relative to the shape's centre and axes
layout(location = 1) in vec4 box;    // half width, half height, corner radius, stroke
layout(location = 2) in vec2 texel;
layout(location = 3) in vec4 colour;

uniform vec2 screen;

out vec2 local_position;
out vec2 atlas_position;
flat out vec4 shape;
flat out vec4 ink;

void main() {
    local_position = corner.zw;
    atlas_position = texel;
    shape = box;
    ink = colour;
    gl_Position = vec4((corner.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
