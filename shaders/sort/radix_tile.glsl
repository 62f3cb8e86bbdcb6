// Sorts one tile by one digit. An invocation holds ITEMS keys in registers, and finds the place
// of each in the sorted tile. Each team counts its digits, and a scan of those counts says where a
// team's first key with each digit goes. Its other keys with that digit follow in their order.
//
// NVIDIA's GL driver gives a whole multiprocessor only 48 KiB of shared memory, so every KiB
// saved is more work groups in flight. One array therefore serves first as counters and then as
// the stage through which keys change hands, and a large tile crosses the stage in ROUNDS parts.

#include "radix.glsl"
#include "teams.glsl"
#include "match.glsl"

const uint TILE = GROUP_SIZE * ITEMS;
const uint STAGE = TILE / ROUNDS;
const uint WORDS = uint(KEY_BITS / 32 + SEGMENTED); // per key on the stage
const uint OWNED = (DIGITS + GROUP_SIZE - 1u) / GROUP_SIZE; // digits that an invocation tends

shared uint pool[max(TEAMS * DIGITS, STAGE * WORDS)];

Key keys[ITEMS];
uint labels[ITEMS], places[ITEMS];

// A team holds one stretch of the tile, a row of TEAM_SIZE keys for each item.
uint index_of_item(uint item) {
    return team_index() * ITEMS * TEAM_SIZE + team_lane() + item * TEAM_SIZE;
}

// The padding of a short tile has the largest digit and comes last, so it stays last.
void load_tile(uint begin, uint size) {
    if (size == TILE) {
        for (uint i = 0u; i < ITEMS; i++) {
            keys[i] = load_key(begin + index_of_item(i));
            labels[i] = load_label(begin + index_of_item(i));
        }
    } else {
        for (uint i = 0u; i < ITEMS; i++) {
            uint position = begin + min(index_of_item(i), size - 1u);
            keys[i] = pick(index_of_item(i) < size, load_key(position), LAST_KEY);
            labels[i] = pick(index_of_item(i) < size, load_label(position), PADDING_LABEL);
        }
    }
}

void put_on_stage(uint slot, Key key, uint label) {
    pool[slot] = uint(key);
#if KEY_BITS == 64
    pool[STAGE + slot] = key.y;
#endif
    if (SEGMENTED == 1)
        pool[(WORDS - 1u) * STAGE + slot] = label;
}

Key key_on_stage(uint slot) {
#if KEY_BITS == 64
    return Key(pool[slot], pool[STAGE + slot]);
#else
    return pool[slot];
#endif
}

uint label_on_stage(uint slot) {
    return pool[(WORDS - 1u) * STAGE + slot];
}

uint owned_digit(uint i) {
    return gl_LocalInvocationID.x * OWNED + i;
}

bool owns_digits() {
    return GROUP_SIZE <= DIGITS || gl_LocalInvocationID.x < DIGITS;
}

void count_digits() {
    for (uint i = 0u; i < DIGITS / TEAM_SIZE; i++)
        pool[i * GROUP_SIZE + gl_LocalInvocationID.x] = 0u;
    barrier();
    // NVIDIA's compiler wraps an atomic in a test and a branch if it can tell that all lanes add the
    // same. It cannot know that no count has the top bit.
    uint one = 1u + (gl_LocalInvocationID.x & max_count >> 31);
    for (uint i = 0u; i < ITEMS; i++) {
        uint counter = team_index() * DIGITS + digit_of(keys[i], labels[i]);
        // For ORDERED_ATOMICS, one register keeps both the key's turn and which counter it was at.
        places[i] = atomicAdd(pool[counter], one) << 16 | counter;
    }
    barrier();
}

// Turns each team's count of a digit into its first place, ordered by digit and then by team.
// Gives each owned digit's first place. The same scan also turns `other_sum`, which is any number
// of the caller's, into its sum over the earlier invocations.
void scan_counts(out uint starts[OWNED], inout uint other_sum) {
    uint counts[OWNED * TEAMS], own = 0u;
    if (owns_digits()) {
        for (uint i = 0u; i < OWNED * TEAMS; i++) {
            counts[i] = pool[i % TEAMS * DIGITS + owned_digit(i / TEAMS)];
            own += counts[i];
        }
    }
    uvec2 before = sum_before(uvec2(own, other_sum));
    other_sum = before.y;
    if (owns_digits()) {
        for (uint i = 0u; i < OWNED; i++) {
            starts[i] = before.x;
            for (uint team = 0u; team < TEAMS; team++) {
                pool[team * DIGITS + owned_digit(i)] = before.x;
                before.x += counts[i * TEAMS + team];
            }
        }
    }
    barrier();
}

#ifdef ORDERED_ATOMICS
// The counters have served the keys in their order, so each key knows how many equal digits its
// team has before it. No specification promises that order, so a sorter tries this very
// code before it relies on it; see library/probe.h. The other way needs subgroupBarrier(), which
// on NVIDIA's driver waits for device memory too, and makes a sort 2.5 times as slow.
void take_places() {
    for (uint i = 0u; i < ITEMS; i++)
        places[i] = pool[places[i] & 0xffffu] + (places[i] >> 16);
}
#else
// Lanes with the same digit take consecutive places, in order, which keeps the sort stable.
void take_places() {
    for (uint i = 0u; i < ITEMS; i++) {
        uint digit = digit_of(keys[i], labels[i]);
        uint lanes = lanes_with(digit), counter = team_index() * DIGITS + digit;
        places[i] = pool[counter] + uint(bitCount(lanes & ((1u << team_lane()) - 1u)));
        team_barrier();
        if (lanes >> team_lane() == 1u) // the last of them counts for all
            pool[counter] = places[i] + 1u;
        team_barrier();
    }
}
#endif
