#version 430 core
// An invocation resets one word of the sweeps' tables: a bin's size to 0, or a tile's entry to
// the parity that the first sweep takes for stale.

#include "radix.glsl"

uniform uint word_count;

void main() {
    uint index = invocation_index();
    if (index < word_count)
        work[index] = index < status_index(0u, 0u) ? 0u : 0xffffffffu;
}
