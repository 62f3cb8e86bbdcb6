// Filling the registers of bitonic_fused.glsl from device memory.

#include "bitonic_fused.glsl"

// Past the end it loads from `stand_in` instead, which spares a branch. Nobody else may be writing
// there.
void load_padded(uint i, uint position, uint count, uint stand_in) {
    uint source = pick(position < count, position, stand_in);
    keys[i] = pick(position < count, load_key(source), LAST_KEY);
    values[i] = load_value(source);
}
