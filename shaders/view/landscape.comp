#version 430 core
// Paints the picture that is sorted unless the user gives one: a sunset over mountains and a lake.
// Its large shapes and colours can still be told in a copy of a few pixels.

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform image2D picture;

const float ASPECT = 16.0 / 9.0, SHORE = 0.66, SUN_RADIUS = 0.17;
const vec2 SUN = vec2(0.62 * ASPECT, 0.37);

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b9u, 0x85ebca6bu);
    uint mixed = (bits.x ^ (bits.y >> 15) ^ bits.y) * 0xc2b2ae35u;
    return float((mixed ^ (mixed >> 16)) * 0x27d4eb2fu >> 8) / 16777216.0;
}

// Straight lines between random heights, which look like rock.
float noise(float x, float seed) {
    return mix(hash(vec2(floor(x), seed)), hash(vec2(floor(x) + 1.0, seed)), fract(x));
}

float ridge(float x, float seed) {
    return 0.62 * noise(x, seed) + 0.24 * noise(2.7 * x, seed + 9.0) +
           0.1 * noise(7.1 * x, seed + 18.0) + 0.04 * noise(19.0 * x, seed + 27.0);
}

// How much of the pixel lies past an edge.
float past(float distance) {
    return smoothstep(-0.0012, 0.0012, distance);
}

vec3 sky(vec2 at) {
    vec3 colour = mix(vec3(0.04, 0.06, 0.28), vec3(0.45, 0.14, 0.56), smoothstep(0.0, 0.24, at.y));
    colour = mix(colour, vec3(0.96, 0.3, 0.42), smoothstep(0.16, 0.42, at.y));
    colour = mix(colour, vec3(1.0, 0.68, 0.28), smoothstep(0.36, 0.58, at.y));
    vec2 cell = floor(at * 40.0);
    vec2 star = (cell + 0.2 + 0.6 * vec2(hash(cell + 100.0), hash(cell + 200.0))) / 40.0;
    colour += past(0.0022 * hash(cell + 300.0) - distance(at, star)) * step(hash(cell), 0.3) *
              (1.0 - smoothstep(0.05, 0.27, at.y));
    float away = distance(at, SUN) - SUN_RADIUS;
    colour += vec3(0.55, 0.26, 0.04) * exp(-9.0 * max(away, 0.0));
    vec3 sun = mix(vec3(1.0, 0.98, 0.8), vec3(1.0, 0.8, 0.3), smoothstep(0.2, 0.55, at.y));
    return mix(colour, sun, past(-away));
}

vec3 land(vec2 at) {
    const vec3 RANGES[3] = vec3[](vec3(0.62, 0.22, 0.5), vec3(0.3, 0.13, 0.46), vec3(0.1, 0.09, 0.3));
    vec3 colour = sky(at);
    float valley = smoothstep(0.0, 0.9, abs(at.x - SUN.x)); // so that the sun shows
    for (int i = 0; i < 3; i++) {
        float near = float(i);
        float top = 0.53 + 0.05 * near -
                    (0.1 + 0.26 * valley) * (1.0 - 0.24 * near) * ridge(at.x * (4.0 + near), near + 3.0);
        vec3 misty = mix(RANGES[i], vec3(0.95, 0.5, 0.5), (0.5 - 0.18 * near) * smoothstep(top, SHORE + 0.05, at.y));
        colour = mix(colour, misty, past(at.y - top));
    }
    return colour;
}

// The bank at the left, with its firs.
float bank(vec2 at) {
    float ground = 0.8 + 0.55 * at.x * at.x + 0.02 * ridge(6.0 * at.x, 1.0);
    float cover = past(at.y - ground);
    for (int i = 0; i < 5; i++) {
        float x = 0.05 + 0.105 * float(i), down = at.y - (0.3 + 0.075 * float(i) + 0.12 * float(i % 2));
        float reach = down * (0.1 + 0.085 * fract(down * 24.0));
        cover = max(cover, past(reach - abs(at.x - x)) * step(0.0, down) * step(at.y, ground + 0.02));
    }
    return cover;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 at = (vec2(pixel) + 0.5) / float(imageSize(picture).y);
    float depth = max(at.y - SHORE, 0.0);
    float ripple = (noise(9.0 / (depth + 0.06), 50.0) - 0.5) * 0.22 * depth;
    vec3 colour = land(vec2(at.x + ripple, at.y - 2.25 * depth));
    vec3 water = mix(0.92 * colour, vec3(0.0, 0.45, 0.68),
                     (0.14 + 1.7 * depth) * (1.0 - smoothstep(0.35, 0.8, colour.g)));
    colour = mix(colour, water, past(at.y - SHORE));
    imageStore(picture, pixel, vec4(mix(colour, vec3(0.01, 0.07, 0.1), bank(at)), 1.0));
}
