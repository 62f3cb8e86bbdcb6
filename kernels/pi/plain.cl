// The three classic layouts. In each, a lane throws its darts one after another, with nothing
// shared until the end. They differ in where the lanes run, and in who adds up their hits.

#include "lanes.cl"

// Throws one lane's darts, and returns all the hits that it has had.
ulong throw_lane(uint lane, ulong count, uint pitch, __global uint *streams,
                 __global ulong *tallies) {
    Stream stream = load_stream(streams, pitch, lane);
    ulong hits = tallies[lane];
    for (ulong i = 0; i < count; i++)
        hits += hit(next_dart(&stream));
    store_stream(stream, streams, pitch, lane);
    return tallies[lane] = hits;
}

// Adds up the work group's `own` values by halving, and has work-item 0 store the sum.
// The group's size must be a power of two.
void store_group_sum(ulong own, __local ulong *scratch, __global ulong *sum) {
    const uint id = get_local_id(0);
    scratch[id] = own;
    for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach)
            scratch[id] += scratch[id + reach];
    }
    if (id == 0)
        *sum = scratch[0];
}

// A work-item is a lane. Every lane's tally goes to global memory for a later pass to add.
__kernel void throw_global(uint lanes, uint pitch, ulong darts, ulong share, ulong done, uint quota,
                           __global uint *streams, __global ulong *tallies) {
    const uint lane = get_global_id(0);
    if (lane < lanes)
        throw_lane(lane, darts_for(lane), pitch, streams, tallies);
}

// One work group runs all the lanes and adds them up itself. It uses a single compute unit, and
// so shows what the others are for.
__kernel void throw_local(uint lanes, uint pitch, ulong darts, ulong share, ulong done, uint quota,
                          __global uint *streams, __global ulong *tallies, __global ulong *sums,
                          __local ulong *scratch) {
    ulong hits = 0;
    for (uint lane = get_local_id(0); lane < lanes; lane += get_local_size(0))
        hits += throw_lane(lane, darts_for(lane), pitch, streams, tallies);
    store_group_sum(hits, scratch, sums);
}

// A work-item is a lane, and each work group adds up its own lanes in local memory.
__kernel void throw_hybrid(uint lanes, uint pitch, ulong darts, ulong share, ulong done, uint quota,
                           __global uint *streams, __global ulong *tallies, __global ulong *sums,
                           __local ulong *scratch) {
    const uint lane = get_global_id(0);
    const ulong hits =
        lane < lanes ? throw_lane(lane, darts_for(lane), pitch, streams, tallies) : 0;
    store_group_sum(hits, scratch, sums + get_group_id(0));
}

// One work group adds up what any layout has left.
__kernel void add_up(uint count, __global const ulong *parts, __global ulong *total,
                     __local ulong *scratch) {
    ulong hits = 0;
    for (uint i = get_local_id(0); i < count; i += get_local_size(0))
        hits += parts[i];
    store_group_sum(hits, scratch, total);
}
