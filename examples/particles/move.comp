#version 430 core
// An invocation places one particle of a turning spiral, and says whether the camera sees it.

layout(local_size_x = 256) in;

struct Particle {
    vec2 place;  // on the screen
    float depth; // the distance from the camera
    uint colour; // 0 if it cannot be seen
};

layout(std430, binding = 0) writeonly buffer Particles { Particle particles[]; };

layout(location = 0) uniform float time;

vec4 noise_for(uint index) {
    uvec4 bits = index * uvec4(3518319155u, 2882110345u, 2360945575u, 1779033703u);
    bits = (bits ^ bits >> 15) * 2246822519u;
    return (vec4((bits ^ bits >> 13) >> 9) + 0.5) / 8388608.0; // never quite 0 or 1
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    vec4 noise = noise_for(index);
    vec3 bell = log(noise.yzw / (1.0 - noise.yzw)) / 1.7; // close to a normal distribution
    float radius = 0.06 - 0.3 * log((1.0 - noise.x) * (1.0 - fract(1000.0 * noise.x)));
    float stray = 0.42 * bell.x, angle = 3.4 * log(radius + 0.15) + 3.14159 * float(index % 2u) + stray + time;
    vec3 in_disc = vec3(radius * cos(angle), 0.012 * bell.y, radius * sin(angle));
    bool is_in_core = index % 11u == 0u;
    if (is_in_core)
        in_disc = bell * vec3(0.09, 0.055, 0.09);
    vec3 seen = mat3(1.0, 0.0, 0.0, 0.0, 0.87, -0.5, 0.0, 0.5, 0.87) * in_disc + vec3(0.0, 0.0, 1.7);
    vec2 place = vec2(1.7, 2.72) * seen.xy / seen.z + vec2(0.0, 0.15);

    // Dust lies along the inner edge of each arm, and hides what is behind it.
    bool is_dust = !is_in_core && abs(stray - 0.2 + 0.1 * bell.z) < 0.09;
    vec3 light = mix(vec3(1.0, 0.85, 0.62), vec3(0.4, 0.55, 1.0), smoothstep(0.1, 0.8, length(in_disc)));
    vec4 colour = is_dust ? vec4(0.22, 0.08, 0.12, 0.12) : vec4(light, is_in_core ? 0.05 : 0.09);
    bool is_seen = seen.z > 0.1 && all(lessThan(abs(place), vec2(1.0)));
    particles[index] = Particle(place, seen.z, is_seen ? packUnorm4x8(colour) : 0u);
}
