// What the radix shaders share: digits, and the table of counts.
//
// The keys are cut into chunks, and on a GPU those into tiles. For each digit of the keys, from
// the lowest up, three passes count every chunk's digits, turn the counts into offsets, and
// scatter the keys. With subgroups, radix_sweep.comp does all three in one.
//
// With segments, each key carries its segment's number as a label. Sorting by the label last
// gathers each segment again, now in order.
//
// For the three passes, see N. Satish, M. Harris and M. Garland, "Designing efficient sorting
// algorithms for manycore GPUs", 2009.

#include "common.glsl"

const uint DIGITS = 256u;
const uint PADDING_LABEL = 0xffffffffu;

uniform uint shift;    // where the digit starts
uniform bool by_label; // the digit is the label's, not the key's
uniform uint chunk_keys;
uniform uint chunk_count;

uint load_label(uint position) {
#if SEGMENTED
    return segments_in[first[4] + position];
#else
    return 0u;
#endif
}

void store_label(uint position, uint label) {
#if SEGMENTED
    segments_out[first[5] + position] = label;
#endif
}

#ifndef SHIFT
#define SHIFT shift
#endif

uint digit_at(Key key, uint bit) {
#if KEY_BITS == 64
    uvec2 words = ordinal(key);
    return (pick(bit < 32u, words.x, words.y) >> (bit % 32u)) % DIGITS;
#else
    return (ordinal(key) >> bit) % DIGITS;
#endif
}

uint digit_of(Key key, uint label) {
#if SEGMENTED
    if (by_label || label == PADDING_LABEL)
        return (label >> (SHIFT % 32u)) % DIGITS;
    if (!is_segment(label))
        return 0u; // all alike, so they keep their order
#endif
    return digit_at(key, SHIFT);
}

// The work buffer holds each digit's total, then a row of one count per chunk for each digit.
uint table_index(uint digit, uint chunk) {
    return DIGITS + digit * chunk_count + chunk;
}

// After those, for each tile: how many of each digit come before it in its chunk.
uint tile_table_index(uint digit, uint tile) {
    return DIGITS * (1u + chunk_count + tile) + digit;
}

// The sweeps use the work buffer otherwise: eight rows of bin sizes, then a row for each tile.
uint status_index(uint digit, uint tile) {
    return DIGITS * (8u + tile) + digit;
}

// The chunks that hold keys. The table's entries for the others are neither written nor read.
uint live_chunks() {
    return count_on_device ? (key_count() + chunk_keys - 1u) / chunk_keys : chunk_count;
}

Range chunk_range(uint chunk) {
    uint count = key_count();
    uint begin = min(chunk * chunk_keys, count);
    return Range(begin, min(begin + chunk_keys, count));
}
