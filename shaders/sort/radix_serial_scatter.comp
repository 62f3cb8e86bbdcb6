#version 430 core
// For software drivers: an invocation sends the keys of a whole chunk to their places, in order.
// It needs no barrier and no ranking, and a CPU's caches absorb the scattered writes.

#include "radix_walk.glsl"

uint next_output[DIGITS];

void visit(Key key, uint position) {
    uint label = load_label(position);
    uint destination = next_output[digit_of(key, label)]++;
    move(key, position, destination);
    store_label(destination, label);
}

void main() {
    uint chunk = invocation_index();
    if (chunk >= live_chunks())
        return;
    uint smaller = 0u;
    for (uint digit = 0u; digit < DIGITS; digit++) {
        next_output[digit] = smaller + work[table_index(digit, chunk)];
        smaller += work[digit];
    }
    walk(chunk_range(chunk));
}
