#version 430 core
// One corner of a rectangle that a fragment shader fills from a buffer.

uniform vec2 screen;
uniform vec4 area; // left, top, width and height, in pixels

out vec2 place; // 0 to 1 from the top left

void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 position = (area.xy + place * area.zw) / screen;
    gl_Position = vec4((position * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
