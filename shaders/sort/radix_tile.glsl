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
const uint WORDS = uint(KEY_BITS / 32) + LABEL_WORDS; // per key on the stage
const uint OWNED = (DIGITS + GROUP_SIZE - 1u) / GROUP_SIZE; // digits that an invocation tends

// With wide digits, the counters would be larger than the stage, so two teams share each word.
#if defined(ORDERED_ATOMICS) && defined(HAS_RECORDS)
const uint SHARERS = 2u;
#else
const uint SHARERS = 1u;
#endif
const uint COUNTER_ROWS = TEAMS / SHARERS;

shared uint pool[max(COUNTER_ROWS * DIGITS, STAGE * WORDS)];

Key keys[ITEMS];
uint labels[ITEMS], places[ITEMS];

// A team holds one stretch of the tile, a row of TEAM_SIZE keys for each item.
uint index_of_item(uint item) {
    return team_index() * ITEMS * TEAM_SIZE + team_lane() + item * TEAM_SIZE;
}

// The padding of a short tile has the largest digit and comes last, so it stays last.
void load_tile(uint begin, uint size) {
    if (size == TILE) {
        for (uint i = 0u; i < ITEMS; i++)
            load_item(begin + index_of_item(i), keys[i], labels[i]);
    } else {
        for (uint i = 0u; i < ITEMS; i++) {
            load_item(begin + min(index_of_item(i), size - 1u), keys[i], labels[i]);
            keys[i] = pick(index_of_item(i) < size, keys[i], PADDING_KEY);
            labels[i] = pick(index_of_item(i) < size, labels[i], PADDING_LABEL);
        }
    }
}

void put_on_stage(uint slot, Key key, uint label) {
    pool[slot] = uint(key);
#if KEY_BITS == 64
    pool[STAGE + slot] = key.y;
#endif
    if (LABEL_WORDS == 1u)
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

uint counter_row() {
    return team_index() / SHARERS * DIGITS;
}

uint counter_shift() {
    return team_index() % SHARERS * 16u;
}

void count_digits() {
    for (uint i = 0u; i < COUNTER_ROWS * DIGITS / GROUP_SIZE; i++)
        pool[i * GROUP_SIZE + gl_LocalInvocationID.x] = 0u;
    barrier();
    // NVIDIA's compiler wraps an atomic in a test and a branch if it can tell that all lanes add the
    // same. It cannot know that no count has the top bit.
    uint one = (1u << counter_shift()) + (gl_LocalInvocationID.x & max_count >> 31);
    for (uint i = 0u; i < ITEMS; i++) {
        uint counter = counter_row() + digit_of(keys[i], labels[i]);
        // For ORDERED_ATOMICS, one register keeps both the key's turn and which counter it was at.
        places[i] = atomicAdd(pool[counter], one) >> counter_shift() << 16 | counter;
    }
    barrier();
}

uint sum_of_sharers(uint word) {
    return SHARERS == 1u ? word : (word & 0xffffu) + (word >> 16);
}

// Turns each team's count of a digit into its first place, ordered by digit and then by team.
// Gives each owned digit's first place. The same scan also turns `other_sum`, which is any number
// of the caller's, into its sum over the earlier invocations.
void scan_counts(out uint starts[OWNED], inout uint other_sum) {
    uint counts[OWNED * COUNTER_ROWS], own = 0u;
    if (owns_digits()) {
        for (uint i = 0u; i < OWNED * COUNTER_ROWS; i++) {
            counts[i] = pool[i % COUNTER_ROWS * DIGITS + owned_digit(i / COUNTER_ROWS)];
            own += counts[i];
        }
    }
    uvec2 before = sum_before(uvec2(sum_of_sharers(own), other_sum));
    other_sum = before.y;
    if (owns_digits()) {
        for (uint i = 0u; i < OWNED; i++) {
            starts[i] = before.x;
            for (uint row = 0u; row < COUNTER_ROWS; row++) {
                uint count = counts[i * COUNTER_ROWS + row];
                uint firsts = SHARERS == 1u ? before.x : before.x * 0x10001u + (count << 16);
                pool[row * DIGITS + owned_digit(i)] = firsts;
                before.x = SHARERS == 1u ? firsts + count : (firsts + count) >> 16;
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
    for (uint i = 0u; i < ITEMS; i++) {
        uint firsts = pool[places[i] & 0xffffu];
        uint start = SHARERS == 1u ? firsts : firsts >> counter_shift() & 0xffffu;
        places[i] = start + (places[i] >> 16);
    }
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
