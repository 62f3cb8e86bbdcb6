// The input of the tuned reduction and scan, read four numbers at a time.
//
// Defined by the host: Number, Number4, combine(a, b), NEUTRAL and GROUP_SIZE.

layout(local_size_x = GROUP_SIZE) in;

// One buffer under two names, since its length need not be a multiple of four.
layout(std430, binding = 0) readonly buffer Input { Number values[]; };
layout(std430, binding = 0) readonly buffer InputQuads { Number4 quads[]; };

uniform uint count;
uniform uint first_group; // a long pass is split into several dispatches

uint group_index() {
    return first_group + gl_WorkGroupID.x;
}

// What lies past the end reads as NEUTRAL.
Number4 load_quad(uint index) {
    if (index < count / 4u)
        return quads[index];
    uint rest = index == count / 4u ? count % 4u : 0u;
    return Number4(rest > 0u ? values[4u * index] : NEUTRAL, rest > 1u ? values[4u * index + 1u] : NEUTRAL,
                   rest > 2u ? values[4u * index + 2u] : NEUTRAL, NEUTRAL);
}

Number fold(Number4 quad) {
    return combine(combine(quad.x, quad.y), combine(quad.z, quad.w));
}
