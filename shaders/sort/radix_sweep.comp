#version 430 core
// A whole digit in one pass. A work group counts its tile's digits, learns from earlier groups
// how many they have, and sends the keys on. An invocation carries ITEMS keys and tends a digit.
//
// This saves reading the keys just to count them. Each tile publishes its own count at once, and
// the total through itself as soon as it knows it. A tile looks back over its predecessors,
// adding up counts, until it meets a total. No GPU promises that a predecessor is running, so a
// tile waits only briefly for one, and then counts that tile's keys itself.

#define WORK_QUALIFIERS coherent volatile
#include "radix_write.glsl"

const uint PATIENCE = 512u; // reads of an entry that is not there yet
const uint WINDOW = 4u;     // entries read at once

// Every entry ends a pass as a total. The next pass has the other parity, so none needs clearing.
const uint PARITY = 1u << 31, IS_TOTAL = 1u << 30, AMOUNT = IS_TOTAL - 1u;

uniform uint sweep; // which digit pass this is, from 0

uint fresh() {
    return sweep % 2u * PARITY;
}

uint count_myself(uint digit, uint tile) {
    uint count = 0u;
    for (uint position = tile * TILE; position < (tile + 1u) * TILE; position++)
        count += uint(digit_of(load_key(position), load_label(position)) == digit);
    return count;
}

// How many keys with this digit lie in the tiles before `tile`.
uint look_back(uint digit, uint tile) {
    uint sum = 0u, waited = 0u;
    while (tile > 0u) {
        uint entries[WINDOW];
        for (uint i = 0u; i < WINDOW; i++)
            entries[i] = work[status_index(digit, tile - min(i + 1u, tile))] ^ fresh();
        uint start = tile;
        for (uint i = 0u; i < WINDOW; i++) {
            bool usable = entries[i] < PARITY && tile > 0u && tile + i == start;
            sum += pick(usable, entries[i] & AMOUNT, 0u);
            tile = pick(usable, pick(entries[i] >= IS_TOTAL, 0u, tile - 1u), tile);
        }
        waited += uint(tile == start);
        if (tile == start && waited > PATIENCE)
            sum += count_myself(digit, --tile);
    }
    return sum;
}

// A short last tile counts its padding too, but no tile comes after it.
void find_places(uint tile) {
    uint in_all[OWNED], smaller = 0u;
    for (uint i = 0u; i < OWNED; i++) {
        in_all[i] = work[sweep * DIGITS + owned_digit(i) % DIGITS];
        smaller += in_all[i];
    }
    count_digits();
    uint own[OWNED], starts[OWNED];
    for (uint i = 0u; i < OWNED; i++) {
        own[i] = 0u;
        for (uint team = 0u; team < TEAMS; team++)
            own[i] += pool[team * DIGITS + owned_digit(i) % DIGITS];
        if (owns_digits())
            work[status_index(owned_digit(i), tile)] = fresh() | own[i];
    }
    scan_counts(starts, smaller);
    take_places(); // gives the predecessors time
    for (uint i = 0u; i < OWNED; i++) {
        if (owns_digits()) {
            uint earlier = look_back(owned_digit(i), tile);
            work[status_index(owned_digit(i), tile)] =
                fresh() | IS_TOTAL | ((earlier + own[i]) & AMOUNT);
            tile_to_output[owned_digit(i)] = smaller + earlier - starts[i];
        }
        smaller += in_all[i];
    }
}
