// A tile of keys in shared memory, and merging inside it.

#include "common.glsl"

const uint TILE = GROUP_SIZE * ITEMS;

shared Key tile_keys[TILE + 1u]; // a merge looks one key past the end
#if PAIRS
shared uint tile_values[TILE];
#endif

// An invocation's own share of the tile.
Key keys[ITEMS];
uint values[ITEMS];

Key tile_key(uint index) {
    return tile_keys[index];
}

uint tile_value(uint index) {
#if PAIRS
    return tile_values[index];
#else
    return 0u;
#endif
}

#define RUN_KEY tile_key
#include "runs.glsl"

// Stores this invocation's keys at start, start + step, ...
void put_own(uint start, uint step) {
    for (uint i = 0u; i < ITEMS; i++) {
        tile_keys[start + i * step] = keys[i];
#if PAIRS
        tile_values[start + i * step] = values[i];
#endif
    }
    barrier();
}

// Fills the tile with `left` followed by `right`, and pads it. Neighbours read neighbouring keys.
void load_tile(Range left, Range right) {
    uint left_size = left.end - left.begin;
    uint size = left_size + right.end - right.begin;
    uint stand_in = min(left.begin, max_count - 1u); // the padding's; no other group writes there
    for (uint i = 0u; i < ITEMS; i++) {
        uint index = i * GROUP_SIZE + gl_LocalInvocationID.x;
        uint source = index + pick(index < left_size, left.begin, right.begin - left_size);
        source = pick(index < size, source, stand_in);
        keys[i] = pick(index < size, load_key(source), LAST_KEY);
        values[i] = load_value(source);
    }
    if (gl_LocalInvocationID.x == 0u)
        tile_keys[TILE] = LAST_KEY;
    put_own(gl_LocalInvocationID.x, GROUP_SIZE);
}

void store_tile(uint begin, uint count) {
    for (uint i = 0u; i < ITEMS; i++) {
        uint index = i * GROUP_SIZE + gl_LocalInvocationID.x;
        if (begin + index < count) {
            store_key(begin + index, tile_key(index));
            store_value(begin + index, tile_value(index));
        }
    }
}

// Merges pairs of runs in the tile. Each invocation produces ITEMS outputs in registers, and
// writes them back once all have read.
void merge_in_tile(Runs runs) {
    uint own_first = gl_LocalInvocationID.x * ITEMS;
    uint outputs = own_first - runs.begin;
    uint from_left = split_at(runs, outputs);
    uint left = runs.begin + from_left;
    uint right = runs.middle + outputs - from_left;
    Key left_key = tile_key(left), right_key = tile_key(right);
    for (uint i = 0u; i < ITEMS; i++) {
        bool left_first = left_goes_first(runs, left, left_key, right, right_key);
        bool take_left = right >= runs.end || (left < runs.middle && left_first);
        uint source = pick(take_left, left, right);
        keys[i] = pick(take_left, left_key, right_key);
        values[i] = tile_value(source);
        Key next = tile_key(source + 1u);
        left_key = pick(take_left, next, left_key);
        right_key = pick(take_left, right_key, next);
        left = pick(take_left, source + 1u, left);
        right = pick(take_left, right, source + 1u);
    }
    barrier();
    put_own(own_first, 1u);
}

// A position in the whole array as an index into `part` of it.
uint index_in(Range part, uint position) {
    return clamp(position, part.begin, part.end) - part.begin;
}
