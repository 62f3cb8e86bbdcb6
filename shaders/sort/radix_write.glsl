// A work group for each tile of the array, which radix_stage.glsl sends on.

#include "radix_stage.glsl"

void main() {
    uint tile = group_index(), count = key_count();
    if (tile * TILE < count) // the same for the whole group, as its barriers require
        scatter_keys(tile, tile * TILE, min(count - tile * TILE, TILE));
}
