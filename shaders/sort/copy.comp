#version 430 core
// An invocation copies one key and its value. Passes alternate between the caller's buffer and
// a scratch buffer, so after an odd number of them the result must be brought home.

#include "common.glsl"

void main() {
    uint position = invocation_index();
    if (position < key_count())
        move(load_key(position), position, position);
}
