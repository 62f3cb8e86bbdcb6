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
void store_own(uint start, uint step) {
    for (uint i = 0u; i < ITEMS; i++) {
        tile_keys[start + i * step] = keys[i];
#if PAIRS
        tile_values[start + i * step] = values[i];
#endif
    }
}

void put_own(uint start, uint step) {
    store_own(start, step);
    barrier();
}

// Fills the tile with `left` followed by `right`, and pads it. Neighbours read neighbouring keys.
// Nearly all tiles are full, and not checking for their end makes a merge a tenth faster.
void load_tile(Range left, Range right) {
    uint thread = gl_LocalInvocationID.x, left_size = left.end - left.begin;
    uint size = left_size + right.end - right.begin;
    uint sources[ITEMS];
    for (uint i = 0u; i < ITEMS; i++)
        sources[i] = i * GROUP_SIZE + pick(i * GROUP_SIZE + thread < left_size, left.begin + thread,
                                           right.begin - left_size + thread);
    if (size == TILE) {
        for (uint i = 0u; i < ITEMS; i++) {
            keys[i] = load_key(sources[i]);
            values[i] = load_value(sources[i]);
        }
    } else {
        uint stand_in = min(left.begin, max_count - 1u); // no other group writes there
        for (uint i = 0u; i < ITEMS; i++) {
            bool is_key = i * GROUP_SIZE + thread < size;
            keys[i] = pick(is_key, load_key(pick(is_key, sources[i], stand_in)), LAST_KEY);
            values[i] = load_value(pick(is_key, sources[i], stand_in));
        }
    }
    if (thread == 0u)
        tile_keys[TILE] = LAST_KEY;
    put_own(thread, GROUP_SIZE);
}

void store_from_tile(uint begin, uint item) {
    uint index = item * GROUP_SIZE + gl_LocalInvocationID.x;
    store_key(begin + index, tile_key(index));
    store_value(begin + index, tile_value(index));
}

void store_tile(uint begin, uint count) {
    if (begin + TILE <= count) {
        for (uint i = 0u; i < ITEMS; i++)
            store_from_tile(begin, i);
    } else {
        for (uint i = 0u; i < ITEMS; i++)
            if (begin + i * GROUP_SIZE + gl_LocalInvocationID.x < count)
                store_from_tile(begin, i);
    }
}

// Produces this invocation's outputs, which start at `own_first`. With segments, the first of them
// may lie before the runs, and the last after.
void merge_own(Runs runs, uint own_first) {
    uint outputs = (SEGMENTED == 1 ? max(own_first, runs.begin) : own_first) - runs.begin;
    uint from_left = split_at(runs, outputs);
    uint left = own_first - outputs + from_left;
    uint right = runs.middle + outputs - from_left;
    Key left_key = tile_key(left), right_key = tile_key(right);
    for (uint i = 0u; i < ITEMS; i++) {
        // Each test has a name, because NVIDIA's compiler may make a branch of a longer && or ||.
        bool left_first = left_goes_first(runs, left, left_key, right, right_key);
        bool has_left = left < runs.middle, has_right = right < runs.end;
        bool is_before = SEGMENTED == 1 && left < runs.begin;
        bool take_left = has_left && (left_first || !has_right || is_before);
        uint source = pick(take_left, left, right);
        keys[i] = pick(take_left, left_key, right_key);
        values[i] = tile_value(source);
        Key next = tile_key(source + 1u);
        left_key = pick(take_left, next, left_key);
        right_key = pick(take_left, right_key, next);
        left = pick(take_left, source + 1u, left);
        right = pick(take_left, right, source + 1u);
    }
}

// Merges pairs of runs in the tile. Each invocation produces ITEMS outputs in registers, and
// writes them back once all have read. With segments, only the keys of the joint one move.
void merge_in_tile(Runs runs) {
    uint own_first = gl_LocalInvocationID.x * ITEMS;
    bool moves = true;
#if SEGMENTED
    runs = Runs(max(runs.begin, runs.joint.begin), runs.middle, min(runs.end, runs.joint.end),
                Range(0u, 0xffffffffu));
    moves = runs.begin < min(runs.middle, own_first + ITEMS) && max(runs.middle, own_first) < runs.end;
#endif
    if (moves)
        merge_own(runs, own_first);
    barrier();
    if (moves)
        store_own(own_first, 1u);
    barrier();
}

// A position in the whole array as an index into `part` of it.
uint index_in(Range part, uint position) {
    return clamp(position, part.begin, part.end) - part.begin;
}
