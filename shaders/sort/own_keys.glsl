// Sorting the keys that an invocation holds in registers.

#include "tile.glsl"

bool joined[ITEMS]; // whether key i and the next are in one segment

void order_neighbours(uint i) {
    bool swap = precedes(keys[i + 1u], keys[i]) && joined[i];
    Key key = keys[i];
    keys[i] = pick(swap, keys[i + 1u], key);
    keys[i + 1u] = pick(swap, key, keys[i + 1u]);
    uint value = values[i];
    values[i] = pick(swap, values[i + 1u], value);
    values[i + 1u] = pick(swap, value, values[i + 1u]);
}

// Odd-even transposition: it only swaps neighbours, so it is stable.
void sort_own_keys() {
    for (uint sweep = 0u; sweep < (ITEMS + 1u) / 2u; sweep++) {
        for (uint pair = 0u; pair < ITEMS / 2u; pair++)
            order_neighbours(2u * pair);
        for (uint pair = 0u; pair < (ITEMS - 1u) / 2u; pair++)
            order_neighbours(2u * pair + 1u);
    }
}
