#version 430 core
// Keeps the flagged elements, in order, in one pass. An element's place is the number kept before
// it, so this is a scan of the flags.
//
// A work group packs its tile's flags into masks of 32 bits, and scans the masks' counts of ones.
// It learns from the earlier tiles how many they kept. Then neighbouring lanes copy neighbouring
// words, so that reads and writes are both runs of memory, however large an element is.
//
// Selection is one of the uses given in D. Merrill and M. Garland, "Single-pass parallel prefix
// scan with decoupled look-back", 2016.
//
// Defined by the host, besides what the included files need: ITEMS, the flags for each lane,
// which is under 32 or a multiple of it. GROUP_SIZE is a multiple too. With WRITES_COUNT, the
// number kept goes straight to the caller.

#include "shaders/scan/extensions.glsl"
#define WORK_QUALIFIERS coherent volatile
#include "flags.glsl"

#ifdef WRITES_COUNT
layout(std430, binding = 4) writeonly buffer Kept { uint kept_out[]; };
#define kept_in_all kept_out[first[4]]
#endif

const uint TILE = GROUP_SIZE * ITEMS, MASKS = TILE / 32u;
const uint BATCH = min(uint(ITEMS), 32u), BATCHES = ITEMS / BATCH;

struct Mask {
    uint bits, kept_before;
};

shared Mask masks[MASKS];

// Counts this lane's share of the flags of a late tile, which is always a full one.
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

const bool HAS_BALLOTS = SHUFFLES == 1 && TEAM_SIZE == 32u;

// The mask that has the bit of this lane's item.
uint mask_of_item(uint item) {
    return item * (GROUP_SIZE / 32u) + gl_LocalInvocationID.x / 32u;
}

// A batch of flags is asked for before any is used, so that the reads overlap.
void fill_masks(uint begin, uint size, uint start) {
    uint words[BATCH];
    if (size == TILE) {
        for (uint i = 0u; i < BATCH; i++)
            words[i] = flag_word(begin + index_of_item(start), i * GROUP_SIZE);
    } else {
        for (uint i = 0u; i < BATCH; i++) {
            uint index = index_of_item(start + i);
            words[i] = flag_word(begin, min(index, size - 1u)) * uint(index < size);
        }
    }
    for (uint i = 0u; i < BATCH; i++) {
        bool kept = (words[i] & flag_mask) != 0u;
#if SHUFFLES
        uint votes = subgroupBallot(kept).x;
        if (HAS_BALLOTS)
            masks[mask_of_item(start + i)].bits = votes;
#endif
        if (!HAS_BALLOTS && kept)
            atomicOr(masks[mask_of_item(start + i)].bits, 1u << gl_LocalInvocationID.x % 32u);
    }
}

// Returns the number that the tile keeps. Each lane takes BATCHES masks in a row.
uint scan_masks() {
    uint start = gl_LocalInvocationID.x * BATCHES, own = 0u, earlier_teams;
    for (uint i = 0u; i < BATCHES; i++)
        own += start < MASKS ? uint(bitCount(masks[start + i].bits)) : 0u;
    uint total = sum_tile(own, earlier_teams), before = earlier_teams + scan_team(own) - own;
    for (uint i = 0u; i < BATCHES; i++) {
        if (start < MASKS) {
            masks[start + i].kept_before = before;
            before += uint(bitCount(masks[start + i].bits));
        }
    }
    return total;
}

// Writes one word of the tile's element `index`, if that is kept.
void write_word(uint before_tile, Mask mask, uint index, uint word, uint value) {
    uint bit = 1u << index % 32u;
    uint place = before_tile + mask.kept_before + uint(bitCount(mask.bits & (bit - 1u)));
    if ((mask.bits & bit) != 0u)
        words_out[first[1] + place * max(uint(WORDS), 1u) + word] = value;
}

void select_tile(uint tile, uint begin, uint size, bool is_last) {
    if (!HAS_BALLOTS) {
        for (uint i = gl_LocalInvocationID.x; i < MASKS; i += GROUP_SIZE)
            masks[i].bits = 0u;
        barrier();
    }
    for (uint start = 0u; start < ITEMS; start += BATCH)
        fill_masks(begin, size, start);
    barrier();
    uint total = scan_masks();
    publish_total(tile, total);
#if WORDS == 1
    uint held[ITEMS]; // they arrive while the group looks back
    if (size == TILE) {
        for (uint i = 0u; i < ITEMS; i++)
            held[i] = words_in[first[0] + begin + index_of_item(i)];
    } else {
        for (uint i = 0u; i < ITEMS; i++)
            held[i] = words_in[first[0] + begin + min(index_of_item(i), size - 1u)];
    }
#endif
    barrier();
    uint before = sum_earlier_tiles(tile, total);
    if (is_last && is_leader())
        kept_in_all = before + total;
#if WORDS == 0
    for (uint i = 0u; i < ITEMS; i++)
        write_word(before, masks[mask_of_item(i)], gl_LocalInvocationID.x, 0u, begin + index_of_item(i));
#elif WORDS == 1
    for (uint i = 0u; i < ITEMS; i++)
        write_word(before, masks[mask_of_item(i)], gl_LocalInvocationID.x, 0u, held[i]);
#else
    const uint words = uint(WORDS);
    for (uint at = gl_LocalInvocationID.x; at < size * words; at += GROUP_SIZE) {
        uint index = at / words;
        Mask mask = masks[index / 32u];
        if ((mask.bits >> index % 32u & 1u) != 0u) // the others are never read
            write_word(before, mask, index, at % words, words_in[first[0] + begin * words + at]);
    }
#endif
}

void main() {
    uint tile = first_group + gl_WorkGroupID.x, begin = tile * TILE, end = element_count();
    if (begin < end) // the same for the whole group, as its barriers require
        select_tile(tile, begin, min(end - begin, TILE), end - begin <= TILE);
    else if (tile == 0u && is_leader())
        kept_in_all = 0u;
}
