#version 430 core
// A work group collects a batch of buckets, sorts it on chip, and writes it to its final place. An
// invocation carries up to ITEMS keys. buckets.glsl has the idea.
//
// Defined by the host at the end of an argsort VALUES_ONLY.

#define OUT_QUALIFIERS coherent
#define OTHER_WORDS 0u
#define COUNTER_ROWS (TEAMS / 2u)
#include "bucket_tile.glsl"

shared uint edge_buckets[2], edges[2]; // where the batch starts and ends
shared uint run_starts[(TILE + 31u) / 32u]; // a bit for each slot
shared uint least, greatest;

// The last batches go first. Depths thin out towards the far end, where a batch spans more bits and
// takes longest.
uint batch_index() {
    return slab_groups - 1u - group_in_slab();
}

// A bucket belongs to the batch in whose stretch of tile_keys positions its middle falls. So the
// batches come out even, however uneven the buckets are.
void find_batch() {
    for (uint bucket = THREAD; bucket <= bucket_count; bucket += GROUP_SIZE) {
        uint start = work[total_index(bucket)], before = work[total_index(max(bucket, 1u) - 1u)];
        uint end = work[total_index(min(bucket + 1u, bucket_count))];
        for (uint side = 0u; side < 2u; side++) {
            // Both the border and the middles are doubled.
            uint border = 2u * (batch_index() + side) * tile_keys;
            bool is_past = bucket == bucket_count || start + end >= border;
            if (is_past && (bucket == 0u || before + start < border)) {
                edge_buckets[side] = bucket;
                edges[side] = start;
            }
        }
    }
    barrier();
}

// Lays the batch's runs end to end, an invocation for each, and prepares source_of() for the keys
// from `skip` on. The pool gets the way from slot to source where a run starts, and again at every
// 32nd slot.
void mark_runs(Range slab, uint skip) {
    uint tile_begin = slab.begin + THREAD * tile_keys;
    Range run = Range(0u, 0u);
    if (tile_begin < slab.end)
        run = Range(work[run_index(THREAD, edge_buckets[0])],
                    work[run_index(THREAD, edge_buckets[1])]);
    if (THREAD < (TILE + 31u) / 32u)
        run_starts[THREAD] = 1u;
    uint at = sum_before(run.end - run.begin, (slab.end - slab.begin - 1u) / tile_keys + 1u);
    uint begin = max(at, skip) - skip, end = min(max(at + run.end - run.begin, skip) - skip, TILE);
    uint way = tile_begin + run.begin + skip - at;
    if (begin < end) {
        atomicOr(run_starts[begin / 32u], 1u << begin % 32u);
        pool[begin] = way;
        for (uint row = begin / 32u + 1u; row < (end + 31u) / 32u; row++)
            pool[32u * row] = way;
    }
    barrier();
}

// The padding repeats the first key.
uint source_of(uint item, uint size) {
    uint slot = slot_of(item);
    uint row = TEAM_SIZE == 32u ? THREAD / 32u * ITEMS + item : slot / 32u;
    uint lane = TEAM_SIZE == 32u ? THREAD % 32u : slot % 32u;
    uint start = uint(findMSB(run_starts[row] & 0xffffffffu >> (31u - lane)));
    return pick(slot < size, slot + pool[32u * row + start], pool[0]);
}

void collect(uint size) {
    uint sources[ITEMS];
    for (uint i = 0u; i < ITEMS; i++)
        sources[i] = source_of(i, size);
    for (uint i = 0u; i < ITEMS; i++)
        keys[i] = load_key(sources[i]);
    for (uint i = 0u; i < ITEMS; i++)
        values[i] = load_value(sources[i]);
}

void load_output(uint begin, uint size) {
    for (uint i = 0u; i < ITEMS; i++) {
        uint position = begin + min(slot_of(i), size - 1u);
        keys[i] = keys_out[first[1] + position];
#if PAIRS
        values[i] = values_out[first[3] + position];
#endif
    }
}

