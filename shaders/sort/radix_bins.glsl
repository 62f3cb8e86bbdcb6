// Counts every digit of every key, so that the sweeps, which only reorder the keys, know the size
// of each bin. An invocation loads ITEMS keys at a time.

#include "radix.glsl"

const uint KEY_DIGITS = uint(KEY_BITS) / 8u;

shared uint counters[KEY_DIGITS * DIGITS];

#ifdef HAS_RECORDS
uint least = 0xffffffffu, greatest = 0u; // of the ordinals that this invocation has seen
#endif

// Digits are numbered from the first that is sorted by. Those past the last are never read.
void add(Key key) {
    for (uint sweep = 0u; sweep < KEY_DIGITS; sweep++) {
        uint at = BIT_RANGE == 1 ? (shift + 8u * sweep) % uint(KEY_BITS) : USED_BITS * sweep;
        atomicAdd(counters[sweep * DIGITS + digit_at(key, at)], 1u);
    }
#ifdef HAS_RECORDS
    least = min(least, ordinal(key));
    greatest = max(greatest, ordinal(key));
#endif
}

// Adds to the sizes of the bins, which start at `bins` in the work buffer.
void count_all_digits(Range range, uint bins) {
    uint thread = gl_LocalInvocationID.x;
    for (uint i = thread; i < KEY_DIGITS * DIGITS; i += GROUP_SIZE)
        counters[i] = 0u;
    barrier();

    uint position = range.begin + thread;
    for (; position + (ITEMS - 1u) * GROUP_SIZE < range.end; position += ITEMS * GROUP_SIZE) {
        Key keys[ITEMS];
        for (uint i = 0u; i < ITEMS; i++)
            keys[i] = load_key(position + i * GROUP_SIZE);
        for (uint i = 0u; i < ITEMS; i++)
            add(keys[i]);
    }
    for (; position < range.end; position += GROUP_SIZE)
        add(load_key(position));
    barrier();

    for (uint i = thread; i < KEY_DIGITS * DIGITS; i += GROUP_SIZE)
        atomicAdd(work[bins + i], counters[i]);
}
