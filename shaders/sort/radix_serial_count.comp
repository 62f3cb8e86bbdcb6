#version 430 core
// For software drivers: an invocation counts the digits of a whole chunk by itself.
//
// On a CPU a barrier means switching between coroutines, so invocations that never meet are
// many times faster than cooperating ones. On a GPU this would leave most of the chip idle.

#include "radix_walk.glsl"

uint counts[DIGITS];

void visit(Key key, uint position) {
    counts[digit_of(key, load_label(position))]++;
}

void main() {
    uint chunk = invocation_index();
    if (chunk >= live_chunks())
        return;
    for (uint digit = 0u; digit < DIGITS; digit++)
        counts[digit] = 0u;
    walk(chunk_range(chunk));
    for (uint digit = 0u; digit < DIGITS; digit++)
        work[table_index(digit, chunk)] = counts[digit];
}
