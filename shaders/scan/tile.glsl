// Scans one tile in registers. A team of lanes owns ROWS rows of neighbouring quads, so that every
// load is one run of memory.
//
// Defined by the host, besides what quads_out.glsl needs: ROWS, TEAM_SIZE, its logarithm
// TEAM_DOUBLINGS, and SHUFFLES, which is 1 if a team is exactly a subgroup.

#include "quads_out.glsl"

const uint TEAMS = GROUP_SIZE / TEAM_SIZE;

uint team_index() {
    return gl_LocalInvocationID.x / TEAM_SIZE;
}

uint team_lane() {
    return gl_LocalInvocationID.x % TEAM_SIZE;
}

uint quad_index(uint tile, uint row) {
    return ((tile * TEAMS + team_index()) * ROWS + row) * TEAM_SIZE + team_lane();
}

bool is_whole(uint tile) {
    return (tile + 1u) * GROUP_SIZE * ROWS <= count / 4u;
}

#if !SHUFFLES
shared Number exchange[GROUP_SIZE];
#endif

// What the team's lane `other` has. Without shuffles, the whole work group must call it.
Number fetch_from(uint other, Number own) {
#if SHUFFLES
    return subgroupShuffle(own, other % TEAM_SIZE);
#else
    barrier();
    exchange[gl_LocalInvocationID.x] = own;
    barrier();
    return exchange[team_index() * TEAM_SIZE + other % TEAM_SIZE];
#endif
}

// Over the team's lanes up to this one. After each round, a lane has summed twice as far back.
Number scan_team(Number own) {
    for (uint doubling = 0u; doubling < TEAM_DOUBLINGS; doubling++) {
        Number earlier = fetch_from(team_lane() - (1u << doubling), own);
        own += team_lane() >= 1u << doubling ? earlier : Number(0);
    }
    return own;
}

shared Number team_totals[TEAMS];

// The whole work group calls it, each lane with the sum of its own quads.
Number sum_tile(Number own, out Number earlier_teams) {
    Number running = scan_team(own);
    if (team_lane() == TEAM_SIZE - 1u)
        team_totals[team_index()] = running;
    barrier();
    precise Number total = Number(0); // so that it has the same bits wherever this is called
    earlier_teams = Number(0);
    for (uint team = 0u; team < TEAMS; team++) {
        earlier_teams = team == team_index() ? total : earlier_teams;
        total += team_totals[team];
    }
    return total;
}

Number4 scanned[ROWS]; // this lane's quads, at first each by itself

// Fills those, and returns their sum. NVIDIA moves an array out of its registers if the index goes
// into a precise value. So the sum is not taken from the array, and `row` is not part of an address.
Number load_tile(uint tile) {
    precise Number own = Number(0);
    uint index = quad_index(tile, 0u);
    if (is_whole(tile)) {
        for (uint row = 0u; row < ROWS; row++, index += TEAM_SIZE) {
            Number4 quad = scan_quad(quads[index]);
            own += quad.w;
            scanned[row] = quad;
        }
    } else {
        for (uint row = 0u; row < ROWS; row++, index += TEAM_SIZE) {
            Number4 quad = scan_quad(load_quad(index));
            own += quad.w;
            scanned[row] = quad;
        }
    }
    return own;
}

// The same sum, for a whole tile that is another group's. The compiler cannot count this loop's
// turns, so it does not unroll them into as many registers again.
Number sum_my_part_of(uint tile) {
    precise Number own = Number(0);
    uint end = min(quad_index(tile, ROWS), count);
    for (uint index = quad_index(tile, 0u); index < end; index += TEAM_SIZE)
        own += scan_quad(quads[index]).w;
    return own;
}

// Turns each quad's own sums into sums from the start of the tile.
void scan_tile(Number earlier_teams) {
    for (uint row = 0u; row < ROWS; row++) {
        Number running = scan_team(scanned[row].w), earlier = fetch_from(team_lane() - 1u, running);
        scanned[row] = finish_quad(earlier_teams + (team_lane() > 0u ? earlier : Number(0)), scanned[row]);
        earlier_teams += fetch_from(TEAM_SIZE - 1u, running);
    }
}

void store_tile(uint tile, Number before_tile) {
    if (is_whole(tile)) {
        for (uint row = 0u; row < ROWS; row++)
            sum_quads[quad_index(tile, row)] = before_tile + scanned[row];
    } else {
        for (uint row = 0u; row < ROWS; row++)
            store_quad(quad_index(tile, row), before_tile + scanned[row]);
    }
}
