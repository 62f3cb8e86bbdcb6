#version 430 core
// A work group counts the digits of one chunk, tile by tile. An invocation loads ITEMS keys at a
// time, so that enough reads are in flight to keep memory busy, and adds them to counters in
// shared memory.

#include "radix.glsl"

// Neighbouring invocations use different copies of a counter, so equal keys queue up less.
const uint COPIES = 4u;
const uint TILE = GROUP_SIZE * ITEMS;

shared uint counters[DIGITS * COPIES];

void add(uint digit) {
    atomicAdd(counters[digit * COPIES + gl_LocalInvocationID.x % COPIES], 1u);
}

uint count_of(uint digit) {
    uint sum = 0u;
    for (uint copy = 0u; copy < COPIES; copy++)
        sum += counters[digit * COPIES + (copy + digit / 8u) % COPIES]; // skewed across the banks
    return sum;
}

// The tile's keys are on their way while the counts so far are being noted down.
void count_tile(uint begin, uint end) {
    uint position = begin + gl_LocalInvocationID.x;
    Key keys[ITEMS];
    uint labels[ITEMS];
    for (uint i = 0u; i < ITEMS; i++) {
        keys[i] = load_key(min(position + i * GROUP_SIZE, end - 1u));
        labels[i] = load_label(min(position + i * GROUP_SIZE, end - 1u));
    }
    barrier();
    for (uint digit = gl_LocalInvocationID.x; digit < DIGITS; digit += GROUP_SIZE)
        work[tile_table_index(digit, begin / TILE)] = count_of(digit);
    barrier();
    for (uint i = 0u; i < ITEMS; i++)
        if (position + i * GROUP_SIZE < end)
            add(digit_of(keys[i], labels[i]));
}

void main() {
    uint chunks = live_chunks();
    if (group_index() >= chunks) // the same for the whole group, as its barriers require
        return;
    // Backwards, so that the scatter finds the first keys still in the cache.
    uint thread = gl_LocalInvocationID.x, chunk = chunks - 1u - group_index();
    for (uint i = 0u; i < DIGITS * COPIES / GROUP_SIZE; i++)
        counters[i * GROUP_SIZE + thread] = 0u;

    Range range = chunk_range(chunk);
    for (uint begin = range.begin; begin < range.end; begin += TILE)
        count_tile(begin, range.end);
    barrier();
    for (uint digit = thread; digit < DIGITS; digit += GROUP_SIZE)
        work[table_index(digit, chunk)] = count_of(digit);
}
