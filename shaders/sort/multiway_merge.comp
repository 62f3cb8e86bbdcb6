#version 430 core
// Merges ITEMS runs at once. An invocation takes one key and counts the keys before it in every
// run, all the binary searches advancing together so that their reads overlap.
//
// That is far more work than merging in pairs, but it is one dispatch instead of several. With
// few keys most of the GPU is idle anyway, and dispatches are what costs time.

#include "common.glsl"

uniform uint run_length; // a power of two

uint position = 0u, count = 0u;
Key key = Key(0u);

// Equal keys keep their order, which also makes the search of the key's own run come out right.
bool goes_before(uint other) {
    Key other_key = load_key(min(other, count - 1u));
    bool smaller = precedes(other_key, key), larger = precedes(key, other_key);
    return (smaller && other < count) || (!larger && other < position);
}

void main() {
    position = invocation_index();
    count = key_count();
    if (position >= count)
        return;
    key = load_key(position);
    uint begin = position & ~(ITEMS * run_length - 1u);

    uint cursors[ITEMS];
    for (uint run = 0u; run < ITEMS; run++)
        cursors[run] = begin + run * run_length;
    for (uint step = run_length / 2u; step > 0u; step /= 2u)
        for (uint run = 0u; run < ITEMS; run++)
            cursors[run] += pick(goes_before(cursors[run] + step - 1u), step, 0u);

    uint destination = begin;
    for (uint run = 0u; run < ITEMS; run++)
        destination += cursors[run] - (begin + run * run_length) + uint(goes_before(cursors[run]));
    move(key, position, destination);
}
