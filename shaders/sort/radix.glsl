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

#ifndef DIGIT_BITS
#define DIGIT_BITS 8u
#endif

const uint DIGITS = 1u << DIGIT_BITS;

// A sort of records decides on the GPU whether to use all those bits.
#ifndef USED_BITS
#define USED_BITS DIGIT_BITS
#endif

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
    return (ordinal(key) >> bit) & ((1u << USED_BITS) - 1u);
#endif
}

// An item is what goes through a tile's stage at once: a key, and with segments its label.
// record_sweep.comp has its own items, and its own version of these.
#ifndef HAS_RECORDS
const uint LABEL_WORDS = uint(SEGMENTED);
#define PADDING_KEY LAST_KEY

void load_item(uint position, out Key key, out uint label) {
    key = load_key(position);
    label = load_label(position);
}

void store_item(uint position, Key key, uint label) {
    store_key(position, key);
    store_label(position, label);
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

// Where the histogram has counted a digit.
uint bin_of(uint digit) {
    return digit % DIGITS;
}
#endif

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

// For words of the work buffer that an earlier pass wrote. A sweep's own reads of that buffer are
// volatile, so they pass the cache, and all work groups would queue for these few words.
#if defined(STAGES_EARLY) && !SEGMENTED && !defined(FEW_BLOCKS)
layout(std430, binding = 6) readonly buffer Settled { uint settled[]; };
#else
#define settled work
#endif

// The chunks that hold keys. The table's entries for the others are neither written nor read.
uint live_chunks() {
    return count_on_device ? (key_count() + chunk_keys - 1u) / chunk_keys : chunk_count;
}

Range chunk_range(uint chunk) {
    uint count = key_count();
    uint begin = min(chunk * chunk_keys, count);
    return Range(begin, min(begin + chunk_keys, count));
}
