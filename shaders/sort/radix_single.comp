#version 430 core
// A whole radix sort by one work group, for as many keys as fit one tile. An invocation keeps
// ITEMS of them in registers, and after each digit swaps them with others through shared memory.
//
// It leaves all but one multiprocessor idle, yet wins, because a second dispatch would cost more
// than the sort.

#include "extensions.glsl"

#define IN_PLACE
#define SHIFT digit_shift
uint digit_shift = 0u;

#include "radix_tile.glsl"

uniform uint end_bit;

void sort_tile(uint count) {
    load_tile(0u, count);
    uint values[ITEMS];
    for (uint i = 0u; i < ITEMS; i++)
        values[i] = load_value(min(index_of_item(i), count - 1u));

    for (digit_shift = shift; digit_shift < end_bit; digit_shift += 8u) {
        uint starts[OWNED], unused_sum = 0u;
        count_digits();
        scan_counts(starts, unused_sum);
        take_places();
        barrier();
        for (uint i = 0u; i < ITEMS; i++)
            put_on_stage(places[i], keys[i], 0u);
        barrier();
        for (uint i = 0u; i < ITEMS; i++)
            keys[i] = key_on_stage(index_of_item(i));
        barrier();
#if PAIRS
        for (uint i = 0u; i < ITEMS; i++)
            pool[places[i]] = values[i];
        barrier();
        for (uint i = 0u; i < ITEMS; i++)
            values[i] = pool[index_of_item(i)];
        barrier();
#endif
    }

    for (uint i = 0u; i < ITEMS; i++) {
        if (index_of_item(i) < count) {
            store_key(index_of_item(i), keys[i]);
            store_value(index_of_item(i), values[i]);
        }
    }
}

void main() {
    uint count = key_count();
    if (count > 0u)
        sort_tile(count);
}
