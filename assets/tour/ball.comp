#version 430 core
// A film of a bouncing ball. Each invocation traces the ray of one pixel, and none needs another.

//! let width = 80
//! let height = 56
//! grid width, height
//! frame = rgba8[height][width] out
//! time = step / 32.0
//! repeat 320

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform image2D frame;
uniform float time;

const vec3 EYE = vec3(0.0, 1.5, -4.6), LIGHT = vec3(-0.48, 0.8, -0.36);

// How far along the ray the ball is, or -1 if the ray misses it.
float hit(vec3 from, vec3 ray, vec3 ball) {
    float along = dot(ball - from, ray);
    float inside = 1.0 - dot(ball - from, ball - from) + along * along;
    return inside > 0.0 ? along - sqrt(inside) : -1.0;
}

vec3 background(vec3 from, vec3 ray, vec3 ball) {
    vec3 sky = mix(vec3(1.0, 0.55, 0.35), vec3(0.42, 0.2, 0.75), smoothstep(-0.05, 0.45, ray.y));
    if (ray.y >= 0.0)
        return sky;
    vec3 spot = from - ray * from.y / ray.y;
    float square = mod(floor(spot.x * 0.7) + floor(spot.z * 0.7 + time), 2.0);
    vec3 floor_colour = mix(vec3(0.13, 0.12, 0.36), vec3(0.2, 0.8, 0.72), square);
    float shade = hit(spot, LIGHT, ball) > 0.0 ? 0.4 : 1.0;
    return mix(sky, floor_colour * shade, smoothstep(0.02, 0.25, -ray.y));
}

void main() {
    vec2 size = vec2(imageSize(frame));
    vec2 place = (vec2(gl_GlobalInvocationID.xy) + 0.5 - size / 2.0) / size.y;
    vec3 ray = normalize(vec3(place.x, 0.04 - place.y, 1.0));
    vec3 ball = vec3(1.7 * sin(time), 1.0 + 1.5 * abs(sin(2.6 * time)), 0.0);
    vec3 colour = background(EYE, ray, ball);
    float distance = hit(EYE, ray, ball);
    if (distance > 0.0) {
        vec3 normal = EYE + distance * ray - ball, mirrored = reflect(ray, normal);
        colour = vec3(1.0, 0.72, 0.2) * (0.25 + 0.6 * max(dot(normal, LIGHT), 0.0)) +
                 0.35 * background(ball + normal, mirrored, vec3(99.0)) +
                 pow(max(dot(mirrored, LIGHT), 0.0), 24.0);
    }
    imageStore(frame, ivec2(gl_GlobalInvocationID.xy), vec4(colour, 1.0));
}
