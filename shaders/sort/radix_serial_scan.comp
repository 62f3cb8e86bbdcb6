#version 430 core
// For software drivers: an invocation replaces one digit's counts by running sums, chunk by chunk.

#include "radix.glsl"

void main() {
    uint digit = invocation_index(), sum = 0u, chunks = live_chunks();
    for (uint chunk = 0u; chunk < chunks; chunk++) {
        uint count = work[table_index(digit, chunk)];
        work[table_index(digit, chunk)] = sum;
        sum += count;
    }
    work[digit] = sum;
}
