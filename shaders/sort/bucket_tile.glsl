// Sorts a tile on chip by one digit, for the bucket sort. An invocation holds ITEMS words.
//
// Each team counts its digits with atomics, and a key's turn at its counter gives its place among
// equal ones. That is right if the atomics serve a team's lanes in order, as most GPUs do, but no
// specification promises it. So each word ends in the slot that it came from, which makes the right
// order an ascending one. The group checks that, and otherwise sorts the words in a slow, sure way.
//
// NVIDIA's GL driver gives a whole multiprocessor only 48 KiB of shared memory, so one array serves
// every purpose in turn.
//
// Defined by the host: DIGIT_BITS. By the including shader: COUNTER_ROWS, and OTHER_WORDS, which
// the pool has after the counters.

#include "buckets.glsl"

// Equal integers that carry nothing cannot be told apart, so their order is free.
#if PAIRS || KEY_FLOAT || BIT_RANGE
#define KEEPS_ORDER 1
#else
#define KEEPS_ORDER 0
#endif

const uint TILE = GROUP_SIZE * ITEMS, TEAMS = GROUP_SIZE / TEAM_SIZE, STRETCH = ITEMS * TEAM_SIZE;
const uint DIGITS = 1u << DIGIT_BITS;
const uint OWNED = (DIGITS + GROUP_SIZE - 1u) / GROUP_SIZE; // digits that an invocation tends
const uint COUNTER_WORDS = (COUNTER_ROWS * DIGITS + GROUP_SIZE - 1u) / GROUP_SIZE * GROUP_SIZE;
const uint SLOT_BITS = 14u, SLOTS = 1u << SLOT_BITS;

shared uint pool[max(TILE, COUNTER_WORDS + OTHER_WORDS)];
shared bool is_in_disorder;

Key keys[ITEMS];
uint values[ITEMS], words[ITEMS], places[ITEMS];

// A team holds one stretch of the tile, a row of TEAM_SIZE keys for each item.
uint slot_of(uint item) {
    return THREAD / TEAM_SIZE * STRETCH + item * TEAM_SIZE + THREAD % TEAM_SIZE;
}

// Whether this team's stretch has any of the first `size` slots. If so it works on all its slots,
// padding too, since a branch for each item would keep their accesses from overlapping.
bool is_busy(uint size) {
    return THREAD / TEAM_SIZE * STRETCH < size;
}

// The padding repeats the last key.
void load_keys(uint begin, uint size) {
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            keys[i] = load_key(begin + min(slot_of(i), size - 1u));
}

void load_values(uint begin, uint size) {
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            values[i] = load_value(begin + min(slot_of(i), size - 1u));
}

#ifdef SUMS_IN_SUBGROUPS
shared uint team_totals[TEAMS];

// The sum of `amount` over all earlier invocations, for those below `count`. A barrier must come
// between two calls.
uint sum_before(uint amount, uint count) {
    uint team = THREAD / TEAM_SIZE, lane = THREAD % TEAM_SIZE, through = amount;
    bool takes_part = team * TEAM_SIZE < count;
    if (takes_part) {
        through = subgroupInclusiveAdd(amount);
        if (lane == TEAM_SIZE - 1u)
            team_totals[team] = through;
    }
    barrier();
    if (takes_part)
        through += subgroupAdd(pick(lane < team, team_totals[lane % TEAMS], 0u));
    return through - amount;
}
#else
shared uint partial_sums[GROUP_SIZE];

uint sum_before(uint amount, uint count) {
    uint sum = amount;
    for (uint reach = 1u; reach < GROUP_SIZE; reach *= 2u) {
        partial_sums[THREAD] = sum;
        barrier();
        if (THREAD >= reach)
            sum += partial_sums[THREAD - reach];
        barrier();
    }
    return sum - amount;
}
#endif

// Counters have 16 bits. A row of DIGITS words serves two teams.
void clear_counters() {
    for (uint i = 0u; i < COUNTER_WORDS / GROUP_SIZE; i++)
        pool[i * GROUP_SIZE + THREAD] = 0u;
    barrier();
}

