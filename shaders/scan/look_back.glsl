// How a work group learns the sum of all the tiles before its own, within one pass.
//
// It publishes its tile's total. It then looks back for the nearest tile that has published its
// running total, adds the totals of those in between, and publishes its own. It adds them from left
// to right, so floats round alike however far it had to look.
//
// No GPU promises that an earlier group is running. So a group looks only a few times, and then
// sums the late tiles itself.
//
// The look-back is from D. Merrill and M. Garland, "Single-pass parallel prefix scan with decoupled
// look-back", 2016. For doing a late tile's work, see T. Smith, R. Levien and J. D. Owens,
// "Decoupled fallback: a portable single-pass GPU scan", 2025.
//
// The including shader has teams.glsl, sum_my_part_of(tile), and `entries`: a
// uvec2 for each tile, or for a 64-bit Number a uvec4. Also defined: to_bits and from_bits, and
// WINDOW, the tiles that a group looks at. That is a multiple of TEAM_SIZE, and without shuffles at
// most GROUP_SIZE.

// Each word of an entry holds 16 bits of the number and says what kind of sum it is, because only a
// word is sure to be written at once.
const uint NOTHING = 0u, TOTAL = 1u, RUNNING_TOTAL = 2u;

// Its top 14 bits hold the epoch, which no word has when the pass starts. So the entries need no
// clearing between calls, as long as each call has a higher epoch than those before it.
const uint EPOCH_SHIFT = 18u;

uniform uint epoch;
uniform uint patience; // looks that may fail

#ifdef NUMBER_HAS_64_BITS
#define Entry uvec4

uint kind_of(Entry entry) {
    bool is_current = (entry.x | entry.y | entry.z | entry.w) >> EPOCH_SHIFT == 0u;
    return uint(is_current) * ((entry.x & entry.y & entry.z & entry.w) >> 16);
}

Number number_in(Entry entry) {
    return from_bits((entry.xy & 0xffffu) | entry.zw << 16);
}
#else
#define Entry uvec2

uint kind_of(Entry entry) {
    return uint((entry.x | entry.y) >> EPOCH_SHIFT == 0u) * ((entry.x & entry.y) >> 16);
}

Number number_in(Entry entry) {
    return from_bits((entry.x & 0xffffu) | entry.y << 16);
}
#endif

void publish(uint tile, uint kind, Number sum) {
    uint tag = kind << 16 | epoch << EPOCH_SHIFT;
    entries[tile] = Entry(to_bits(sum) & 0xffffu, to_bits(sum) >> 16) | tag;
}

// Distances count back from the tile before this one. Before the first, the running total is zero.
// The epoch is taken out, so that only a stale word has bits there.
Entry entry_before(uint tile, uint distance) {
    return distance < tile ? entries[tile - 1u - distance] ^ epoch << EPOCH_SHIFT
                           : Entry(RUNNING_TOTAL << 16);
}

shared Number seen[WINDOW]; // by distance
shared Number sum_before;

#if SHUFFLES
// Integers have the same sum in any order.
const bool IS_EXACT = Number(1) / Number(2) == Number(0);

// Sums what was seen, from `distance` down to the nearest tile. The team's last lane gets the sum.
Number sum_seen(uint distance) {
    precise Number sum = Number(0);
    for (int start = int(distance - distance % TEAM_SIZE); start >= 0; start -= int(TEAM_SIZE)) {
        uint mine = uint(start) + team_lane();
        Number own = mine <= distance ? seen[mine] : Number(0);
        if (IS_EXACT)
            sum += own;
        for (uint i = 0u; !IS_EXACT && i < TEAM_SIZE; i++)
            sum += fetch_from(TEAM_SIZE - 1u - i, own);
    }
    return IS_EXACT ? scan_team(sum) : sum;
}

// One team does this alone, with a tile for each lane. It sets sum_before, unless it waits in vain.
bool look_back(uint tile) {
    uint start = 0u;
    for (uint looks = 0u; looks < patience;) {
        Entry entry = entry_before(tile, start + team_lane());
        seen[start + team_lane()] = number_in(entry);
        uint not_totals = subgroupBallot(kind_of(entry) != TOTAL).x;
        uint running_totals = subgroupBallot(kind_of(entry) == RUNNING_TOTAL).x;
        if ((not_totals & -not_totals & running_totals) != 0u) { // the nearest of them is running
            Number sum = sum_seen(start + uint(findLSB(not_totals)));
            if (team_lane() == TEAM_SIZE - 1u)
                sum_before = sum;
            return true;
        }
        if (not_totals == 0u)
            start = (start + TEAM_SIZE) % WINDOW;
        looks += uint(not_totals != 0u || start == 0u);
    }
    return false;
}
#else
shared uint nearest_running, nearest_missing;

bool look_once(uint tile) {
    uint distance = gl_LocalInvocationID.x;
    if (distance == 0u)
        nearest_running = nearest_missing = WINDOW;
    barrier();
    if (distance < WINDOW) {
        Entry entry = entry_before(tile, distance);
        seen[distance] = number_in(entry);
        if (kind_of(entry) == RUNNING_TOTAL)
            atomicMin(nearest_running, distance);
        else if (kind_of(entry) == NOTHING)
            atomicMin(nearest_missing, distance);
    }
    barrier();
    bool is_known = nearest_running < nearest_missing;
    if (is_known && distance == TEAM_SIZE - 1u) {
        precise Number sum = Number(0);
        for (int i = int(nearest_running); i >= 0; i--)
            sum += seen[i];
        sum_before = sum;
    }
    barrier();
    return is_known;
}

// The whole work group does this. It sets sum_before, unless it waits in vain.
bool look_back(uint tile) {
    bool is_known = false;
    for (uint looks = 0u; looks < patience && !is_known; looks++)
        is_known = look_once(tile);
    return is_known;
}
#endif

// The first of the earlier tiles that sum_before does not cover.
shared uint first_late;

// Settles for the nearest running total, however far back that is.
void give_up(uint tile) {
    uint distance = 0u;
    Entry entry = entry_before(tile, distance);
    while (kind_of(entry) != RUNNING_TOTAL)
        entry = entry_before(tile, ++distance);
    sum_before = number_in(entry);
    first_late = tile - distance;
}

bool is_leader() {
    return gl_LocalInvocationID.x == TEAM_SIZE - 1u;
}

// The whole work group calls these two. Work between them gives the earlier tiles time.
void publish_total(uint tile, Number total) {
    if (is_leader()) {
        publish(tile, TOTAL, total);
        first_late = tile;
    }
}

Number sum_earlier_tiles(uint tile, Number total) {
    if (SHUFFLES == 0 || team_index() == 0u) {
        bool is_known = look_back(tile);
        if (is_leader() && !is_known)
            give_up(tile);
        if (is_leader() && first_late == tile)
            publish(tile, RUNNING_TOTAL, sum_before + total);
    }
    barrier();
    precise Number before = sum_before;
    for (uint late = first_late; late < tile; late++) {
        Number unused;
        before += sum_tile(sum_my_part_of(late), unused);
        if (is_leader()) { // the late tile's own group will come to the same sum
            publish(late, RUNNING_TOTAL, before);
            if (late + 1u == tile)
                publish(tile, RUNNING_TOTAL, before + total);
        }
        barrier();
    }
    return before;
}
