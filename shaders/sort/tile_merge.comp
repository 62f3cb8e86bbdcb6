#version 430 core
// A work group produces one tile of a merge. It copies the two pieces that partition.comp marked
// out into shared memory, where each invocation searches for its start and merges ITEMS keys.
//
// This is batched.comp with its flaw removed: device memory sees only neighbouring accesses.

#include "tile.glsl"

uniform uint run_length;

void main() {
    uint tile = group_index(), count = key_count();
    uint begin = tile * TILE, end = min(begin + TILE, count);
    Range left = Range(0u, 0u), right = left, joint = left;
    if (begin < count) {
        Runs runs = runs_around(begin, run_length, count);
        left.begin = runs.begin + work[tile];
        left.end = end == runs.end ? runs.middle : runs.begin + work[tile + 1u];
        right = Range(runs.middle + begin - left.begin, runs.middle + end - left.end);
        joint = runs.joint;
    }
    load_tile(left, right);

    // The padding joins the right run, so the tile is always full.
    uint middle = left.end - left.begin;
    joint = Range(index_in(left, joint.begin), middle + index_in(right, joint.end));
    merge_in_tile(Runs(0u, middle, TILE, joint));
    store_tile(begin, count);
}
