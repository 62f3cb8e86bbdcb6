#version 430 core
// Four large-stride steps of the bitonic network at once. An invocation loads sixteen keys,
// orders them in registers and stores them: one trip through device memory instead of four.

#include "bitonic_fused.glsl"

void main() {
    uint count = key_count();
    choose_positions(0u, invocation_index(), stride, mirrored);
    if (positions[0] >= count)
        return;
    for (uint i = 0u; i < ITEMS; i++)
        load_padded(i, positions[i], count, positions[0]);
    run_steps(ITEMS / 2u, mirrored, count);
    for (uint i = 0u; i < ITEMS; i++) {
        if (positions[i] < count) {
            store_key(positions[i], keys[i]);
            store_value(positions[i], values[i]);
        }
    }
}
