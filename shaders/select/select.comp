#version 430 core
// Keeps the flagged elements, in order, in one pass. An element's place is the number kept before
// it, so this is a scan of the flags.
//
// A work group packs its tile's flags into masks of 32 bits, and scans the masks' counts of ones.
// It learns from the earlier tiles how many they kept. Then neighbouring lanes copy neighbouring
// words, so that reads and writes are both runs of memory, however large an element is.
//
// Defined by the host, besides what the included files need: ITEMS, the flags for each lane, at
// most 32.

#include "shaders/scan/extensions.glsl"
#define WORK_QUALIFIERS coherent volatile
#include "flags.glsl"

const uint TILE = GROUP_SIZE * ITEMS, MASKS = TILE / 32u;

shared uint masks[MASKS];
shared uint kept_before_mask[MASKS];

// For a tile that is late, which is always a whole one.
uint sum_my_part_of(uint tile) {
    uint kept = 0u, end = min((tile + 1u) * TILE, count);
    for (uint position = tile * TILE + gl_LocalInvocationID.x; position < end; position += GROUP_SIZE)
        kept += uint(is_kept(position));
    return kept;
}

#define Number uint
#define to_bits uint
#define from_bits uint
#include "shaders/scan/teams.glsl"
#include "shaders/scan/look_back.glsl"

uint index_of_item(uint item) {
    return item * GROUP_SIZE + gl_LocalInvocationID.x;
}

// All the flags are asked for before any is used, so that the reads overlap.
void fill_masks(uint begin, uint size) {
    uint own = 0u;
    for (uint i = 0u; i < ITEMS; i++)
        own |= uint(is_kept(begin + min(index_of_item(i), size - 1u))) << i;
    bool has_ballots = SHUFFLES == 1 && TEAM_SIZE == 32u;
    if (!has_ballots) {
        if (gl_LocalInvocationID.x < MASKS)
            masks[gl_LocalInvocationID.x] = 0u;
        barrier();
    }
    for (uint i = 0u; i < ITEMS; i++) {
        uint index = index_of_item(i);
        bool kept = (own >> i & uint(index < size)) != 0u;
#if SHUFFLES
        uint votes = subgroupBallot(kept).x;
        if (has_ballots && team_lane() == 0u)
            masks[index / 32u] = votes;
#endif
        if (!has_ballots && kept)
            atomicOr(masks[index / 32u], 1u << index % 32u);
    }
    barrier();
}

// Returns the number that the tile keeps.
uint scan_masks() {
    uint lane = gl_LocalInvocationID.x, earlier_teams;
    uint own = lane < MASKS ? uint(bitCount(masks[lane])) : 0u;
    uint total = sum_tile(own, earlier_teams), before = earlier_teams + scan_team(own) - own;
    if (lane < MASKS)
        kept_before_mask[lane] = before;
    return total;
}

// Writes one word of the tile's element `index`, if that is kept.
void write_word(uint before_tile, uint index, uint word, uint value) {
    uint mask = masks[index / 32u], bit = 1u << index % 32u;
    uint place = before_tile + kept_before_mask[index / 32u] + uint(bitCount(mask & (bit - 1u)));
    if ((mask & bit) != 0u)
        words_out[first[1] + place * max(uint(WORDS), 1u) + word] = value;
}

void select_tile(uint tile, uint begin, uint size, bool is_last) {
#if WORDS == 1
    uint held[ITEMS]; // they arrive while the group looks back
    for (uint i = 0u; i < ITEMS; i++)
        held[i] = words_in[first[0] + begin + min(index_of_item(i), size - 1u)];
#endif
    fill_masks(begin, size);
    uint total = scan_masks();
    publish_total(tile, total);
    barrier();
    uint before = sum_earlier_tiles(tile, total);
    if (is_last && is_leader())
        kept_in_all = before + total;
#if WORDS == 0
    for (uint i = 0u; i < ITEMS; i++)
        write_word(before, index_of_item(i), 0u, begin + index_of_item(i));
#elif WORDS == 1
    for (uint i = 0u; i < ITEMS; i++)
        write_word(before, index_of_item(i), 0u, held[i]);
#else
    const uint words = uint(WORDS);
    for (uint at = gl_LocalInvocationID.x; at < size * words; at += GROUP_SIZE)
        if ((masks[at / words / 32u] >> at / words % 32u & 1u) != 0u) // the others are never read
            write_word(before, at / words, at % words, words_in[first[0] + begin * words + at]);
#endif
}

void main() {
    uint tile = first_group + gl_WorkGroupID.x, begin = tile * TILE, end = element_count();
    if (begin < end) // the same for the whole group, as its barriers require
        select_tile(tile, begin, min(end - begin, TILE), end - begin <= TILE);
}
