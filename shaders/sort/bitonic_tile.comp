#version 430 core
// All the steps of the bitonic network that stay within one tile, done in shared memory. An
// invocation takes sixteen keys into registers for four steps, puts them back, and picks again.
//
// The first dispatch (the mirrored one) runs every stage up to the tile's size. Later ones
// finish a stage whose large strides bitonic_wide.comp has done.

#include "bitonic_fused.glsl"

const uint TILE = GROUP_SIZE * ITEMS;

shared Key tile_keys[TILE + GROUP_SIZE];
#if PAIRS
shared uint tile_values[TILE + GROUP_SIZE];
#endif

// A gap after every sixteen keys puts neighbouring invocations on different banks.
uint slot_of(uint position) {
    uint index = position % TILE;
    return index + index / ITEMS;
}

void put(uint position, Key key, uint value) {
    tile_keys[slot_of(position)] = key;
#if PAIRS
    tile_values[slot_of(position)] = value;
#endif
}

uint value_at(uint position) {
#if PAIRS
    return tile_values[slot_of(position)];
#else
    return 0u;
#endif
}

// Steps from stride `top` down to 1.
void finish_stage(uint begin, uint top, bool mirror, uint count) {
    for (; top > 0u; top /= ITEMS) {
        uint spacing = choose_positions(begin, gl_LocalInvocationID.x, top, mirror);
        for (uint i = 0u; i < ITEMS; i++) {
            keys[i] = tile_keys[slot_of(positions[i])];
            values[i] = value_at(positions[i]);
        }
        run_steps(top / spacing, mirror, count);
        for (uint i = 0u; i < ITEMS; i++)
            put(positions[i], keys[i], values[i]);
        barrier();
        mirror = false;
    }
}

void main() {
    uint begin = group_index() * TILE, count = key_count();
    for (uint i = 0u; i < ITEMS; i++)
        load_padded(i, begin + i * GROUP_SIZE + gl_LocalInvocationID.x, count, begin);
    for (uint i = 0u; i < ITEMS; i++)
        put(i * GROUP_SIZE + gl_LocalInvocationID.x, keys[i], values[i]);
    barrier();

    for (uint top = mirrored ? 1u : stride; top <= stride; top *= 2u)
        finish_stage(begin, top, mirrored, count);

    for (uint i = 0u; i < ITEMS; i++) {
        uint position = begin + i * GROUP_SIZE + gl_LocalInvocationID.x;
        if (position < count) {
            store_key(position, tile_keys[slot_of(position)]);
            store_value(position, value_at(position));
        }
    }
}
