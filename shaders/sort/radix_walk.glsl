// For software drivers: an invocation walks through a whole chunk by itself, in order.

#include "radix.glsl"

// The including shader's part.
void visit(Key key, uint position);

// On llvmpipe, loading several keys before visiting any saves a fifth of the time.
const uint BATCH = 8u;

void walk(Range range) {
    uint position = range.begin;
    for (; position + BATCH <= range.end; position += BATCH) {
        Key keys[BATCH];
        for (uint i = 0u; i < BATCH; i++)
            keys[i] = load_key(position + i);
        for (uint i = 0u; i < BATCH; i++)
            visit(keys[i], position + i);
    }
    for (; position < range.end; position++)
        visit(load_key(position), position);
}
