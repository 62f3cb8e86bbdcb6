#version 430 core
// radix_histogram.comp for records. It also chooses the width of the digits, and finds the range of
// the keys. records.glsl has the idea.

#include "records.glsl"

#include "radix_bins.glsl"

shared uint not_least, greatest_in_group;
shared bool uses_bytes;

// Four digits of 9 bits are slower than four bytes. So bytes are taken if a few keys, the same in
// every work group, already lie too far apart for three digits.
void choose_width() {
    uint count = key_count(), thread = gl_LocalInvocationID.x;
    if (thread == 0u) {
        not_least = greatest_in_group = 0u;
        uses_bytes = false;
    }
    barrier();
    if (thread < 16u) {
        uint own = ordinal(load_key(count / 16u * thread)), other = ordinal(load_key(count - 1u));
        if ((max(own, other) - min(own, other)) >> 3u * DIGIT_BITS != 0u)
            uses_bytes = true;
    }
    barrier();
}

void main() {
    Range chunk = chunk_range(group_index());
    if (chunk.begin == chunk.end) // the same for the whole group, as its barriers require
        return;
    choose_width();
    if (uses_bytes) { // Each branch is compiled for its own constant shifts.
        used_bits = 8u;
        count_all_digits(chunk, 0u);
    } else {
        count_all_digits(chunk, 0u);
    }
    atomicMax(not_least, ~least);
    atomicMax(greatest_in_group, greatest);
    barrier();
    if (gl_LocalInvocationID.x == 0u) {
        atomicMax(work[NOT_LEAST], not_least);
        atomicMax(work[GREATEST], greatest_in_group);
        atomicMax(work[USES_BYTES], uint(uses_bytes));
    }
}
