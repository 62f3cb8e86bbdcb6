// What every sorting shader shares: its buffers, the number of keys, and segments.
//
// Defined by the host: GROUP_SIZE, ITEMS, PAIRS, SEGMENTED. Where they apply, also FEW_BLOCKS and
// TEXTURED, and for the start of an argsort FROM_SOURCE and STRIDED.

#include "keys.glsl"

layout(local_size_x = GROUP_SIZE) in;

// A pass reads one side and writes the other. One that works in place says so, because compilers
// move a read past a write to what they take for another buffer.
#ifdef FROM_SOURCE
#undef IN_PLACE
#endif
#ifndef OUT_QUALIFIERS // for a shader that reads what it has written
#define OUT_QUALIFIERS
#endif
layout(std430, binding = 1) OUT_QUALIFIERS buffer KeysOut { Key keys_out[]; };
#ifdef IN_PLACE
#define keys_in keys_out
#else
layout(std430, binding = 0) readonly buffer KeysIn { Key keys_in[]; };
#endif

#ifndef WORK_QUALIFIERS
#define WORK_QUALIFIERS
#endif

#ifndef FEW_BLOCKS
layout(std430, binding = 3) OUT_QUALIFIERS buffer ValuesOut { uint values_out[]; };
#ifdef IN_PLACE
#define values_in values_out
#else
layout(std430, binding = 2) readonly buffer ValuesIn { uint values_in[]; };
#endif
layout(std430, binding = 4) readonly buffer SegmentsIn { uint segments_in[]; };
layout(std430, binding = 5) writeonly buffer SegmentsOut { uint segments_out[]; };
layout(std430, binding = 6) WORK_QUALIFIERS buffer Work { uint work[]; };
layout(std430, binding = 7) readonly buffer Count { uint count_in[]; };
#else
// OpenGL ES promises only four blocks, so five arrays share one. `first` still has all eight starts.
layout(std430, binding = 2) WORK_QUALIFIERS buffer Work { uint work[]; };
layout(std430, binding = 3) OUT_QUALIFIERS buffer Words { uint shared_words[]; };
#define values_in shared_words
#define values_out shared_words
#define segments_in shared_words
#define segments_out shared_words
#define count_in shared_words
#endif

#ifdef TEXTURED
// The input once more, as images of 32-bit words, which llvmpipe reads faster.
layout(binding = 0, r32ui) readonly uniform uimageBuffer key_words;
layout(binding = 2, r32ui) readonly uniform uimageBuffer value_words;
#endif

// A binding must start on a boundary of up to 256 bytes, so the data starts `first` elements in.
uniform uint first[8];
uniform uint max_count;
uniform bool count_on_device;
uniform uint segment_count;
uniform uint first_group; // a long pass is split into several dispatches

uint key_count() {
    return count_on_device ? min(count_in[first[7]], max_count) : max_count;
}

// An axis holds only 65,535 work groups, so long dispatches are folded into rows.
uint group_index() {
    return first_group + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint invocation_index() {
    return group_index() * GROUP_SIZE + gl_LocalInvocationID.x;
}

#ifdef STRIDED
uniform uint key_stride;
#endif

Key load_key(uint position) {
#ifdef STRIDED
    position *= key_stride;
#endif
#ifndef TEXTURED
    return keys_in[first[0] + position];
#elif KEY_BITS == 64
    int word = 2 * int(first[0] + position);
    return Key(imageLoad(key_words, word).x, imageLoad(key_words, word + 1).x);
#else
    return imageLoad(key_words, int(first[0] + position)).x;
#endif
}

void store_key(uint position, Key key) {
    keys_out[first[1] + position] = key;
}

uint load_value(uint position) {
#ifdef FROM_SOURCE
    return position;
#elif PAIRS && defined(TEXTURED)
    return imageLoad(value_words, int(first[2] + position)).x;
#elif PAIRS
    return values_in[first[2] + position];
#else
    return 0u;
#endif
}

void store_value(uint position, uint value) {
#if PAIRS
    values_out[first[3] + position] = value;
#endif
}

// Writes `key`, which was read at `from`, to `to`, and takes its value along.
void move(Key key, uint from, uint to) {
    store_key(to, key);
    store_value(to, load_value(from));
}

struct Range {
    uint begin, end;
};

uint segment_offset(uint index) {
    return segments_in[first[4] + index];
}

// The number of the segment that holds `position`: 0 before the first, 1 inside it, ...,
// segment_count + 1 after the last. `alike` gets all the positions that have the same number.
//
// Those are the positions that would take the same turns in this search. Taking them from the
// turns, and not from two neighbouring offsets, matters when the offsets do not ascend: ranges
// still never overlap, so no two invocations disagree about where a key may go and lose it.
uint find_segment(uint position, out Range alike) {
    alike = Range(0u, 0xffffffffu);
    uint low = 0u, high = segment_count + 1u;
    while (low < high) {
        uint middle = (low + high) / 2u, offset = segment_offset(middle);
        if (offset <= position) {
            low = middle + 1u;
            alike.begin = max(alike.begin, offset);
        } else {
            high = middle;
            alike.end = min(alike.end, offset);
        }
    }
    return low;
}

uint segment_number(uint position) {
    Range alike;
    return find_segment(position, alike);
}

bool is_segment(uint number) {
    return number >= 1u && number <= segment_count;
}

// The positions that the key at `position` may move to. Outside every segment it stays put.
Range segment_around(uint position, uint count) {
#if SEGMENTED
    Range alike;
    uint number = find_segment(position, alike);
    if (position >= count || !is_segment(number))
        return Range(position, position + 1u);
    return Range(alike.begin, min(alike.end, count));
#else
    return Range(0u, count);
#endif
}
