#version 430 core
// Phase two of a merge. An invocation fetches the key that belongs at its position: from the
// left run if the count of left keys grows there, otherwise from the right one.
//
// It compares nothing, and neighbours read and write neighbouring keys, so it runs like a copy.

#include "two_phase.glsl"

void main() {
    uint position = invocation_index(), count = key_count();
    if (position >= count)
        return;
    Runs runs = runs_around(position, run_length, count);
    uint from_left = known_split(runs, position);
    uint from_right = position - runs.begin - from_left;
    bool is_left = known_split(runs, position + 1u) > from_left;
    uint source = is_left ? runs.begin + from_left : runs.middle + from_right;
    move(load_key(source), source, position);
}
