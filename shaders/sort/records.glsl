// The radix sort of records, for millions of 32-bit keys with values. It differs from the plain
// sweeps in three ways, which each spare memory some work.
//
// Between the first sweep and the last, a key and its value lie side by side as one *record*. That
// doubles the length of each scattered write.
//
// Keys often lie close together: depths from 0.02 to 1,000 differ in only 27 bits of their
// ordinals. Three digits of 9 bits then do the work of four of 8. The histogram finds the keys'
// range, so the choice is made on the GPU, and it is exact. One of the four dispatches then returns
// at once. The scratch buffer has two *sides*, so that three sweeps end where four would.
//
// An argsort needs no keys in the end. So its last sweep but one *packs* each record into one word:
// the last digit, and below that the key's position.

#include "extensions.glsl"

#define HAS_RECORDS
#define USED_BITS used_bits
uint used_bits = DIGIT_BITS;

#include "radix.glsl"

// After four rows of bins, the histogram leaves three words. The least ordinal is complemented, so
// that all three can start at 0.
const uint NOT_LEAST = 4u * DIGITS, GREATEST = NOT_LEAST + 1u, USES_BYTES = NOT_LEAST + 2u;