void find_extremes(uint size) {
    if (is_busy(size)) {
        uint low = ordinal(keys[0]), high = low;
        for (uint i = 1u; i < ITEMS; i++) {
            low = min(low, ordinal(keys[i]));
            high = max(high, ordinal(keys[i]));
        }
        atomicMin(least, low);
        atomicMax(greatest, high);
    }
    barrier();
}

// Sorts the words by `bits` bits from `shift` up, in the fewest passes of equal width.
void sort_words(uint size, uint shift, uint bits) {
    uint passes = (bits + DIGIT_BITS - 1u) / DIGIT_BITS, width = (bits + passes - 1u) / passes;
    for (uint end = shift + bits; shift < end; shift += width) {
        barrier();
        clear_counters();
        for (uint i = 0u; i < ITEMS; i++)
            places[i] = (words[i] >> shift) & ((1u << width) - 1u);
        find_places(size, 1u << width);
        move_words(size);
    }
    make_sure_of_order(size);
}

// The keys of a batch lie close together, so only the low bits of their distances from the least
// need sorting. A word has room for two digits beside its slot, and the keys follow after each two.
void sort_tile(uint size, bool needs_keys) {
    find_extremes(size);
    uint low = least, end = uint(findMSB(greatest - low) + 1);
#if KEEPS_ORDER
    for (uint shift = BIT_RANGE == 1 ? uint(findLSB(bit_mask.x)) : 0u; shift < end;) {
        uint bits = min(end - shift, 2u * DIGIT_BITS);
        for (uint i = 0u; i < ITEMS; i++) {
            uint digits = ((ordinal(keys[i]) - low) >> shift) & ((1u << bits) - 1u);
            words[i] = pick(slot_of(i) < size, digits, 0xffffffffu) * SLOTS + slot_of(i);
        }
        sort_words(size, SLOT_BITS, bits);
        shift += bits;
        if (needs_keys || shift < end) {
            follow_words(size, keys);
            barrier();
        }
        if (PAIRS == 1)
            follow_words(size, values);
    }
#else
    for (uint i = 0u; i < ITEMS; i++)
        words[i] = pick(slot_of(i) < size, ordinal(keys[i]) - low, 0xffffffffu);
    if (end > 0u)
        sort_words(size, 0u, end);
    for (uint i = 0u; i < ITEMS; i++)
        keys[i] = ordinal(words[i] + low); // for integers, it is its own inverse
#endif
}

// An unlucky sample leaves a batch that is larger than a tile. It goes out a tile at a time, and
// then gets a bubble sort of half tiles, in which a swap is to sort two neighbours together.
void finish(Range slab, uint begin, uint size) {
    const uint HALF = TILE / 2u;
#ifdef VALUES_ONLY
    bool needs_keys = size > TILE;
#else
    const bool needs_keys = true;
#endif
    uint at = 0u, unsorted = 0u; // The second is 0 until all keys are out.
    for (;;) {
        uint part = min(size - at, TILE);
        if (THREAD == 0u) {
            least = 0xffffffffu;
            greatest = 0u;
        }
        mark_runs(slab, at);
        if (is_busy(part)) {
            if (unsorted == 0u)
                collect(part);
            else
                load_output(begin + at, part);
        }
        sort_tile(part, needs_keys);
        store_tile(begin + at, part, needs_keys);
        if (size <= TILE || unsorted == TILE)
            break;
        at += unsorted == 0u ? TILE : HALF;
        if (unsorted == 0u ? at >= size : at + HALF >= unsorted) {
            unsorted = unsorted == 0u ? (size + HALF - 1u) / HALF * HALF : unsorted - HALF;
            at = 0u;
        }
        memoryBarrierBuffer();
        barrier();
    }
}

void main() {
    Range slab = slab_range();
    if (batch_index() * tile_keys >= slab.end - slab.begin)
        return;
    find_batch();
    if (edges[0] < edges[1])
        finish(slab, slab.begin + edges[0], edges[1] - edges[0]);
}
