// For software drivers: an invocation walks through a whole chunk by itself, in order.
//
// Where the host defines TEXTURED, the input is bound as images too, which llvmpipe reads faster.

#include "radix.glsl"

#ifdef TEXTURED
layout(binding = 0, r32ui) readonly uniform uimageBuffer key_words;
layout(binding = 2, r32ui) readonly uniform uimageBuffer value_words;

Key fetch_key(uint position) {
#ifdef STRIDED
    position *= key_stride;
#endif
    int word = int(first[0] + position) * (KEY_BITS / 32);
#if KEY_BITS == 64
    return Key(imageLoad(key_words, word).x, imageLoad(key_words, word + 1).x);
#else
    return imageLoad(key_words, word).x;
#endif
}
#else
#define fetch_key load_key
#endif

uint fetch_value(uint position) {
#if defined(TEXTURED) && PAIRS && !defined(FROM_SOURCE)
    return imageLoad(value_words, int(first[2] + position)).x;
#else
    return load_value(position);
#endif
}

// The including shader's part.
void visit(Key key, uint position);

// On llvmpipe, fetching several keys before visiting any saves a fifth of the time.
const uint BATCH = 8u;

void walk(Range range) {
    uint position = range.begin;
    for (; position + BATCH <= range.end; position += BATCH) {
        Key keys[BATCH];
        for (uint i = 0u; i < BATCH; i++)
            keys[i] = fetch_key(position + i);
        for (uint i = 0u; i < BATCH; i++)
            visit(keys[i], position + i);
    }
    for (; position < range.end; position++)
        visit(fetch_key(position), position);
}
