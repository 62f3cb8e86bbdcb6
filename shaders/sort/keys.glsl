// The order of keys, for every type and both directions.
//
// ordinal() maps a key to an unsigned number that sorts the way the key should. Shaders compare
// ordinals but move the keys themselves, so every key keeps its bits.
//
// Defined by the host: KEY_BITS, KEY_SIGNED, KEY_FLOAT, DESCENDING, BIT_RANGE.

#include "extensions.glsl"

// c ? a : b without a branch. NVIDIA's compiler makes one of every ?:, and lanes then diverge.
#if defined(GL_EXT_shader_integer_mix) || defined(GL_ES)
uint pick(bool c, uint a, uint b) {
    return mix(b, a, c);
}
#else
uint pick(bool c, uint a, uint b) {
    return c ? a : b;
}
#endif

uvec2 pick(bool c, uvec2 a, uvec2 b) {
    return uvec2(pick(c, a.x, b.x), pick(c, a.y, b.y));
}

#if KEY_BITS == 64
#define Key uvec2 // low word first; core GLSL has no 64-bit integers
const Key SIGN_BIT = Key(0u, 0x80000000u);
const Key INFINITY = Key(0u, 0x7ff00000u);

bool below(Key a, Key b) {
    return pick(a.y == b.y, a.x, a.y) < pick(a.y == b.y, b.x, b.y);
}
#else
#define Key uint
const Key SIGN_BIT = 0x80000000u;
const Key INFINITY = 0x7f800000u;

bool below(Key a, Key b) {
    return a < b;
}
#endif

const Key ALL_BITS = Key(0xffffffffu);
const Key DIRECTION = DESCENDING == 1 ? ALL_BITS : Key(0u);

uniform uvec2 bit_mask;

#if KEY_FLOAT
const Key LAST_KEY = ALL_BITS; // a NaN

Key whole_ordinal(Key key) {
    Key magnitude = key & ~SIGN_BIT;
    bool negative = below(SIGN_BIT, key); // -0 is not, which makes it equal to +0
    Key ascending = pick(negative, ~key, key | SIGN_BIT);
    return pick(below(INFINITY, magnitude), ALL_BITS, ascending ^ DIRECTION);
}
#else
const Key FLIP = (KEY_SIGNED == 1 ? SIGN_BIT : Key(0u)) ^ DIRECTION;
const Key LAST_KEY = ~FLIP;

Key whole_ordinal(Key key) {
    return key ^ FLIP;
}
#endif

Key ordinal(Key key) {
    return BIT_RANGE == 1 ? whole_ordinal(key) & Key(bit_mask) : whole_ordinal(key);
}

// Whether a must come before b. Nothing comes after LAST_KEY, so it pads a part-filled tile.
bool precedes(Key a, Key b) {
    return below(ordinal(a), ordinal(b));
}
