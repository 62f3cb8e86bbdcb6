// lanes_with(digit): the lanes of this team that hold the same digit, one bit for each.

#if SHUFFLES && SUBGROUP_SIZE >= 16
// Lane i works out from four ballots which lanes have i as their low four bits, and from four more
// which have i as their high four. What it compares with never changes, so each bit costs one
// instruction beside its ballot. Then every lane fetches the two answers for its own digit.
uint lanes_with(uint digit) {
    uint low = WHOLE_TEAM, high = WHOLE_TEAM;
    for (uint bit = 0u; bit < 4u; bit++) {
        uint ones_if_clear = ((team_lane() >> bit) & 1u) - 1u;
        low &= team_ballot((digit & (1u << bit)) != 0u) ^ ones_if_clear;
        high &= team_ballot((digit & (16u << bit)) != 0u) ^ ones_if_clear;
    }
    uint lanes = subgroupShuffle(low, digit % 16u) & subgroupShuffle(high, digit / 16u % 16u);
    if (DIGIT_BITS == 9u)
        lanes &= team_ballot(digit >= 256u) ^ (digit / 256u - 1u);
    return lanes;
}
#elif SUBGROUPS
// The lanes with the same digit are those that vote the same way on each of its bits.
uint lanes_with(uint digit) {
    uint lanes = WHOLE_TEAM;
    for (uint bit = 0u; bit < DIGIT_BITS; bit++) {
        bool is_set = (digit & (1u << bit)) != 0u;
        uint votes = team_ballot(is_set);
        lanes &= pick(is_set, votes, ~votes);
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
