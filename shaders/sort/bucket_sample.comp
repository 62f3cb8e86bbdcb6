#version 430 core
// Chooses the splitters. Every work group draws the same sample, and finds the ranks of 32 of its
// keys by comparing them with all the others. That is much work, but it is shared by the whole GPU,
// and takes less time than one group would need to sort the sample. buckets.glsl has the idea.

#include "buckets.glsl"

uniform uint sample_count; // a multiple of bucket_count and of 32
uniform uint seed;         // It changes with each call, so no input always gets a bad sample.

shared uint ordinals[GROUP_SIZE * ITEMS], ranks[32];

// One key is drawn from each of sample_count equal stretches of the slab.
uint position_of(uint drawn, Range slab) {
    uint bits = (drawn + seed) * 0x9e3779b9u, stretch = 0xffffffffu / sample_count;
    bits = (bits ^ bits >> 15 ^ seed) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    uint within, offset, unused;
    umulExtended(bits, stretch, within, unused);
    umulExtended(drawn * stretch + within, slab.end - slab.begin, offset, unused);
    return slab.begin + offset;
}

// How many of 32 neighbouring keys of the sample come before `own`. Equal ones keep their order.
uint count_earlier(uint row, uint own) {
    uint candidate = ordinals[own], count = 0u;
    if (row == own / 32u) {
        for (uint i = 0u; i < 32u; i++) {
            uint other = ordinals[32u * row + i];
            count += uint(other < candidate) + uint(other == candidate) * uint(i < own % 32u);
        }
    } else if (row > own / 32u || candidate < 0xffffffffu) {
        uint bound = candidate + uint(row < own / 32u);
        for (uint i = 0u; i < 32u; i++)
            if (ordinals[32u * row + i] < bound)
                count++;
    } else {
        count = 32u;
    }
    return count;
}

void rank_sample(Range slab) {
    Key keys[ITEMS];
    for (uint i = 0u; i < ITEMS; i++)
        if (i * GROUP_SIZE + THREAD < sample_count)
            keys[i] = load_key(position_of(i * GROUP_SIZE + THREAD, slab));
    for (uint i = 0u; i < ITEMS; i++)
        if (i * GROUP_SIZE + THREAD < sample_count)
            ordinals[i * GROUP_SIZE + THREAD] = ordinal(keys[i]);
    if (THREAD < 32u)
        ranks[THREAD] = 0u;
    barrier();

    uint own = 32u * group_in_slab() + THREAD % 32u, earlier = 0u;
    for (uint row = THREAD / 32u; 32u * row < sample_count; row += GROUP_SIZE / 32u)
        earlier += count_earlier(row, own);
    atomicAdd(ranks[THREAD % 32u], earlier);
    barrier();

    uint spacing = sample_count / bucket_count, rank = ranks[THREAD % 32u];
    if (THREAD < 32u && rank % spacing == 0u) {
        work[splitter_index(rank / spacing)] = ordinals[own];
        work[splitter_index(rank / spacing) + 1u] = position_of(own, slab);
    }
}

void main() {
    Range slab = slab_range();
    if (slab.begin == slab.end)
        return;
    if (group_in_slab() == 0u)
        for (uint bucket = THREAD; bucket <= bucket_count; bucket += GROUP_SIZE)
            work[total_index(bucket)] = 0u;
    rank_sample(slab);
}
