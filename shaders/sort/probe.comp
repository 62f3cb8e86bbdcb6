#version 430 core
// One work group tries out its teams, and the host compares the answers with the right ones.
//
// The subgroup path takes a team to be consecutive invocations within one subgroup, in lane order.
// No specification promises that, and some drivers run narrower subgroups than they report. Nor does
// any promise the order of atomics that the radix sort relies on with ORDERED_ATOMICS.

#include "keys.glsl"
#include "teams.glsl"

layout(local_size_x = GROUP_SIZE) in;

const uint INDEX_BITS = 10u; // enough for any work group

struct Answers {
    uint ballots[INDEX_BITS]; // on each bit of the invocation's index
    uint indices_before;      // summed, which uses shuffles where there are any
    uint out_of_turn;         // how many of its atomics were
};

layout(std430, binding = 0) writeonly buffer Results { Answers answers[]; };

#ifdef ORDERED_ATOMICS
#include "match.glsl"

const uint COUNTERS = 256u;

shared uint counters[TEAMS * COUNTERS];

// Lanes that add to one counter must be served from the lowest up. From round to round they collide
// in other patterns, on a single counter at first, and at last on any of them.
uint count_out_of_turn() {
    for (uint i = gl_LocalInvocationID.x; i < TEAMS * COUNTERS; i += GROUP_SIZE)
        counters[i] = 0u;
    uint wrong = 0u, noise = gl_LocalInvocationID.x;
    for (uint choices = 1u; choices <= COUNTERS; choices += 1u + choices / 8u) {
        noise = (noise ^ noise >> 15) * 0x9e3779b1u + choices;
        uint digit = (noise >> 16) % choices * choices % COUNTERS;
        uint counter = team_index() * COUNTERS + digit;
        barrier();
        uint earlier_lanes = lanes_with(digit) & ((1u << team_lane()) - 1u);
        uint turn = counters[counter] + uint(bitCount(earlier_lanes));
        barrier();
        wrong += uint(atomicAdd(counters[counter], 1u) != turn);
    }
    return wrong;
}
#endif

void main() {
    uint index = gl_LocalInvocationID.x;
#if SUBGROUPS
    for (uint bit = 0u; bit < INDEX_BITS; bit++)
        answers[index].ballots[bit] = team_ballot((index & (1u << bit)) == 0u);
#endif
    answers[index].indices_before = sum_before(uvec2(index)).x;
#ifdef ORDERED_ATOMICS
    answers[index].out_of_turn = count_out_of_turn();
#endif
}
