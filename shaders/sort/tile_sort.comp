#version 430 core
// A work group sorts one tile without touching device memory in between. An invocation first
// sorts ITEMS keys in registers; then runs are merged in shared memory until one is left.

#include "own_keys.glsl"

void sort_own(uint position, uint count) {
    for (uint i = 0u; i < ITEMS; i++)
        joined[i] = SEGMENTED == 0 || position + i + 1u < segment_around(position + i, count).end;
    sort_own_keys();
}

void main() {
    uint thread = gl_LocalInvocationID.x, count = key_count();
    Range tile = Range(group_index() * TILE, (group_index() + 1u) * TILE);
    load_tile(Range(min(tile.begin, count), min(tile.end, count)), Range(0u, 0u));

    for (uint i = 0u; i < ITEMS; i++) {
        keys[i] = tile_key(thread * ITEMS + i);
        values[i] = tile_value(thread * ITEMS + i);
    }
    sort_own(tile.begin + thread * ITEMS, count);
    put_own(thread * ITEMS, 1u);

    for (uint threads = 1u; threads < GROUP_SIZE; threads *= 2u) {
        uint begin = (thread & ~(2u * threads - 1u)) * ITEMS;
        uint middle = begin + threads * ITEMS;
        Range joint = segment_around(tile.begin + middle, count);
        joint = Range(index_in(tile, joint.begin), index_in(tile, joint.end));
        merge_in_tile(Runs(begin, middle, middle + threads * ITEMS, joint));
    }
    store_tile(tile.begin, count);
}
