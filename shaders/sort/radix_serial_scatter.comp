#version 430 core
// For software drivers: an invocation sends the keys of a whole chunk to their places, in order.
// It needs no barrier and no ranking, and a CPU's caches absorb the scattered writes.

#include "radix.glsl"

void main() {
    uint chunk = invocation_index();
    if (chunk >= chunk_count)
        return;
    uint next_output[DIGITS], smaller = 0u;
    for (uint digit = 0u; digit < DIGITS; digit++) {
        next_output[digit] = smaller + work[table_index(digit, chunk)];
        smaller += work[digit];
    }

    Range range = chunk_range(chunk);
    for (uint position = range.begin; position < range.end; position++) {
        Key key = load_key(position);
        uint label = load_label(position);
        uint destination = next_output[digit_of(key, label)]++;
        move(key, position, destination);
        store_label(destination, label);
    }
}
