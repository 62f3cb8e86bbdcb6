#version 430 core
// A work group sends one chunk's keys to their places, a tile at a time. An invocation holds
// ITEMS keys of the tile in registers.
//
// Writing each key straight to its place would touch a different memory line per key. So the
// tile is first sorted by digit in shared memory; then neighbouring invocations write
// neighbouring addresses, and the pass runs at nearly the speed of a copy.

#include "subgroups.glsl"
#include "radix.glsl"
#include "teams.glsl"

const uint TILE = GROUP_SIZE * ITEMS;
const uint OWNED = (DIGITS + GROUP_SIZE - 1u) / GROUP_SIZE; // digits that an invocation tends

// First how many keys of each digit a team has seen, then where in the tile the first one goes.
shared uint counters[TEAMS * DIGITS];
shared uint tile_to_output[DIGITS]; // add this to a place in the sorted tile
shared Key staged[TILE];
#if SEGMENTED
shared uint staged_labels[TILE];
#endif

uint next_output[OWNED]; // for each digit that this invocation tends

uint owned_digit(uint i) {
    return gl_LocalInvocationID.x * OWNED + i;
}

bool owns_digits() {
    return GROUP_SIZE <= DIGITS || gl_LocalInvocationID.x < DIGITS;
}

#if SUBGROUPS
// The lanes of this team that hold the same digit: those that agree in every bit.
uint lanes_with(uint digit) {
    uint lanes = WHOLE_TEAM;
    for (uint bit = 1u; bit < DIGITS; bit *= 2u) {
        bool is_set = (digit & bit) != 0u;
        uint votes = team_ballot(is_set);
        lanes &= is_set ? votes : ~votes;
    }
    return lanes;
}
#else
shared uint signatures[TEAMS * DIGITS];

// Without ballots, each lane signs its digit's word and reads who else did.
uint lanes_with(uint digit) {
    uint slot = team_index() * DIGITS + digit;
    signatures[slot] = 0u;
    barrier();
    atomicOr(signatures[slot], 1u << team_lane());
    barrier();
    return signatures[slot];
}
#endif

// How many keys with this digit the team has seen before this one.
uint rank_in_team(uint digit) {
    uint lanes = lanes_with(digit);
    uint slot = team_index() * DIGITS + digit;
    uint rank = counters[slot] + uint(bitCount(lanes & ((1u << team_lane()) - 1u)));
    team_barrier();
    if (lanes >> team_lane() == 1u) // the last of them counts for all
        counters[slot] = rank + 1u;
    team_barrier();
    return rank;
}

// Turns the teams' counts into places in the tile, ordered by digit and then by team.
void assign_places() {
    uint totals[OWNED], own = 0u;
    for (uint i = 0u; i < OWNED; i++) {
        totals[i] = 0u;
        for (uint team = 0u; team < TEAMS; team++)
            totals[i] += owns_digits() ? counters[team * DIGITS + owned_digit(i)] : 0u;
        own += totals[i];
    }
    uint place = sum_before(own);
    if (!owns_digits())
        return;
    for (uint i = 0u; i < OWNED; i++) {
        tile_to_output[owned_digit(i)] = next_output[i] - place;
        next_output[i] += totals[i];
        for (uint team = 0u; team < TEAMS; team++) {
            uint seen = counters[team * DIGITS + owned_digit(i)];
            counters[team * DIGITS + owned_digit(i)] = place;
            place += seen;
        }
    }
}

// `size` is TILE for all but the last tile, and the compiler then drops the bounds checks.
void scatter_tile(uint begin, uint size) {
    uint thread = gl_LocalInvocationID.x;
    uint own_first = team_index() * TEAM_SIZE * ITEMS + team_lane();

    Key keys[ITEMS];
    uint labels[ITEMS], digits[ITEMS], places[ITEMS];
    for (uint i = 0u; i < ITEMS; i++) {
        uint index = own_first + i * TEAM_SIZE;
        bool exists = size == TILE || index < size;
        keys[i] = load_key(begin + (exists ? index : 0u));
        labels[i] = load_label(begin + (exists ? index : 0u));
        digits[i] = exists ? digit_of(keys[i], labels[i]) : DIGITS - 1u; // padding sorts last
    }
    for (uint digit = 0u; digit < DIGITS; digit += TEAM_SIZE)
        counters[team_index() * DIGITS + digit + team_lane()] = 0u;
    team_barrier();
    for (uint i = 0u; i < ITEMS; i++)
        places[i] = rank_in_team(digits[i]);
    barrier();
    assign_places();
    barrier();

    for (uint i = 0u; i < ITEMS; i++) {
        places[i] += counters[team_index() * DIGITS + digits[i]];
        staged[places[i]] = keys[i];
#if SEGMENTED
        staged_labels[places[i]] = labels[i];
#endif
    }
#if PAIRS
    uint values[ITEMS];
    for (uint i = 0u; i < ITEMS; i++) {
        uint index = own_first + i * TEAM_SIZE;
        values[i] = load_value(begin + (size == TILE || index < size ? index : 0u));
    }
#endif
    barrier();

    uint outputs[ITEMS];
    for (uint i = 0u; i < ITEMS; i++) {
        uint place = i * GROUP_SIZE + thread;
        Key key = staged[place];
#if SEGMENTED
        uint label = staged_labels[place];
#else
        uint label = 0u;
#endif
        outputs[i] = tile_to_output[digit_of(key, label)] + place;
        if (size == TILE || place < size) {
            store_key(outputs[i], key);
            store_label(outputs[i], label);
        }
    }

#if PAIRS
    // The values follow their keys through the same shared memory.
    barrier();
    for (uint i = 0u; i < ITEMS; i++)
        staged[places[i]] = Key(values[i]);
    barrier();
    for (uint i = 0u; i < ITEMS; i++) {
        uint place = i * GROUP_SIZE + thread;
        if (size == TILE || place < size)
            store_value(outputs[i], uint(staged[place]));
    }
#endif
}

void main() {
    uint chunk = group_index();
    Range range = chunk_range(chunk);

    // A digit's keys go after all smaller digits, and after its own keys in earlier chunks.
    uint totals[OWNED], own = 0u;
    for (uint i = 0u; i < OWNED; i++) {
        totals[i] = owns_digits() ? work[owned_digit(i)] : 0u;
        next_output[i] = owns_digits() ? work[table_index(owned_digit(i), chunk)] : 0u;
        own += totals[i];
    }
    uint smaller = sum_before(own);
    for (uint i = 0u; i < OWNED; i++) {
        next_output[i] += smaller;
        smaller += totals[i];
    }

    uint begin = range.begin;
    for (; begin + TILE <= range.end; begin += TILE)
        scatter_tile(begin, TILE);
    if (begin < range.end)
        scatter_tile(begin, range.end - begin);
}
