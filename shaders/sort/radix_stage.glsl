// Sends a tile's keys to their places in the output.
//
// Writing each key straight to its place would touch a different memory line per key. So the
// tile is first sorted by digit in shared memory; then neighbouring invocations write
// neighbouring addresses.

#include "radix_tile.glsl"

const uint PER_ROUND = ITEMS / ROUNDS;

shared uint tile_to_output[DIGITS]; // add this to a place in the sorted tile

uint outputs[PER_ROUND]; // where this invocation writes in the current round

// The including shader's part: it fills `places` and `tile_to_output`. One that has to wait for
// other groups in between defines STAGES_EARLY, and uses that time to call stage_keys(0u).
void find_places(uint tile);

void write_key(uint i, uint first_place) {
    uint slot = i * GROUP_SIZE + gl_LocalInvocationID.x;
    Key key = key_on_stage(slot);
    uint label = label_on_stage(slot);
    outputs[i] = tile_to_output[digit_of(key, label)] + first_place + slot;
    store_item(outputs[i], key, label);
}

void stage_keys(uint first_place) {
    barrier();
    for (uint i = 0u; i < ITEMS; i++)
        if (ROUNDS == 1u || places[i] - first_place < STAGE)
            put_on_stage(places[i] - first_place, keys[i], labels[i]);
}

// Writes the part of the sorted tile from `first_place` on. Values follow their keys.
void write_round(uint first_place, uint size, uint values[ITEMS]) {
    uint thread = gl_LocalInvocationID.x;
#ifdef STAGES_EARLY
    if (first_place > 0u)
#endif
        stage_keys(first_place);
    barrier();
    if (size == TILE) {
        for (uint i = 0u; i < PER_ROUND; i++)
            write_key(i, first_place);
    } else {
        for (uint i = 0u; i < PER_ROUND; i++)
            if (first_place + i * GROUP_SIZE + thread < size)
                write_key(i, first_place);
    }
#if PAIRS && !defined(HAS_RECORDS)
    barrier();
    for (uint i = 0u; i < ITEMS; i++)
        if (ROUNDS == 1u || places[i] - first_place < STAGE)
            pool[places[i] - first_place] = values[i];
    barrier();
    if (size == TILE) {
        for (uint i = 0u; i < PER_ROUND; i++)
            store_value(outputs[i], pool[i * GROUP_SIZE + thread]);
    } else {
        for (uint i = 0u; i < PER_ROUND; i++)
            if (first_place + i * GROUP_SIZE + thread < size)
                store_value(outputs[i], pool[i * GROUP_SIZE + thread]);
    }
#endif
}

void load_values(uint begin, uint size, out uint values[ITEMS]) {
    if (size == TILE) {
        for (uint i = 0u; i < ITEMS; i++)
            values[i] = load_value(begin + index_of_item(i));
    } else {
        for (uint i = 0u; i < ITEMS; i++)
            values[i] = load_value(begin + min(index_of_item(i), size - 1u));
    }
}

void scatter_keys(uint tile, uint begin, uint size) {
    load_tile(begin, size);
    find_places(tile);
    uint values[ITEMS];
    load_values(begin, size, values);
    for (uint round = 0u; round < ROUNDS; round++)
        write_round(round * STAGE, size, values);
}
