#version 430 core
// A work group counts every digit of every key of one chunk.

#include "radix_bins.glsl"

void main() {
    count_all_digits(chunk_range(group_index()), 0u);
}
