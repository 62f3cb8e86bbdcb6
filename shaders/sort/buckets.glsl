// The bucket sort, and its tables.
//
// A random sample gives splitters, which cut the keys into buckets of about equal size, whatever
// their distribution. Each tile is dealt into those buckets where it lies, so no work group counts
// first or waits for another. A bucket is then one *run* of keys in each tile. Last, a work group
// collects the runs of a few neighbouring buckets, a *batch*, and sorts that on chip. So a key
// crosses memory twice, where the radix sort takes four and a half trips.
//
// A sample can cut only so many keys finely enough. A longer array is sorted as several *slabs*,
// which are merged afterwards.
//
// See N. Leischner, V. Osipov and P. Sanders, "GPU sample sort", 2010, and for finishing on chip,
// E. Stehle and H.-A. Jacobsen, "A memory bandwidth-efficient hybrid radix sort on GPUs", 2017.

#include "common.glsl"

// No specification says which invocations form a subgroup, so where subgroups are used, invocations
// are numbered by their places in them.
#if SHUFFLES && SUBGROUP_SIZE == 32 && defined(GL_KHR_shader_subgroup_arithmetic)
#define SUMS_IN_SUBGROUPS
#define THREAD (32u * gl_SubgroupID + gl_SubgroupInvocationID)
#else
#define THREAD gl_LocalInvocationID.x
#endif

uniform uint bucket_count; // a power of two
uniform uint slab_keys;
uniform uint tile_keys; // also the average size of a batch
uniform uint slab_groups; // of this pass, for each slab
uniform uint slab_words;  // of the work buffer, likewise

uint slab_index() {
    return group_index() / slab_groups;
}

uint group_in_slab() {
    return group_index() % slab_groups;
}

Range slab_range() {
    uint count = key_count(), begin = min(slab_index() * slab_keys, count);
    return Range(begin, min(begin + slab_keys, count));
}

// A bucket's least ordinal, and after it the position of the key that had it. Earlier keys with
// just that ordinal may belong to an earlier bucket.
uint splitter_index(uint bucket) {
    return slab_index() * slab_words + 2u * bucket;
}

// How many keys the buckets before this one have. It and the next table have one more entry, for
// the end of the last bucket.
uint total_index(uint bucket) {
    return splitter_index(bucket_count) + bucket;
}

// Where the bucket's run starts in that tile of the slab.
uint run_index(uint tile, uint bucket) {
    return total_index(bucket) + (1u + tile) * (bucket_count + 1u);
}
