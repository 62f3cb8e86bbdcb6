#version 430 core
// A work group counts the digits of one chunk. An invocation loads ITEMS keys at a time, so that
// enough reads are in flight to keep memory busy, and adds them to counters in shared memory.

#include "radix.glsl"

// Neighbouring invocations use different copies of a counter, so equal keys do not queue up.
const uint COPIES = 8u;

shared uint counters[DIGITS * COPIES];

void add(uint digit) {
    atomicAdd(counters[digit * COPIES + gl_LocalInvocationID.x % COPIES], 1u);
}

void main() {
    uint thread = gl_LocalInvocationID.x, chunk = group_index();
    for (uint i = 0u; i < DIGITS * COPIES; i += GROUP_SIZE)
        counters[i + thread] = 0u;
    barrier();

    Range range = chunk_range(chunk);
    uint position = range.begin + thread;
    for (; position + (ITEMS - 1u) * GROUP_SIZE < range.end; position += ITEMS * GROUP_SIZE) {
        uint digits[ITEMS];
        for (uint i = 0u; i < ITEMS; i++) {
            uint source = position + i * GROUP_SIZE;
            digits[i] = digit_of(load_key(source), load_label(source));
        }
        for (uint i = 0u; i < ITEMS; i++)
            add(digits[i]);
    }
    for (; position < range.end; position += GROUP_SIZE)
        add(digit_of(load_key(position), load_label(position)));
    barrier();

    for (uint digit = thread; digit < DIGITS; digit += GROUP_SIZE) {
        uint sum = 0u;
        for (uint copy = 0u; copy < COPIES; copy++)
            sum += counters[digit * COPIES + (copy + thread / 4u) % COPIES];
        work[table_index(digit, chunk)] = sum;
    }
}
