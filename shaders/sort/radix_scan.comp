#version 430 core
// A work group replaces one digit's counts by running sums: how many keys with this digit lie in
// earlier chunks. An invocation covers ITEMS chunks. The table is tiny, so this costs little
// more than its dispatch.

#include "radix.glsl"
#include "teams.glsl"

void main() {
    uint digit = group_index(), first_chunk = gl_LocalInvocationID.x * ITEMS;
    uint counts[ITEMS], own = 0u, chunks = live_chunks();
    for (uint i = 0u; i < ITEMS; i++) {
        counts[i] = first_chunk + i < chunks ? work[table_index(digit, first_chunk + i)] : 0u;
        own += counts[i];
    }
    uint sum = sum_before(uvec2(own)).x;
    for (uint i = 0u; i < ITEMS; i++) {
        if (first_chunk + i < chunks)
            work[table_index(digit, first_chunk + i)] = sum;
        sum += counts[i];
    }
    if (gl_LocalInvocationID.x == GROUP_SIZE - 1u)
        work[digit] = sum;
}
