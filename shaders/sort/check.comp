#version 430 core
// An invocation checks one key: against a given key, or against the one before it. Only failures
// touch the result, so good data is checked at the speed of reading it.

#include "common.glsl"

const uint RESET = 0u, ALL_EQUAL = 1u, SORTED = 2u;

uniform uint check;
uniform uvec2 operand;

bool fails(uint position, uint count) {
    if (check == ALL_EQUAL)
        return load_key(position) != Key(operand);
    return position > segment_around(position, count).begin &&
           precedes(load_key(position), load_key(position - 1u));
}

void main() {
    uint position = invocation_index(), count = key_count();
    uint failures = first[6], first_failure = first[6] + 1u;
    if (check == RESET) {
        if (position == 0u) {
            work[failures] = 0u;
            work[first_failure] = 0xffffffffu;
        }
    } else if (position < count && fails(position, count)) {
        atomicAdd(work[failures], 1u);
        atomicMin(work[first_failure], position);
    }
}
