// What the radix shaders share: digits, and the table of counts.
//
// The keys are cut into chunks. For each digit of the keys, from the lowest up, three passes
// count every chunk's digits, turn the counts into offsets, and scatter the keys. A pass never
// waits for another work group, so no scheduler can make it hang.
//
// With segments, each key carries its segment's number as a label. Sorting by the label last
// gathers each segment again, now in order.

#include "common.glsl"

const uint DIGITS = 256u;

uniform uint shift;    // where the digit starts
uniform bool by_label; // the digit is the label's, not the key's
uniform uint chunk_keys;
uniform uint chunk_count;

uint load_label(uint position) {
#if SEGMENTED
    return segments_in[position];
#else
    return 0u;
#endif
}

void store_label(uint position, uint label) {
#if SEGMENTED
    segments_out[position] = label;
#endif
}

uint digit_of(Key key, uint label) {
#if SEGMENTED
    if (by_label)
        return (label >> shift) % DIGITS;
    if (!is_segment(label))
        return 0u; // all alike, so they keep their order
#endif
#if KEY_BITS == 64
    uvec2 words = ordinal(key);
    return ((shift < 32u ? words.x : words.y) >> (shift % 32u)) % DIGITS;
#else
    return (ordinal(key) >> shift) % DIGITS;
#endif
}

// The work buffer holds each digit's total, then a row of one count per chunk for each digit.
uint table_index(uint digit, uint chunk) {
    return DIGITS + digit * chunk_count + chunk;
}

Range chunk_range(uint chunk) {
    uint count = key_count();
    uint begin = min(chunk * chunk_keys, count);
    return Range(begin, min(begin + chunk_keys, count));
}
