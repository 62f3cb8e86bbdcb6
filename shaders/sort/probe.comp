#version 430 core
// One work group tries out its teams, and the host compares the answers with the right ones.
//
// The subgroup path takes a team to be consecutive invocations within one subgroup, in lane order.
// No specification promises that, and some drivers run narrower subgroups than they report.

#include "keys.glsl"
#include "teams.glsl"

layout(local_size_x = GROUP_SIZE) in;

const uint INDEX_BITS = 10u; // enough for any work group

struct Answers {
    uint ballots[INDEX_BITS]; // on each bit of the invocation's index
    uint indices_before;      // summed, which uses shuffles where there are any
};

layout(std430, binding = 0) writeonly buffer Results { Answers answers[]; };

void main() {
    uint index = gl_LocalInvocationID.x;
#if SUBGROUPS
    for (uint bit = 0u; bit < INDEX_BITS; bit++)
        answers[index].ballots[bit] = team_ballot((index & (1u << bit)) == 0u);
#endif
    answers[index].indices_before = sum_before(uvec2(index)).x;
}
