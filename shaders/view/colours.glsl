// The theme's two colour maps.

const int SEQUENTIAL = 0, DIVERGING = 1;

layout(binding = 1) uniform sampler2D colour_maps;

vec3 mapped(int map, float level) {
    return texelFetch(colour_maps, ivec2(clamp(level, 0.0, 1.0) * 255.0 + 0.5, map), 0).rgb;
}
