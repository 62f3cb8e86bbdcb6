#version 430 core
// Rounds a dart's square point off to a smooth disc.

flat in vec4 ink;
flat in float size;

out vec4 pixel;

void main() {
    float inside = (0.5 - length(gl_PointCoord - 0.5)) * size;
    pixel = vec4(ink.rgb, ink.a * clamp(inside, 0.0, 1.0));
}
