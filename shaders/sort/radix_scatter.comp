#version 430 core
// A work group sends one tile's keys to their places, which the count and the scan have left in
// a table. An invocation carries ITEMS keys. No work group depends on another.

#include "radix_write.glsl"

// In the output a digit's keys go after all smaller digits, and after its own in earlier tiles.
void find_places(uint tile) {
    uint in_earlier_tiles[OWNED], in_all[OWNED], smaller = 0u;
    for (uint i = 0u; i < OWNED; i++) {
        uint digit = owned_digit(i) % DIGITS;
        in_earlier_tiles[i] = work[table_index(digit, tile * TILE / chunk_keys)] +
                              work[tile_table_index(digit, tile)];
        in_all[i] = work[digit];
        smaller += in_all[i];
    }
    uint starts[OWNED];
    count_digits();
    scan_counts(starts, smaller);
    for (uint i = 0u; i < OWNED; i++) {
        if (owns_digits())
            tile_to_output[owned_digit(i)] = smaller + in_earlier_tiles[i] - starts[i];
        smaller += in_all[i];
    }
    take_places();
}
