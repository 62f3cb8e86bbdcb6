// Teams: runs of TEAM_SIZE invocations that work in step.
//
// With subgroups a team is a subgroup, or a part of a wide one, so no width is assumed. In core
// OpenGL 4.3 a team is only a range of invocations, kept in step by the work group's barrier.
//
// Defined by the host: TEAM_SIZE (at most 32), and SUBGROUPS (0 for none, 1 for
// GL_ARB_shader_ballot, 2 for GL_KHR_shader_subgroup).

const uint TEAMS = GROUP_SIZE / TEAM_SIZE;
const uint WHOLE_TEAM = 0xffffffffu >> (32u - TEAM_SIZE);

uint team_index() {
    return gl_LocalInvocationID.x / TEAM_SIZE;
}

uint team_lane() {
    return gl_LocalInvocationID.x % TEAM_SIZE;
}

// Makes the team's writes to shared memory visible to the team.
void team_barrier() {
#if SUBGROUPS == 2
    subgroupMemoryBarrierShared();
    subgroupBarrier();
#elif SUBGROUPS == 1
    memoryBarrierShared(); // these subgroups run in lockstep
#else
    barrier();
#endif
}

#if SUBGROUPS
// Bit i says how lane i of this team voted.
uint team_ballot(bool vote) {
#if SUBGROUPS == 2
    uvec4 votes = subgroupBallot(vote);
    uint start = SUBGROUP_SIZE == TEAM_SIZE ? 0u : gl_SubgroupInvocationID - team_lane();
#else
    uvec2 votes = unpackUint2x32(ballotARB(vote));
    uint start = gl_SubGroupInvocationARB - team_lane();
#endif
    return (votes[start / 32u] >> (start % 32u)) & WHOLE_TEAM;
}
#endif

#if SUBGROUPS == 2 && SUBGROUP_SIZE == TEAM_SIZE
shared uint team_sums[TEAMS];

// The sum of `amount` over all earlier invocations of the work group.
uint sum_before(uint amount) {
    uint through_me = subgroupInclusiveAdd(amount);
    if (team_lane() == TEAM_SIZE - 1u)
        team_sums[team_index()] = through_me;
    barrier();
    uint sum = through_me - amount;
    for (uint team = 0u; team < TEAMS; team++)
        sum += team < team_index() ? team_sums[team] : 0u;
    return sum;
}
#else
shared uint partial_sums[GROUP_SIZE];

// The same by doubling: after each round an invocation has summed twice as far back.
uint sum_before(uint amount) {
    uint thread = gl_LocalInvocationID.x, sum = amount;
    for (uint reach = 1u; reach < GROUP_SIZE; reach *= 2u) {
        partial_sums[thread] = sum;
        barrier();
        sum += thread >= reach ? partial_sums[thread - reach] : 0u;
        barrier();
    }
    return sum - amount;
}
#endif
