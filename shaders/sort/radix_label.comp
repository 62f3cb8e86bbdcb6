#version 430 core
// An invocation labels one key with the number of its segment, found by binary search.

#include "radix.glsl"

void main() {
    uint position = invocation_index();
    if (position < key_count())
        store_label(position, segment_number(position));
}
