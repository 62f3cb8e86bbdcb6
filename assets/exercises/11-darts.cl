// warpscope: darts
//
// Task: count the darts with x * x + y * y < 1. Four times their share is about pi.
// Hint: *hits starts at 0, and all work-items share it. If two of them do *hits += 1 at once, one
// hit is lost; atomic_inc loses none.

__kernel void count_hits(uint count, __global const float2 *darts, __global uint *hits) {
    const uint i = get_global_id(0);
    // TODO: count dart i, if there is one and it is a hit.
}