// Turns each count into its first place, ordered by digit and then by team.
void scan_counters(uint digits) {
    uint counts[OWNED * COUNTER_ROWS], both = 0u;
    bool owns = THREAD * OWNED < digits;
    barrier();
    if (owns)
        for (uint i = 0u; i < OWNED * COUNTER_ROWS; i++)
            both += counts[i] = pool[i % COUNTER_ROWS * DIGITS + THREAD * OWNED + i / COUNTER_ROWS];
    uint before = sum_before((both & 0xffffu) + (both >> 16), (digits + OWNED - 1u) / OWNED);
    if (owns) {
        for (uint i = 0u; i < OWNED * COUNTER_ROWS; i++) {
            uint starts = before * 0x10001u + (counts[i] << 16);
            pool[i % COUNTER_ROWS * DIGITS + THREAD * OWNED + i / COUNTER_ROWS] = starts;
            before = (starts + counts[i]) >> 16;
        }
    }
    barrier();
}

// Turns `places` from digits into places. The counters must be clear.
void find_places(uint size, uint digits) {
    uint team = THREAD / TEAM_SIZE, row = team / 2u * DIGITS, shift = team % 2u * 16u;
    uint turns[ITEMS];
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            turns[i] = atomicAdd(pool[row + places[i]], 1u << shift);
    scan_counters(digits);
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            places[i] = ((pool[row + places[i]] + turns[i]) >> shift) & 0xffffu;
}

void load_words(uint size) {
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            words[i] = pool[slot_of(i)];
}

// Leaves the words in their new order, in `words` and in the pool.
void move_words(uint size) {
    barrier();
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            pool[places[i]] = words[i];
    if (THREAD == 0u)
        is_in_disorder = false;
    barrier();
    load_words(size);
}

// A bitonic network, as in bitonic.comp.
void sort_pool(uint size) {
    for (uint run = 1u; run < size; run *= 2u) {
        for (uint reach = run; reach > 0u; reach /= 2u) {
            for (uint low = THREAD; low < size; low += GROUP_SIZE) {
                uint high = low ^ (reach == run ? 2u * run - 1u : reach);
                if (low < high && high < size) {
                    uint a = pool[low], b = pool[high];
                    pool[low] = min(a, b);
                    pool[high] = max(a, b);
                }
            }
            barrier();
        }
    }
}

// Follows move_words(), and leaves the pool free.
void make_sure_of_order(uint size) {
    if (is_busy(size)) {
        bool is_wrong = words[0] < pool[max(slot_of(0u), 1u) - 1u];
        for (uint i = 1u; i < ITEMS; i++)
            is_wrong = any(bvec2(is_wrong, words[i] < pool[slot_of(i) - 1u]));
        if (is_wrong)
            is_in_disorder = true;
    }
    barrier();
    if (is_in_disorder) {
        sort_pool((size + STRETCH - 1u) / STRETCH * STRETCH);
        load_words(size);
        barrier();
    }
}

// Brings `cargo` into the order of the words.
void follow_words(uint size, inout uint cargo[ITEMS]) {
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            pool[slot_of(i)] = cargo[i];
    barrier();
    if (is_busy(size))
        for (uint i = 0u; i < ITEMS; i++)
            cargo[i] = pool[words[i] % SLOTS];
}

void store_tile(uint begin, uint size, bool with_keys) {
    if (THREAD / TEAM_SIZE * STRETCH + STRETCH <= size) {
        if (with_keys)
            for (uint i = 0u; i < ITEMS; i++)
                store_key(begin + slot_of(i), keys[i]);
        for (uint i = 0u; i < ITEMS; i++)
            store_value(begin + slot_of(i), values[i]);
    } else if (is_busy(size)) {
        for (uint i = 0u; i < ITEMS; i++) {
            if (slot_of(i) < size) {
                if (with_keys)
                    store_key(begin + slot_of(i), keys[i]);
                store_value(begin + slot_of(i), values[i]);
            }
        }
    }
}
