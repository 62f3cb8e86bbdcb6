#version 430 core
// An invocation writes one key. On NVIDIA's driver this is many times faster than
// glClearBufferData.

#include "common.glsl"

uniform uvec2 operand;

void main() {
    uint position = invocation_index();
    if (position < key_count())
        store_key(position, Key(operand));
}
