#version 430 core
// A work group deals one tile into buckets. An invocation finds the bucket of each of its ITEMS
// keys by a binary search of the splitters. buckets.glsl has the idea.

// Where the order is free, all teams can share their counters.
#define COUNTER_ROWS (KEEPS_ORDER == 1 ? TEAMS / 2u : 1u)
#define OTHER_WORDS (2u * (DIGITS + DIGITS / 32u))
#include "bucket_tile.glsl"

// The pool has the splitters after the counters. A gap after every 32 puts those that a step of the
// search asks for into different banks.
const uint SPLITTERS = COUNTER_WORDS, POSITIONS = SPLITTERS + OTHER_WORDS / 2u;

shared uint most_repeats; // of one splitter, rounded down to a power of two

uint with_gaps(uint index) {
    return index + index / 32u;
}

// It leaves the counters clear too.
void load_splitters() {
    uint splitters[OWNED], positions[OWNED], before[OWNED];
    for (uint i = 0u; i < OWNED; i++) {
        uint bucket = (i * GROUP_SIZE + THREAD) & (bucket_count - 1u);
        splitters[i] = work[splitter_index(bucket)];
        positions[i] = work[splitter_index(bucket) + 1u];
        before[i] = work[splitter_index((bucket - 1u) & (bucket_count - 1u))];
    }
    if (THREAD == 0u)
        most_repeats = 0u;
    clear_counters();
    for (uint i = 0u; i < OWNED; i++) {
        uint bucket = i * GROUP_SIZE + THREAD;
        if (bucket < bucket_count) {
            pool[SPLITTERS + with_gaps(bucket)] = splitters[i];
            pool[POSITIONS + with_gaps(bucket)] = positions[i];
            uint repeats = uint(before[i] == splitters[i]);
            while (repeats > 0u && 2u * repeats <= bucket &&
                   work[splitter_index(bucket - 2u * repeats)] == splitters[i])
                repeats *= 2u;
            if (repeats > 0u)
                atomicMax(most_repeats, repeats);
        }
    }
    barrier();
}

// Each key goes to the last bucket whose splitter is not above it.
void find_buckets() {
    for (uint i = 0u; i < ITEMS; i++) {
        words[i] = ordinal(keys[i]);
        places[i] = 0u;
    }
    for (uint level = 1u; level <= DIGIT_BITS; level++) {
        uint reach = DIGITS >> level;
        if (reach < bucket_count)
            for (uint i = 0u; i < ITEMS; i++)
                if (words[i] >= pool[SPLITTERS + with_gaps(reach) + places[i]])
                    places[i] += with_gaps(reach);
    }
    for (uint i = 0u; i < ITEMS; i++)
        places[i] -= places[i] * 1986u >> 16; // a division by 33, which takes the gaps out
}

// One step of the search in spread_repeats().
uint step_back(uint bucket, uint reach, uint key, uint position) {
    uint at = with_gaps(max(bucket + 1u, reach) - reach);
    bvec3 goes = bvec3(bucket >= reach, pool[SPLITTERS + at] == key, position < pool[POSITIONS + at]);
    return bucket - pick(all(goes), reach, 0u);
}

// A key that is the splitter of several buckets would overfill the last of them. So its copies go
// back among those, by the position of their team's stretch. One search then does for an invocation
// whose keys are all equal.
void spread_repeats(uint begin) {
    uint position = begin + THREAD / TEAM_SIZE * STRETCH, differences = 0u;
    for (uint i = 1u; i < ITEMS; i++)
        differences |= words[i] ^ words[0];
    if (differences == 0u) {
        for (uint reach = most_repeats; reach > 0u; reach /= 2u)
            places[0] = step_back(places[0], reach, words[0], position);
        for (uint i = 1u; i < ITEMS; i++)
            places[i] = places[0];
        return;
    }
    for (uint reach = most_repeats; reach > 0u; reach /= 2u)
        for (uint i = 0u; i < ITEMS; i++)
            places[i] = step_back(places[i], reach, words[i], position);
}

void publish_runs(uint size) {
    for (uint bucket = THREAD; bucket <= bucket_count; bucket += GROUP_SIZE) {
        uint start = bucket < bucket_count ? pool[bucket] & 0xffffu : size;
        work[run_index(group_in_slab(), bucket)] = start;
        atomicAdd(work[total_index(bucket)], start);
    }
}

// Turns `places` from buckets into places. Where the order is free, the words to move are the keys
// themselves.
void place_by_bucket(uint size) {
#if KEEPS_ORDER
    for (uint i = 0u; i < ITEMS; i++) {
        places[i] = pick(slot_of(i) < size, places[i], bucket_count - 1u); // padding goes last
        words[i] = places[i] * SLOTS + slot_of(i);
    }
    find_places(size, bucket_count);
#else
    uint turns[ITEMS];
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            turns[i] = atomicAdd(pool[places[i]], uint(slot_of(i) < size));
    scan_counters(bucket_count);
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            places[i] = pick(slot_of(i) < size, (pool[places[i]] & 0xffffu) + turns[i], slot_of(i));
    words = keys;
#endif
    publish_runs(size);
}

void deal(uint begin, uint size) {
    load_keys(begin, size);
    load_splitters();
    if (is_busy(size)) {
        find_buckets();
        if (most_repeats > 0u)
            spread_repeats(begin);
    }
    place_by_bucket(size);
    load_values(begin, size);
    move_words(size);
#if KEEPS_ORDER
    make_sure_of_order(size);
    follow_words(size, keys);
#else
    keys = words;
#endif
#ifdef FROM_SOURCE
    for (uint i = 0u; i < ITEMS; i++)
        values[i] = begin + words[i] % SLOTS;
#elif PAIRS
    barrier();
    follow_words(size, values);
#endif
    store_tile(begin, size, true);
}

void main() {
    Range slab = slab_range();
    uint begin = slab.begin + group_in_slab() * tile_keys;
    if (begin < slab.end)
        deal(begin, min(tile_keys, slab.end - begin));
}
